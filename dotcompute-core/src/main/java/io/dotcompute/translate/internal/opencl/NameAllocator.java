package io.dotcompute.translate.internal.opencl;

import io.dotcompute.translate.internal.ir.Builtin;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gives each thing in one function an identifier of its own, as close to Java's as OpenCL C allows. */
final class NameAllocator {
    private static final Pattern RESERVED = Pattern.compile(String.join(
            "|",
            "auto|const|default|extern|goto|inline|register|restrict|signed|sizeof|static|struct|typedef|union|unsigned|volatile|asm|typeof|enum",
            "if|else|for|while|do|switch|case|break|continue|return|void|true|false|linux|unix|i386|complex|imaginary",
            "global|local|constant|private|generic|kernel|uniform|pipe|read_only|write_only|read_write|vec_step|kernel_exec",
            "(u?(char|short|int|long|quad)|float|double|half|bool)[0-9x]*",
            "(as|convert|get|atomic|atom|dc|cl|CL|CLK|image|memory)_.*|.*_t|[A-Z][A-Z0-9_]+",
            "min|max|fabs|clz|popcount|mul_hi|remainder|barrier|vload4|vstore4",
            Arrays.stream(Builtin.values()).map(Builtin::javaName).collect(Collectors.joining("|"))));

    private final Map<Object, String> names = new HashMap<>();
    private final Map<String, Integer> lastNumbers = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    String of(Object thing, String preferred) {
        return names.computeIfAbsent(thing, unused -> fresh(preferred));
    }

    String fresh(String preferred) {
        String base = identifier(preferred);
        String name = base;
        while (RESERVED.matcher(name).matches() || !taken.add(name)) {
            name = (RESERVED.matcher(base + "_1").matches() ? "v" : "") + base + "_"
                    + lastNumbers.merge(base, 1, Integer::sum);
        }
        return name;
    }

    /** Keeps only ASCII letters, digits and inner underscores. */
    static String identifier(String text) {
        String plain = Normalizer.normalize(text, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^A-Za-z0-9]+", "_")
                .replaceAll("^_|_$", "");
        return plain.matches("[A-Za-z].*") ? plain : "v" + plain;
    }
}
