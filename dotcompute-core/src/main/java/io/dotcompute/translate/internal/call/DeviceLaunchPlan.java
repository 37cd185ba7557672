package io.dotcompute.translate.internal.call;

import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.LaunchPlan;
import io.dotcompute.translate.internal.Writes;
import io.dotcompute.translate.internal.analysis.InputRanges;
import io.dotcompute.translate.internal.analysis.Range;
import io.dotcompute.translate.internal.analysis.RangeAnalysis;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.opencl.EntryPoints;
import io.dotcompute.translate.internal.opencl.StatusLayout;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One launch on an OpenCL device.
 *
 * @param overwritten null if arrays overlap, so that what one writes another may read */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record DeviceLaunchPlan(
        CompiledKernel kernel,
        CompiledKernel.Binding binding,
        Parameters.Values values,
        Grid grid,
        long @Nullable [] overwritten)
        implements LaunchPlan {
    @Override
    public String entryPoint(int stage) {
        return binding.entry().names().get(stage);
    }

    @Override
    public void bind(ArgumentSink sink) {
        EntryPoints entry = binding.entry();
        for (int i = 0; i < binding.inputs().length; i++) {
            sink.scalar(binding.inputBytes()[i], values.inputs()[binding.inputs()[i]]);
        }
        for (int slot : binding.arrays()) {
            sink.array(slot);
        }
        for (Memory scratch : entry.scratch()) {
            sink.scratch();
            if (scratch.length() == Memory.SIZED_AT_LAUNCH) {
                sink.scalar(Integer.BYTES, scratch.length(grid));
            }
        }
        for (int dimension = 0; dimension < kernel.sizeArguments(); dimension++) {
            sink.scalar(Integer.BYTES, grid.size(dimension));
        }
        if (entry.usesStatus()) {
            sink.status();
        }
        if (entry.shared() != null) {
            sink.localMemory(Math.max(grid.sharedMemoryBytes(), 16));
        }
    }

    @Override
    public long[] scratchBytes() {
        List<Memory> scratch = binding.entry().scratch();
        long[] sizes = new long[scratch.size()];
        Arrays.setAll(
                sizes,
                i -> Math.max(1, scratch.get(i).scratchLength(grid))
                        * scratch.get(i).element().bytes());
        return sizes;
    }

    @Override
    public boolean needsStatus() {
        return binding.entry().usesStatus();
    }

    @Override
    public boolean hasPlainBarriers() {
        return binding.plainBarriers();
    }

    @Override
    public int nextStage(int[] status) {
        StatusLayout.throwIfFaulted(status, kernel.sites, grid);
        return binding.stages().next(StatusLayout.requestedStages(status));
    }

    @Override
    public boolean overwrites(int slot) {
        ArrayArgument array = values.arrays().get(slot);
        return overwritten != null && !array.read() && overwritten[slot] >= array.length();
    }

    @Override
    public Writes writes(int slot) {
        // The launch has been checked, so this finds the cached result.
        return kernel.launchChecks
                .evaluate(values, grid, false)
                .writes()
                .get(slot)
                .within(values.arrays().get(slot).length());
    }

    @Override
    public @Nullable Span touched(int slot, int from, int to) {
        int last = grid.dimensions() - 1;
        Memory memory = kernel.parameters.arrays.get(slot);
        if (memory.path().isConstant() || (to - from < grid.size(last) && !kernel.requirements.allowsChunks())) {
            return null;
        }
        InputRanges launch = InputRanges.of(grid, kernel.launchChecks.inputsOf(values, new BitSet()));
        ItemQuery chunkedId = new ItemQuery(ItemQuery.Kind.GLOBAL_ID, last);
        Range indices = kernel.effects.indices(
                memory,
                new RangeAnalysis(
                        kernel.analyses,
                        leaf -> chunkedId.equals(leaf.detail()) ? Range.of(from, to - 1L) : launch.of(leaf)));
        long length = values.arrays().get(slot).length();
        Range valid = indices.clip(0, length - 1);
        if (binding.entry().variant().clampsIndices() && length > 0 && !indices.isWithin(0, length - 1)) {
            valid = valid.union(Range.exactly(length - 1));
        }
        return valid.isEmpty() ? new Span(0, 0) : new Span(valid.low(), valid.high() + 1);
    }
}
