package io.dotcompute.translate.internal.table;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.PackedArray;
import java.lang.reflect.Array;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A column or a pool as a launch's array. */
public final class PackedColumn implements PackedArray {
    final Object values;
    private final int length;
    private final @Nullable Consumer<Object> writeBack;

    /**
     * @param values a primitive array, which may be longer
     * @param writeBack stores in the user's objects what differs from the values; null if the kernel only reads them
     */
    PackedColumn(Object values, int length, @Nullable Consumer<Object> writeBack) {
        this.values = values;
        this.length = length;
        this.writeBack = writeBack;
    }

    static PackedColumn interleaving(List<Object> columns, int rows, Column.Interleaved layout) {
        int stride = layout.stride();
        Object values = Array.newInstance(layout.element().primitive(), rows * stride);
        Blocks.forEach(rows, (from, to) -> {
            for (int at = 0; at < columns.size(); at++) {
                Object column = columns.get(at);
                for (int row = from; row < to; row++) {
                    if (values instanceof int[] words) {
                        words[row * stride + at] = column instanceof float[] floats
                                ? Float.floatToRawIntBits(floats[row])
                                : ((int[]) column)[row];
                    } else {
                        ((long[]) values)[row * stride + at] = column instanceof double[] doubles
                                ? Double.doubleToRawLongBits(doubles[row])
                                : ((long[]) column)[row];
                    }
                }
            }
        });
        return new PackedColumn(values, rows * stride, null);
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public Object source() {
        return this;
    }

    @Override
    public boolean staysInScope() {
        return false;
    }

    @Override
    public Object pack() {
        return writeBack == null && Array.getLength(values) == length ? values : resized(values, length);
    }

    @Override
    public void unpack(Object flat) {
        requireNonNull(writeBack).accept(flat);
    }

    static Object resized(Object array, int length) {
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, Math.min(length, Array.getLength(array)));
        return copy;
    }
}
