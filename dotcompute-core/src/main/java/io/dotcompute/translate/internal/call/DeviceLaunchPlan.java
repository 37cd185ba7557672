package io.dotcompute.translate.internal.call;

import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.LaunchPlan;
import io.dotcompute.translate.internal.Writes;
import io.dotcompute.translate.internal.analysis.InputRanges;
import io.dotcompute.translate.internal.analysis.PartialResult;
import io.dotcompute.translate.internal.analysis.Range;
import io.dotcompute.translate.internal.analysis.RangeAnalysis;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.opencl.CoarsenedLoop;
import io.dotcompute.translate.internal.opencl.Divisors;
import io.dotcompute.translate.internal.opencl.EntryPoints;
import io.dotcompute.translate.internal.opencl.StatusLayout;
import io.dotcompute.translate.internal.passes.StopPolls;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One launch on an OpenCL device.
 *
 * @param overwritten null if arrays overlap, so that what one writes another may read
 * @param kernel the compiled one, unless the launch is coarsened
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record DeviceLaunchPlan(
        CompiledKernel compiled,
        CompiledKernel.Binding binding,
        Parameters.Values values,
        Grid grid,
        long @Nullable [] overwritten,
        double workPerItem,
        JavaKernel kernel,
        @Nullable Coarsening coarsening)
        implements LaunchPlan {
    /** What one item of a GPU does in a few milliseconds. */
    private static final double SHORT_ITEM_WORK = 1 << 19;

    /** A poll is a large part of a tiny item. A launch of such items must be this much longer to pay for it. */
    private static final int TINY_ITEM_FACTOR = 100;

    /** Below this, atomics cost less than partial results do. */
    private static final long COARSENED_FROM_ITEMS = (1 << 16) + 1;

    /** The same for updates that retry a compare-and-swap, whose cost grows with the square of the contention. */
    private static final long RETRYING_COARSENED_FROM_ITEMS = 1 << 10;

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
        for (Node divisor : entry.divisors()) {
            sink.scalar(
                    divisor.type().bits() / Byte.SIZE,
                    Divisors.reciprocal(divisor, input -> values.inputs()[compiled.parameters.inputs.indexOf(input)]));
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
        for (int dimension = 0; dimension < compiled.sizeArguments(); dimension++) {
            sink.scalar(Integer.BYTES, grid.size(dimension));
        }
        if (entry.usesStatus()) {
            sink.status();
        }
        if (isStoppable()) {
            sink.stopWord();
        }
        if (entry.shared() != null) {
            sink.localMemory(Math.max((grid.sharedMemoryBytes() + Integer.BYTES - 1) & -Integer.BYTES, 16));
        }
    }

    @Override
    public LaunchPlan stoppableAbove(double shortWork) {
        if (workPerItem > SHORT_ITEM_WORK) {
            return stoppable(StopPolls.Where.IN_LOOPS);
        }
        double allowed = workPerItem <= StopPolls.WORK_BEFORE_FIRST_POLL ? TINY_ITEM_FACTOR * shortWork : shortWork;
        return workPerItem * grid.items() <= allowed ? this : stoppable(StopPolls.Where.AT_ENTRY);
    }

    @Override
    public LaunchPlan pollingLike(LaunchPlan other) {
        return stoppable(((DeviceLaunchPlan) other).compiled.polls);
    }

    DeviceLaunchPlan stoppable(StopPolls.Where where) {
        CompiledKernel version = compiled.stoppable(where);
        return version == compiled
                ? this
                : new DeviceLaunchPlan(
                        version,
                        binding.equals(compiled.checked) ? version.checked : version.fast,
                        values,
                        grid,
                        overwritten,
                        workPerItem,
                        version,
                        null);
    }

    @Override
    public boolean isStoppable() {
        return binding.entry().polls() > 0;
    }

    @Override
    public boolean gainsFromCoarsening() {
        if (compiled.partialResults.isEmpty() || overwritten == null || !compiled.requirements.allowsCoarsening()) {
            return false;
        }
        boolean retries = compiled.partialResults.stream()
                .map(PartialResult::kind)
                .anyMatch(kind -> !kind.isUniform() || kind.operand().isFloating());
        return grid.items() >= (retries ? RETRYING_COARSENED_FROM_ITEMS : COARSENED_FROM_ITEMS)
                && grid.items() <= Integer.MAX_VALUE;
    }

    @Override
    public LaunchPlan coarsened(Coarsening shape) {
        List<CoarsenedLoop.Table> tables = CoarsenedKernel.tablesFor(compiled, values, grid, shape);
        if (tables.isEmpty()) {
            return this;
        }
        JavaKernel version =
                compiled.coarsened(binding, new CoarsenedLoop(shape.groupSize(), grid.dimensions(), tables));
        return new DeviceLaunchPlan(compiled, binding, values, grid, overwritten, workPerItem, version, shape);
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
        StatusLayout.throwIfFaulted(status, compiled.sites.of(values.shown()), grid);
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
        return compiled.launchChecks
                .evaluate(values, grid, false)
                .writes()
                .get(slot)
                .within(values.arrays().get(slot).length());
    }

    @Override
    public @Nullable Span touched(int slot, int from, int to) {
        int last = grid.dimensions() - 1;
        Memory memory = compiled.parameters.arrays.get(slot);
        if (memory.path().isConstant() || (to - from < grid.size(last) && !compiled.requirements.allowsChunks())) {
            return null;
        }
        InputRanges launch = InputRanges.of(grid, compiled.launchChecks.inputsOf(values, new BitSet()));
        ItemQuery chunkedId = new ItemQuery(ItemQuery.Kind.GLOBAL_ID, last);
        Range indices = compiled.effects.indices(
                memory,
                new RangeAnalysis(
                        compiled.analyses,
                        leaf -> chunkedId.equals(leaf.detail()) ? Range.of(from, to - 1L) : launch.of(leaf)));
        long length = values.arrays().get(slot).length();
        Range valid = indices.clip(0, length - 1);
        if (binding.entry().variant().clampsIndices() && length > 0 && !indices.isWithin(0, length - 1)) {
            valid = valid.union(Range.exactly(length - 1));
        }
        return valid.isEmpty() ? new Span(0, 0) : new Span(valid.low(), valid.high() + 1);
    }
}
