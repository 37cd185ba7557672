package io.dotcompute.translate.internal.analysis;

import io.dotcompute.translate.internal.Writes;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Proof;
import java.util.List;

/**
 * The conditions that a kernel's fast variant relies on, and their evaluation for one launch. Safe from many threads.
 */
public final class LaunchPreconditions {
    /**
     * What holds for one launch.
     *
     * @param overwritten for each argument, as {@link MemoryEffects#overwritten}
     * @param writes for each argument, whatever its length
     * @param workPerItem see {@link WorkBound} */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Result(boolean preconditionsHold, long[] overwritten, List<Writes> writes, double workPerItem) {}

    private final GraphAnalyses analyses;
    private final MemoryEffects effects;
    private final List<Memory> arguments;
    private final List<Node> preconditions;

    public LaunchPreconditions(GraphAnalyses analyses, MemoryEffects effects, List<Memory> arguments) {
        this.analyses = analyses;
        this.effects = effects;
        this.arguments = arguments;
        preconditions = analyses.graph.nodes().stream()
                .filter(node -> node.proof() == Proof.AT_LAUNCH)
                .toList();
    }

    public Result evaluate(InputRanges inputRanges) {
        RangeAnalysis ranges = new RangeAnalysis(analyses, inputRanges);
        return new Result(
                preconditions.stream().allMatch(ranges::proves),
                arguments.stream()
                        .mapToLong(memory -> effects.overwritten(memory, ranges))
                        .toArray(),
                arguments.stream()
                        .map(memory -> FullOverwriteAnalysis.writes(memory, analyses, ranges))
                        .toList(),
                new WorkBound(analyses, ranges).perItem());
    }
}
