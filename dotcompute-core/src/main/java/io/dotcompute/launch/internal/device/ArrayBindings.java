package io.dotcompute.launch.internal.device;

import io.dotcompute.device.internal.CancellationToken;
import io.dotcompute.launch.internal.device.ArrayBinding.Route;
import io.dotcompute.launch.internal.kernel.Call;
import io.dotcompute.launch.internal.kernel.PlannedLaunch;
import io.dotcompute.launch.internal.scope.ScopeBufferCache;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.transfer.internal.Allocation;
import io.dotcompute.transfer.internal.ArrayView;
import io.dotcompute.translate.internal.ArrayArgument;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The distinct data of one launch, and which of it each slot refers to. */
public final class ArrayBindings {
    private final List<ArrayArgument> arrays;
    private final List<ArrayBinding> distinct;
    private final int[] bySlot;

    /**
     * @param scopeBuffers in a scope, the device's copies of its Java arrays
     * @param mayBeSkipped whether the launch counts as done before it is known to have run. It then gets no device array with
     *     another request's bytes in it, even one that it would overwrite
     */
    ArrayBindings(PlannedLaunch planned, @Nullable ScopeBufferCache scopeBuffers, boolean mayBeSkipped) {
        Call call = planned.call();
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
                        array.data() instanceof ArrayView view
                                ? ofView(array, view, planned)
                                : ofOther(array, scopeBuffers));
            }
            bySlot[slot] = index;
            distinct.get(index)
                    .serve(
                            slot,
                            array.written(),
                            array.written()
                                    && !(mayBeSkipped && array.data() instanceof ArrayView)
                                    // A stopped kernel leaves old bytes, which commands behind it would pass on.
                                    && !(planned.plan().isStoppable() && distinct.get(index).route != Route.STAGED)
                                    && (call.vouchesToOverwrite(array)
                                            || planned.plan().overwrites(slot)),
                            planned.plan());
        }
    }

    private static boolean serves(ArrayBinding binding, ArrayArgument array) {
        return binding.merged
                ? array.data() instanceof ArrayView view && view.owner().equals(binding.allocation)
                : binding.first.data().equals(array.data());
    }

    private ArrayBinding ofView(ArrayArgument array, ArrayView view, PlannedLaunch planned) {
        Allocation allocation = view.owner();
        Route route = allocation.isPinned()
                ? Route.PINNED
                : planned.takesOffsets() || view.offset() == 0 ? Route.RESIDENT : Route.COPIED;
        if (route == Route.RESIDENT || !hasWrittenOverlap(allocation)) {
            return new ArrayBinding(array, route, allocation, view.byteOffset(), view.bytes());
        }
        if (!planned.takesOffsets()) {
            throw new IllegalArgumentException(
                    "Kernel " + planned.call().name() + " is OpenCL C, and the array of its argument " + array.name()
                            + " is passed in slices that overlap and are written: pass the whole array and offsets");
        }
        ArrayBinding whole = new ArrayBinding(array, route, allocation, 0, allocation.bytes());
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

    private static ArrayBinding ofOther(ArrayArgument array, @Nullable ScopeBufferCache scopeBuffers) {
        long bytes = array.bytes();
        if (array.data() instanceof Buffer) {
            return new ArrayBinding(array, Route.RESIDENT, null, 0, bytes);
        }
        return scopeBuffers == null || array.movesWithEachLaunch()
                ? new ArrayBinding(array, Route.STAGED, null, 0, bytes)
                : new ArrayBinding(array, Route.RESIDENT, scopeBuffers.allocate(array), 0, bytes);
    }

    public List<ArrayBinding> distinct() {
        return distinct;
    }

    /** One for each distinct binding, for a launch that runs whole. */
    BufferRegion[] regions(PlannedLaunch planned) {
        BufferRegion[] regions = new BufferRegion[distinct.size()];
        for (int i = 0; i < regions.length; i++) {
            regions[i] = BufferRegion.whole(distinct.get(i), planned);
        }
        return regions;
    }

    /** A binder that finds the arrays in these regions, of which there is one for each distinct binding. */
    ArgumentBinder binder(PlannedLaunch planned, BufferRegion[] regions) {
        ArgumentBinder binder = new ArgumentBinder(planned);
        for (int slot = 0; slot < bySlot.length; slot++) {
            BufferRegion region = regions[bySlot[slot]];
            long offset = region.binding.merged ? ((ArrayView) arrays.get(slot).data()).byteOffset() : 0;
            binder.place(slot, region.buffer(), region.origin() + offset);
        }
        return binder;
    }

    void settle(CancellationToken token) {
        for (int i = 0; i < distinct.size(); i++) {
            distinct.get(i).settle(token);
        }
    }
}
