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
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Checks a launch for data races and evaluates its preconditions. A service tends to repeat its sizes, so the last few
 * results are cached.
 */
final class LaunchCheckCache {
    private static final int CAPACITY = 16;

    /**
     * A cached result. It is valid for any launch with the same grid and array lengths, and the same values of the
     * consulted inputs.
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Entry(Grid grid, int[] consulted, long[] inputs, long[] lengths, LaunchPreconditions.Result result) {
        boolean fits(Grid other, Parameters.Values values) {
            for (int input : consulted) {
                if (inputs[input] != values.inputs()[input]) {
                    return false;
                }
            }
            for (int slot = 0; slot < lengths.length; slot++) {
                if (lengths[slot] != values.arrays().get(slot).length()) {
                    return false;
                }
            }
            return grid.equals(other);
        }
    }

    private final Parameters parameters;
    private final LaunchPreconditions preconditions;
    private final DataRaceDetector races;
    private final boolean writesOnlyOwnElements;
    private final AtomicReferenceArray<@Nullable Entry> recent = new AtomicReferenceArray<>(CAPACITY);
    private final AtomicInteger stored = new AtomicInteger();

    LaunchCheckCache(GraphAnalyses analyses, MemoryEffects effects, Parameters parameters) {
        this.parameters = parameters;
        preconditions = new LaunchPreconditions(analyses, effects, parameters.arrays);
        races = new DataRaceDetector(analyses);
        writesOnlyOwnElements = effects.writesOnlyOwnElements();
    }

    LaunchPreconditions.Result evaluate(Parameters.Values values, Grid grid, boolean overlapping) {
        if (overlapping) {
            races.refuseRaces(
                    grid,
                    inputsOf(values, new BitSet()),
                    memory -> regionOf(values.arrays().get(parameters.arrays.indexOf(memory))));
        }
        int newest = stored.get();
        for (int age = 0; age < CAPACITY; age++) {
            Entry entry = recent.get((newest - age) & (CAPACITY - 1));
            if (entry != null && entry.fits(grid, values)) {
                return entry.result;
            }
        }
        BitSet consulted = new BitSet();
        Function<Node, Range> inputs = inputsOf(values, consulted);
        long[] lengths =
                values.arrays().stream().mapToLong(ArrayArgument::length).toArray();
        if (!writesOnlyOwnElements || grid.items() > grid.sizeX()) {
            races.refuseRaces(
                    grid,
                    inputs,
                    memory -> new DataRaceDetector.Region(memory, 0, lengths[parameters.arrays.indexOf(memory)]));
        }
        LaunchPreconditions.Result result = preconditions.evaluate(InputRanges.of(grid, inputs));
        recent.set(
                stored.incrementAndGet() & (CAPACITY - 1),
                new Entry(grid, consulted.stream().toArray(), values.inputs().clone(), lengths, result));
        return result;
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
