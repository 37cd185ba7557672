package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Proof;
import io.dotcompute.translate.internal.ir.Refusal;
import io.dotcompute.translate.internal.ir.Verifier;
import java.util.List;

/** The order of the passes. */
public final class Pipeline {
    /**
     * One variant of a kernel for OpenCL. It has a graph for each stage that grid barriers split it into.
     *
     * @param clampsIndices whether an item that is about to fault may first read an array's last element
     */
    public record Variant(List<Graph> stages, List<Node> gridBarriers, boolean clampsIndices) {}

    private Pipeline() {}

    /** Cleans up what the front end made and proves what it can. The graph does not change after this. */
    public static void prepare(Graph graph) {
        Verifier.verify(graph);
        Subroutines.lower(graph);
        Simplifier.run(graph);
        LoopTestHoisting.run(graph);
        Simplifier.run(graph);
        ZeroFillElimination.run(graph);
        UpdateSinking.run(graph);
        ColumnInterleaving.run(graph);
        CheckElimination.run(graph);
        DeadCodeElimination.run(graph);
        Verifier.verify(graph);
    }

    /**
     * Lowers a copy of the graph for a driver.
     *
     * @param preconditionsHold whether the host has proven what is marked {@link Proof#AT_LAUNCH}
     */
    public static Variant forOpenCl(Graph prepared, boolean preconditionsHold, StopPolls.Where polls) {
        Graph graph = prepared.copy();
        if (preconditionsHold) {
            CheckElimination.assumePreconditions(graph);
        } else {
            CheckElimination.dropPreconditions(graph);
        }
        boolean clamps = LoopVersioning.run(graph);
        Stages stages = StageSplit.atGridBarriers(graph);
        if (!stages.graphs().stream().allMatch(stage -> new Dominators(stage).isReducible())) {
            throw Refusal.at(
                    stages.cuts().get(0).detail(Fault.class).at(),
                    "have a grid barrier this deep in loops and branches",
                    "Put it at the top level of the kernel, or directly in a loop's body");
        }
        List<Graph> safe = stages.graphs().stream()
                .map(stage -> StopPolls.run(stage, polls))
                .map(BarrierDivergence::run)
                .map(Reconvergence::run)
                .map(TailDuplication::run)
                .toList();
        safe.forEach(Verifier::verify);
        return new Variant(safe, stages.cuts(), clamps);
    }

    /** For each launch that grid barriers cut the kernel into, the phases between its work-group barriers. */
    public static List<Stages> forJvm(Graph prepared, StopPolls.Where polls) {
        Graph graph = prepared.copy();
        VectorScalarization.run(graph);
        List<Stages> launches = StageSplit.atGridBarriers(graph).graphs().stream()
                .map(stage -> StopPolls.run(stage, polls))
                .map(StageSplit::atGroupBarriers)
                .toList();
        launches.forEach(phases -> phases.graphs().forEach(Verifier::verify));
        return launches;
    }
}
