package io.dotcompute.memory.internal;

import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.Writes;
import io.dotcompute.translate.internal.host.ArrayRows;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * A Java array, or array of arrays, of which a download stores only the elements that kernels have written: those that
 * they are sure to write, and those that differ from the baseline. Other threads may own the rest.
 *
 * @param baseline what the device held before the kernels ran, from element {@code baselineFrom} on. Each transfer updates
 *     it. It may be null if the writes are dense
 */
public record KernelElements(
        ArrayRows rows,
        ElementType type,
        Writes writes,
        @Nullable Object baseline,
        int baselineFrom) {
    /** Shorter rows move faster through a flat array than one by one. */
    private static final int LONG_ROW = 128;

    public static Object newBaseline(ArrayArgument array, int length) {
        try {
            return Array.newInstance(array.type().primitive(), length);
        } catch (OutOfMemoryError e) {
            throw new ComputeOverloadException(
                    "The heap has no room for a copy of " + length + " elements of the array " + array.name()
                            + ", which is needed to find those that the kernel writes. Raise -Xmx, or use a device array",
                    e);
        }
    }

    /** The elements {@code from} (inclusive) to {@code to} (exclusive). */
    public HostData range(int from, int to) {
        return baseline == null && rows.rows().size() == 1 && writes.sureFrom() <= from && to <= writes.sureTo()
                ? HostData.ofArray(rows.rows().get(0), from, to - from)
                : new HostData(this, type, from, to - from);
    }

    private boolean copiesDirectly() {
        return baseline == null && (rows.rows().size() == 1 || rows.rowLength() >= LONG_ROW);
    }

    /** Copies the window's elements {@code from} to {@code to}, of which element 0 is the array's {@code at}. */
    private void copyRows(int at, int from, int to, ByteBuffer window, boolean intoWindow) {
        for (int next = from, count; next < to; next += count) {
            int column = (at + next) % rows.rowLength();
            count = Math.min(to - next, rows.rowLength() - column);
            ByteBuffer part = window.slice(next * type.bytes(), count * type.bytes());
            HostData.ofArray(rows.rows().get((at + next) / rows.rowLength()), column, count)
                    .copy(0, part.order(ByteOrder.nativeOrder()), intoWindow);
        }
    }

    void upload(int at, int count, ByteBuffer window) {
        if (copiesDirectly()) {
            copyRows(at, 0, count, window, true);
            return;
        }
        // Each element is read once, so that the baseline is what the device gets even if its owner is changing it.
        Object flat = baseline != null ? baseline : Array.newInstance(type.primitive(), count);
        int flatAt = baseline != null ? at - baselineFrom : 0;
        rows.load(at, count, flat, flatAt);
        HostData.ofArray(flat, flatAt, count).copy(0, window, true);
    }

    void download(int at, int count, ByteBuffer window) {
        int from = (int) Math.max(0, Math.min(count, writes.sureFrom() - at));
        int to = (int) Math.max(from, Math.min(count, writes.sureTo() - at));
        if (copiesDirectly()) {
            copyRows(at, from, to, window, false);
            return;
        }
        Object flat = Array.newInstance(type.primitive(), count);
        HostData.ofArray(flat).copy(0, window, false);
        rows.store(at + from, to - from, flat, from, null, 0);
        if (baseline != null) {
            int old = at - baselineFrom;
            rows.store(at, from, flat, 0, baseline, old);
            rows.store(at + to, count - to, flat, to, baseline, old + to);
            System.arraycopy(flat, 0, baseline, old, count);
        }
    }
}
