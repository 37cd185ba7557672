package io.dotcompute.launch.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.program.internal.BuiltKernel;
import io.dotcompute.program.internal.KernelInstance;
import io.dotcompute.queue.internal.CommandList;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.LaunchPlan;
import java.util.ArrayList;
import java.util.List;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/** Sets a kernel's arguments and adds its launch to a course. */
final class ArgumentBinder implements LaunchPlan.ArgumentSink {
    private final DeviceWork work;
    private final ArrayBindings bindings;
    private final BufferRegion[] regions;
    private final List<Buffer> scratch;
    private final @Nullable Buffer status;
    private final long statusAt;
    private @Nullable KernelInstance kernel;
    private int next;
    private int nextScratch;

    /** A plan that needs no status gets any buffer for it. */
    ArgumentBinder(
            DeviceWork work,
            ArrayBindings bindings,
            BufferRegion[] regions,
            List<Buffer> scratch,
            @Nullable Buffer status,
            long statusAt) {
        this.work = work;
        this.bindings = bindings;
        this.regions = regions;
        this.scratch = scratch;
        this.status = status;
        this.statusAt = statusAt;
    }

    /** The sizes of the scratch buffers that a plan will ask for. */
    static List<Long> scratchSizes(LaunchPlan plan) {
        List<Long> sizes = new ArrayList<>(0);
        plan.bind(new LaunchPlan.ArgumentSink() {
            @Override
            public void scalar(int bytes, long bits) {}

            @Override
            public void array(int slot) {}

            @Override
            public void status() {}

            @Override
            public void scratch(long bytes) {
                sizes.add(Math.max(1, bytes));
            }

            @Override
            public void localMemory(long bytes) {}
        });
        return sizes;
    }

    /** Launches the items from {@code from} (inclusive) to {@code to} (exclusive) along the last dimension. */
    void launch(CommandList commands, String name, int stage, int from, int to) {
        Grid grid = work.grid();
        int last = grid.dimensions() - 1;
        long[] global = new long[last + 1];
        long[] local = new long[last + 1];
        for (int d = 0; d <= last; d++) {
            local[d] = grid.local(d);
            global[d] = ((d == last ? to - from : grid.size(d)) + local[d] - 1) / local[d] * local[d];
        }
        long[] offset = null;
        if (from > 0) {
            offset = new long[last + 1];
            offset[last] = from;
        }
        BuiltKernel built = work.program().kernel(work.plan().entryPoint(stage));
        try (KernelInstance instance = built.borrow()) {
            kernel = instance;
            next = 0;
            nextScratch = 0;
            work.plan().bind(this);
            commands.launch(name, instance, last + 1, offset, global, local);
        } catch (DriverException e) {
            long promised = built.info().maxWorkGroupSize();
            if (e.code() == CL.CL_INVALID_WORK_GROUP_SIZE
                    || (e.code() == CL.CL_OUT_OF_RESOURCES && grid.itemsPerGroup() > promised)) {
                throw new IllegalArgumentException(
                        "The driver refused to run kernel " + work.kernel() + " in groups of " + grid.itemsPerGroup()
                                + " items. Use at most " + promised,
                        e);
            }
            throw e;
        }
    }

    @Override
    public void scalar(int bytes, long bits) {
        requireNonNull(kernel).setScalar(next++, bytes, bits);
    }

    @Override
    public void array(int slot) {
        BufferRegion region = regions[bindings.indexOf(slot)];
        buffer(region.buffer(), region.origin() + bindings.offsetOf(slot));
    }

    @Override
    public void status() {
        buffer(status != null ? status : regions[0].buffer(), statusAt);
    }

    @Override
    public void scratch(long bytes) {
        buffer(scratch.get(nextScratch++), 0);
    }

    @Override
    public void localMemory(long bytes) {
        requireNonNull(kernel).setLocal(next++, bytes);
    }

    private void buffer(Buffer buffer, long byteOffset) {
        requireNonNull(kernel).setBuffer(next++, buffer);
        if (work.indexed()) {
            scalar(Long.BYTES, byteOffset);
        }
    }
}
