package io.dotcompute.translate.internal.analysis;

import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Proof;
import java.util.List;

/** The claims that the fast form of a kernel rests on, and what they come to for one launch. Safe from many threads. */
public final class LaunchPreconditions {
    /**
     * What holds for one launch.
     *
     * @param overwritten for each argument, as {@link MemoryEffects#overwritten} */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Verdict(boolean claimsHold, long[] overwritten) {}

    private final GraphAnalyses flow;
    private final MemoryEffects footprint;
    private final List<Memory> arguments;
    private final List<Node> claims;

    public LaunchPreconditions(GraphAnalyses flow, MemoryEffects footprint, List<Memory> arguments) {
        this.flow = flow;
        this.footprint = footprint;
        this.arguments = arguments;
        claims = flow.graph.nodes().stream()
                .filter(node -> node.proof() == Proof.AT_LAUNCH)
                .toList();
    }

    public Verdict judge(InputRanges leaves) {
        Ranges ranges = new Ranges(flow, leaves);
        return new Verdict(
                claims.stream().allMatch(ranges::proves),
                arguments.stream()
                        .mapToLong(memory -> footprint.overwritten(memory, ranges))
                        .toArray());
    }
}
