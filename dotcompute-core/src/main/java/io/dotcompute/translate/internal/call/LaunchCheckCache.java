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

/** Judges launches: refuses conflicts and tries the claims. A service repeats its sizes, so the last few answers are kept. */
final class LaunchCheckCache {
    private static final int KEPT = 16;

    /** It holds for any launch that agrees on the inputs that were looked at. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Entry(
            Grid grid, int[] consulted, long[] inputs, long[] lengths, LaunchPreconditions.Verdict verdict) {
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
    private final LaunchPreconditions proofs;
    private final DataRaceDetector conflicts;
    private final boolean writesOnlyOwnElements;
    private final AtomicReferenceArray<@Nullable Entry> recent = new AtomicReferenceArray<>(KEPT);
    private final AtomicInteger judged = new AtomicInteger();

    LaunchCheckCache(GraphAnalyses flow, MemoryEffects footprint, Parameters parameters) {
        this.parameters = parameters;
        proofs = new LaunchPreconditions(flow, footprint, parameters.arrays);
        conflicts = new DataRaceDetector(flow);
        writesOnlyOwnElements = footprint.writesOnlyOwnElements();
    }

    LaunchPreconditions.Verdict judge(Parameters.Values values, Grid grid, boolean overlapping) {
        if (overlapping) {
            conflicts.refuseIn(
                    grid,
                    inputsOf(values, new BitSet()),
                    memory -> placeOf(values.arrays().get(parameters.arrays.indexOf(memory))));
        }
        int newest = judged.get();
        for (int age = 0; age < KEPT; age++) {
            Entry entry = recent.get((newest - age) & (KEPT - 1));
            if (entry != null && entry.fits(grid, values)) {
                return entry.verdict;
            }
        }
        BitSet consulted = new BitSet();
        Function<Node, Range> inputs = inputsOf(values, consulted);
        long[] lengths =
                values.arrays().stream().mapToLong(ArrayArgument::length).toArray();
        if (!writesOnlyOwnElements || grid.items() > grid.sizeX()) {
            conflicts.refuseIn(
                    grid,
                    inputs,
                    memory -> new DataRaceDetector.Place(memory, 0, lengths[parameters.arrays.indexOf(memory)]));
        }
        LaunchPreconditions.Verdict verdict = proofs.judge(InputRanges.of(grid, inputs));
        recent.set(
                judged.incrementAndGet() & (KEPT - 1),
                new Entry(grid, consulted.stream().toArray(), values.inputs().clone(), lengths, verdict));
        return verdict;
    }

    /** Refuses what conflicts whatever the arguments are. */
    void refuseCertainConflicts(Grid grid) {
        conflicts.refuseIn(
                grid, InputRanges.ANY_LAUNCH::of, memory -> new DataRaceDetector.Place(memory, 0, Long.MAX_VALUE));
    }

    Function<Node, Range> inputsOf(Parameters.Values values, BitSet consulted) {
        return leaf -> {
            int input = parameters.inputs.indexOf(leaf);
            consulted.set(input);
            return Range.exactly(values.inputs()[input]);
        };
    }

    static DataRaceDetector.Place placeOf(ArrayArgument argument) {
        return argument.data() instanceof ArrayStorage slice
                ? new DataRaceDetector.Place(slice.allocation(), slice.offset(), argument.length())
                : new DataRaceDetector.Place(argument.data(), 0, argument.length());
    }
}
