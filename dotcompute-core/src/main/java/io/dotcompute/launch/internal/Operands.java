package io.dotcompute.launch.internal;

import io.dotcompute.launch.internal.Operand.Route;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.transfer.internal.Allocation;
import io.dotcompute.transfer.internal.ArrayView;
import io.dotcompute.transfer.internal.Operation;
import io.dotcompute.translate.internal.ArrayArgument;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The distinct data of one launch, and which of it each slot refers to. */
final class Operands {
    private final List<ArrayArgument> arrays;
    private final List<Operand> distinct;
    private final int[] bySlot;

    /** In a scope, Java arrays are replaced by their mirrors on the device. */
    Operands(Call call, DeviceWork work, @Nullable Mirrors mirrors) {
        this.arrays = call.arrays();
        this.distinct = new ArrayList<>(arrays.size());
        this.bySlot = new int[arrays.size()];
        for (int slot = 0; slot < bySlot.length; slot++) {
            ArrayArgument array = arrays.get(slot);
            int index = 0;
            while (index < distinct.size() && !serves(distinct.get(index), array)) {
                index++;
            }
            if (index == distinct.size()) {
                distinct.add(
                        array.data() instanceof ArrayView view ? ofView(array, view, work) : ofOther(array, mirrors));
            }
            bySlot[slot] = index;
            distinct.get(index)
                    .serve(
                            slot,
                            array.written(),
                            array.written()
                                    && (call.vouchesToOverwrite(array)
                                            || work.plan().overwrites(slot)));
        }
    }

    private static boolean serves(Operand operand, ArrayArgument array) {
        return operand.merged
                ? array.data() instanceof ArrayView view && view.owner().equals(operand.allocation)
                : operand.first.data().equals(array.data());
    }

    private Operand ofView(ArrayArgument array, ArrayView view, DeviceWork work) {
        Allocation allocation = view.owner();
        Route route = allocation.isPinned()
                ? Route.PINNED
                : work.indexed() || view.offset() == 0 ? Route.RESIDENT : Route.COPIED;
        if (route == Route.RESIDENT || !hasWrittenOverlap(allocation)) {
            return new Operand(array, route, allocation, view.byteOffset(), view.bytes());
        }
        if (!work.indexed()) {
            throw new IllegalArgumentException(
                    "Kernel " + work.kernel() + " is OpenCL C, and the array of its argument " + array.name()
                            + " is passed in slices that overlap and are written: pass the whole array and offsets");
        }
        Operand whole = new Operand(array, route, allocation, 0, allocation.bytes());
        whole.merged = true;
        return whole;
    }

    private boolean hasWrittenOverlap(Allocation allocation) {
        for (ArrayArgument writer : arrays) {
            if (writer.written()
                    && writer.data() instanceof ArrayView view
                    && view.owner().equals(allocation)) {
                for (ArrayArgument array : arrays) {
                    if (array.data() instanceof ArrayView other && !other.equals(view) && other.overlaps(view)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private static Operand ofOther(ArrayArgument array, @Nullable Mirrors mirrors) {
        long bytes = array.length() * array.type().bytes();
        if (array.data() instanceof Buffer) {
            return new Operand(array, Route.RESIDENT, null, 0, bytes);
        }
        return mirrors == null
                ? new Operand(array, Route.STAGED, null, 0, bytes)
                : new Operand(array, Route.RESIDENT, mirrors.allocate(array), 0, bytes);
    }

    List<Operand> distinct() {
        return distinct;
    }

    /** The place of a slot's operand among the distinct ones. */
    int indexOf(int slot) {
        return bySlot[slot];
    }

    /** Where a slot's element 0 lies in its operand. */
    long offsetOf(int slot) {
        return distinct.get(bySlot[slot]).merged ? ((ArrayView) arrays.get(slot).data()).byteOffset() : 0;
    }

    void settle(Operation operation) {
        for (int i = 0; i < distinct.size(); i++) {
            distinct.get(i).settle(operation);
        }
    }
}
