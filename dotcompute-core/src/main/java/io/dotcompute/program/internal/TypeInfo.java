package io.dotcompute.program.internal;

import io.dotcompute.kernel.internal.ElementType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The size and kind of a type of OpenCL C.
 *
 * @param number the Java type with the bits of this number, or of this vector's elements; null for other types
 * @param width 1 for a number, 2 to 16 for a vector, and otherwise 0
 */
public record TypeInfo(int bytes, @Nullable ElementType number, int width) {
    private static final Pattern BUILT_IN =
            Pattern.compile("(?:unsigned |u)?(char|short|int|long|half|float|double)(2|3|4|8|16)?");

    /** Null unless it is the name of a built-in number or vector. */
    public static @Nullable TypeInfo ofName(String name) {
        Matcher builtIn = BUILT_IN.matcher(name);
        if (!builtIn.matches()) {
            return null;
        }
        ElementType number = switch (builtIn.group(1)) {
            case "char" -> ElementType.BYTE;
            case "short", "half" -> ElementType.SHORT;
            case "int" -> ElementType.INT;
            case "long" -> ElementType.LONG;
            case "float" -> ElementType.FLOAT;
            default -> ElementType.DOUBLE;
        };
        int width = builtIn.group(2) == null ? 1 : Integer.parseInt(builtIn.group(2));
        return new TypeInfo(number.bytes() * paddedWidth(width), number, width);
    }

    static TypeInfo of(int bytes, int width, boolean floating) {
        if (width == 0) {
            return new TypeInfo(bytes, null, 0);
        }
        ElementType number = switch (bytes / paddedWidth(width)) {
            case Byte.BYTES -> ElementType.BYTE;
            case Short.BYTES -> ElementType.SHORT;
            case Integer.BYTES -> floating ? ElementType.FLOAT : ElementType.INT;
            default -> floating ? ElementType.DOUBLE : ElementType.LONG;
        };
        return new TypeInfo(bytes, number, width);
    }

    private static int paddedWidth(int width) {
        return width == 3 ? 4 : width;
    }

    /** Whether its numbers are of this primitive type. OpenCL C has no type of its own for Java's booleans and chars. */
    boolean holds(Class<?> primitive) {
        Class<?> stored = primitive == boolean.class ? byte.class : primitive == char.class ? short.class : primitive;
        return number != null && number.primitive() == stored;
    }
}
