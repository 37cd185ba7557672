package io.dotcompute.translate.internal.call;

import io.dotcompute.kernel.internal.ArrayStorage;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.analysis.DataRaceDetector;
import io.dotcompute.translate.internal.analysis.GraphAnalyses;
import io.dotcompute.translate.internal.analysis.InputRanges;
import io.dotcompute.translate.internal.analysis.LaunchPreconditions;
import io.dotcompute.translate.internal.analysis.MemoryEffects;
import io.dotcompute.translate.internal.analysis.Range;
import io.dotcompute.translate.internal.ir.Node;
import java.util.BitSet;
import java.util.function.Function;

/**
 * Checks a launch for data races and evaluates its preconditions. A service tends to repeat its sizes, so the last few
 * results are cached.
 */
final class LaunchCheckCache {
    private final Parameters parameters;
    private final LaunchPreconditions preconditions;
    private final DataRaceDetector races;
    private final boolean writesOnlyOwnElements;
    private final RecentResults<LaunchPreconditions.Result> recent = new RecentResults<>();

    LaunchCheckCache(GraphAnalyses analyses, MemoryEffects effects, Parameters parameters) {
        this.parameters = parameters;
        preconditions = new LaunchPreconditions(analyses, effects, parameters.arrays);
        races = new DataRaceDetector(analyses);
        writesOnlyOwnElements = effects.writesOnlyOwnElements();
    }

    LaunchPreconditions.Result evaluate(Parameters.Values values, Grid grid, boolean overlapping) {
        if (overlapping) {
            races.refuseRaces(
                    grid, inputsOf(values, new BitSet()), memory -> regionOf(parameters.argument(memory, values)));
        }
        LaunchPreconditions.Result known = recent.find(values, grid);
        if (known != null) {
            return known;
        }
        BitSet consulted = new BitSet();
        Function<Node, Range> inputs = inputsOf(values, consulted);
        long[] lengths = values.lengths();
        if (!writesOnlyOwnElements || grid.items() > grid.sizeX()) {
            races.refuseRaces(
                    grid,
                    inputs,
                    memory -> new DataRaceDetector.Region(memory, 0, lengths[parameters.arrays.indexOf(memory)]));
        }
        return recent.add(values, grid, consulted, preconditions.evaluate(InputRanges.of(grid, inputs)));
    }

    /** Refuses a kernel that has a data race whatever its arguments are. */
    void refuseCertainConflicts(Grid grid) {
        races.refuseRaces(
                grid, InputRanges.ANY_LAUNCH::of, memory -> new DataRaceDetector.Region(memory, 0, Long.MAX_VALUE));
    }

    Function<Node, Range> inputsOf(Parameters.Values values, BitSet consulted) {
        return leaf -> {
            int input = parameters.inputs.indexOf(leaf);
            consulted.set(input);
            return Range.exactly(values.inputs()[input]);
        };
    }

    static DataRaceDetector.Region regionOf(ArrayArgument argument) {
        return argument.data() instanceof ArrayStorage slice
                ? new DataRaceDetector.Region(slice.allocation(), slice.offset(), argument.length())
                : new DataRaceDetector.Region(argument.data(), 0, argument.length());
    }
}
