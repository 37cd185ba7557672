package io.dotcompute.translate.internal.opencl;

import java.util.regex.Pattern;

/** Measures the parameter lists in generated code. */
public final class ParameterSizes {
    private static final Pattern LIST = Pattern.compile("(?m)^kernel void \\w+\\(([^)]*)\\)");
    private static final Pattern WIDE = Pattern.compile("\\*|^\\s*(long|double) ");

    private ParameterSizes() {}

    /** The bytes that the arguments of a program's largest kernel function take, each aligned to its size. */
    public static long largest(String source) {
        return LIST.matcher(source)
                .results()
                .mapToLong(list -> bytes(list.group(1)))
                .max()
                .orElse(0);
    }

    private static long bytes(String list) {
        long total = 0;
        for (String parameter : list.split(",", -1)) {
            int size = WIDE.matcher(parameter).find() ? Long.BYTES : Integer.BYTES;
            total = ((total + size - 1) & -size) + size;
        }
        return total;
    }
}
