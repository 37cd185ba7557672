package io.dotcompute.launch.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.PackedArray;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A rectangular array of arrays, which OpenCL C sees row after row. */
final class NestedArray implements PackedArray {
    private final Object source;
    private final ElementType type;
    private final List<Object> rows = new ArrayList<>();
    private final int[] shape;

    /** The refusal turns what is wrong with the array into the exception to throw. */
    NestedArray(Object[] source, Function<String, IllegalArgumentException> refusal) {
        this.source = source;
        this.type = requireNonNull(Parameter.elementOf(source.getClass()));
        this.shape = new int[source.getClass().getName().lastIndexOf('[') + 1];
        Arrays.fill(shape, -1);
        collect(source, 0, refusal);
        if (length() > Integer.MAX_VALUE - 8) {
            throw refusal.apply(
                    "has " + length() + " elements, which is more than one Java array holds: use a device array");
        }
    }

    private void collect(@Nullable Object part, int depth, Function<String, IllegalArgumentException> refusal) {
        if (part == null) {
            throw refusal.apply("has a row that is null");
        }
        int length = Array.getLength(part);
        if (shape[depth] >= 0 && shape[depth] != length) {
            throw refusal.apply("is jagged: it has rows of " + shape[depth] + " and of " + length + " elements");
        }
        shape[depth] = length;
        if (part instanceof Object[] children) {
            for (Object child : children) {
                collect(child, depth + 1, refusal);
            }
        } else {
            rows.add(part);
        }
    }

    private int width() {
        return Math.max(0, shape[shape.length - 1]);
    }

    ElementType type() {
        return type;
    }

    long length() {
        return (long) rows.size() * width();
    }

    @Override
    public Object source() {
        return source;
    }

    @Override
    public Object pack() {
        Object flat = Array.newInstance(type.primitive(), (int) length());
        for (int row = 0; row < rows.size(); row++) {
            System.arraycopy(rows.get(row), 0, flat, row * width(), width());
        }
        return flat;
    }

    @Override
    public void unpack(Object flat) {
        for (int row = 0; row < rows.size(); row++) {
            System.arraycopy(flat, row * width(), rows.get(row), 0, width());
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NestedArray that && source.equals(that.source);
    }

    @Override
    public int hashCode() {
        return source.hashCode();
    }
}
