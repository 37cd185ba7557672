package io.dotcompute.launch.internal.jvm;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.internal.kernel.JavaCall;
import io.dotcompute.program.Dimensions3D;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.Writes;
import io.dotcompute.translate.internal.host.ArrayRows;
import java.lang.reflect.Array;
import java.util.BitSet;
import java.util.IdentityHashMap;

/**
 * What Java arrays held before a scope wrote them in place, to put back if it fails. Only the elements that its launches
 * may write are kept, since other threads may own the rest.
 */
public final class UndoLog {
    private static final class Saved {
        private final Object row;
        private final Object values;
        private final BitSet elements = new BitSet();
        private int unsaved;

        Saved(Object row) {
            this.row = row;
            this.unsaved = Array.getLength(row);
            this.values = Array.newInstance(row.getClass().getComponentType(), unsaved);
        }

        void keep(int from, int to) {
            if (unsaved == 0 || (to - from == 1 && elements.get(from))) {
                return;
            }
            for (int at = elements.nextClearBit(from); at < to; at = elements.nextClearBit(at)) {
                int next = to - at == 1 ? to : elements.nextSetBit(at);
                int end = next < 0 ? to : Math.min(to, next);
                System.arraycopy(row, at, values, at, end - at);
                elements.set(at, end);
                unsaved -= end - at;
                if (end == to) {
                    return;
                }
            }
        }

        void restore() {
            for (int at = elements.nextSetBit(0), end; at >= 0; at = elements.nextSetBit(end)) {
                end = elements.nextClearBit(at);
                System.arraycopy(values, at, row, at, end - at);
            }
        }
    }

    private final IdentityHashMap<Object, Saved> byRow = new IdentityHashMap<>();

    /** Comes before a launch on the JVM device. */
    public void keep(JavaCall call, ExecutionConfiguration configuration) {
        Dimensions3D size = configuration.globalSize();
        Grid grid = new Grid(
                configuration.dimensions(),
                (int) size.x(),
                (int) size.y(),
                (int) size.z(),
                1,
                1,
                1,
                configuration.sharedMemoryBytes());
        boolean usesGroups = !call.kernel().ignoresGroups();
        for (int slot = 0; slot < call.arrays().size(); slot++) {
            ArrayArgument array = call.arrays().get(slot);
            if (array.written() && !(array.data() instanceof DeviceArray) && !array.movesWithEachLaunch()) {
                Writes writes = usesGroups ? null : call.plan(grid).writes(slot);
                keep(array, writes == null ? Writes.any(array.length()) : writes);
            }
        }
    }

    public void keep(ArrayArgument array, Writes writes) {
        if (writes.isEmpty()) {
            return;
        }
        ArrayRows rows = ArrayRows.of(array.data());
        int length = rows.rowLength();
        // A record takes several of the argument's elements.
        long width = array.length() / ((long) rows.rows().size() * length);
        long step = width == 1 ? writes.step() : 1;
        long to = (writes.to() + width - 1) / width;
        for (long at = writes.from() / width; at < to; ) {
            Saved saved = byRow.computeIfAbsent(rows.rows().get((int) (at / length)), Saved::new);
            long start = at - at % length;
            long end = Math.min(to, start + length);
            long run = step == 1 ? end - at : 1;
            for (; at < end; at += Math.max(run, step)) {
                saved.keep((int) (at - start), (int) (at - start + run));
            }
        }
    }

    public void forget(Object array) {
        ArrayRows.rowsOf(array).forEach(byRow::remove);
    }

    public void forgetAll() {
        byRow.clear();
    }

    public void restore() {
        byRow.values().forEach(Saved::restore);
        byRow.clear();
    }
}
