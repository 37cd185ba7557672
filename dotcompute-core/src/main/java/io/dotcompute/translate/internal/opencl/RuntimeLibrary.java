package io.dotcompute.translate.internal.opencl;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.ir.Traversals;
import io.dotcompute.translate.internal.ir.Type;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The functions that give OpenCL C Java's arithmetic. */
final class RuntimeLibrary {
    private static final Pattern CALL = Pattern.compile("\\b(dc_\\w+)\\(");
    private static final Map<String, List<String>> TYPES = Map.of(
            "i",
            List.of("int", "uint", "int"),
            "l",
            List.of("long", "ulong", "long"),
            "f",
            List.of("float", "uint", "int"),
            "d",
            List.of("double", "ulong", "long"));
    private static final Map<String, String> DEFINITIONS = load();

    private RuntimeLibrary() {}

    /** The name of a helper for a type. */
    static String name(Type type, String operation) {
        return "dc_" + type.toString().charAt(0) + operation;
    }

    /** The helper that gives the float that an element's bits stand for, or nothing if the element is its own value. */
    static String reader(ElementType element) {
        return element.isSmallFloat() ? "dc_from_" + element.name().toLowerCase(Locale.ROOT) : "";
    }

    /** The reverse of {@link #reader}. */
    static String writer(ElementType element) {
        return element.isSmallFloat() ? "dc_to_" + element.name().toLowerCase(Locale.ROOT) : "";
    }

    /** The definitions that some code needs, each after those it calls. */
    static String neededBy(String code) {
        Set<String> needed = Traversals.reachable(
                calls(code), name -> calls(requireNonNull(DEFINITIONS.get(name))), DEFINITIONS::containsKey);
        return DEFINITIONS.entrySet().stream()
                .filter(helper -> needed.contains(helper.getKey()))
                .map(helper -> helper.getValue() + "\n\n")
                .collect(Collectors.joining());
    }

    private static List<String> calls(String code) {
        return CALL.matcher(code).results().map(call -> call.group(1)).toList();
    }

    private static Map<String, String> load() {
        Map<String, String> definitions = new LinkedHashMap<>();
        Arrays.stream(read().split("\\R@ ")).skip(1).forEach(section -> {
            String[] parts = section.split("\\R", 2);
            Map<Boolean, List<String>> variants =
                    Arrays.stream(parts[0].split(" ")).collect(Collectors.partitioningBy(TYPES::containsKey));
            List<String> spaces = requireNonNull(variants.get(false));
            for (String letter : requireNonNull(variants.get(true))) {
                List<String> types = requireNonNull(TYPES.get(letter));
                for (String space : spaces.isEmpty() ? List.of("") : spaces) {
                    String text = parts[1].strip()
                            .replace("$P", letter)
                            .replace("$T", types.get(0))
                            .replace("$U", types.get(1))
                            .replace("$I", types.get(2))
                            .replace("$A", types.get(2).equals("long") ? "atom" : "atomic")
                            .replace("$S", space);
                    definitions.put(calls(text).get(0), text.replaceFirst("(?m)^(?=\\w)", "static inline "));
                }
            }
        });
        return definitions;
    }

    private static String read() {
        try (InputStream stream = requireNonNull(RuntimeLibrary.class.getResourceAsStream("helpers.cl"))) {
            return new String(stream.readAllBytes(), StandardCharsets.US_ASCII);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
