package io.dotcompute.translate.internal.jvm;

import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JvmWork;
import io.dotcompute.translate.internal.analysis.PartialResult;
import io.dotcompute.translate.internal.ir.FaultSites;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.GridStages;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.passes.Pipeline;
import io.dotcompute.translate.internal.passes.Stages;
import io.dotcompute.translate.internal.passes.StopPolls;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A kernel as generated code, cut at its barriers so that one thread can run a whole work-group. It reads its inputs
 * once, at the launch, whereas the original bytecode would read a field at each use. Safe from many threads.
 */
public final class GeneratedJvmKernel {
    /** @param barriers element {@code n} comes just before phase {@code n + 1} */
    record Stage(List<Phase> phases, List<Node> barriers, int exchangeSlot) {}

    private static final int ROW_OVERHEAD_BYTES = 24;

    final List<Stage> stages = new ArrayList<>();
    /** The arguments come first. */
    final List<Memory> arrays;

    final FaultSites sites;
    final boolean wholeGroups;
    final GridStages gridStages;
    final List<PartialResult> partialResults;

    /** @param stoppable whether long loops call {@link JvmWork#pollWith}'s check */
    public GeneratedJvmKernel(
            Graph prepared, List<Node> inputs, List<Memory> arguments, FaultSites sites, boolean stoppable) {
        this.sites = sites;
        gridStages = new GridStages(
                prepared.nodes().stream()
                        .filter(node -> node.is(Op.GRID_BARRIER))
                        .toList(),
                sites);
        wholeGroups = prepared.has(Node::isConvergent);
        partialResults = PartialResult.findAll(prepared);
        List<Stages> launches =
                Pipeline.forJvm(prepared, stoppable ? StopPolls.Where.IN_LOOPS : StopPolls.Where.NOWHERE);
        arrays = Stream.concat(
                        arguments.stream(),
                        launches.stream()
                                .flatMap(launch -> launch.graphs().stream())
                                .flatMap(graph -> graph.memories().stream()))
                .distinct()
                .toList();
        for (Stages launch : launches) {
            stages.add(new Stage(
                    launch.graphs().stream()
                            .map(graph -> PhaseWriter.compile(graph, inputs, arrays, sites, partialResults))
                            .toList(),
                    launch.cuts(),
                    arrays.indexOf(launch.exchange())));
        }
    }

    /**
     * Prepares one launch.
     *
     * @param overlapping whether an array that is written shares elements with another argument
     */
    public JvmWork work(
            long[] inputs, List<ArrayArgument> arguments, FaultSites faults, Grid grid, boolean overlapping) {
        return new GeneratedJvmWork(this, inputs, arguments, faults, grid, overlapping);
    }

    /** Prepares a launch of a graph that has traces. It keeps no partial results, and must run on one thread. */
    public JvmWork traced(
            long[] inputs, List<ArrayArgument> arguments, FaultSites faults, Grid grid, AccessListener listener) {
        return new GeneratedJvmWork(this, inputs, arguments, faults, grid, true).tracedBy(listener);
    }

    /** About the memory that a launch allocates for what lives across grid barriers. Each row is an array of its own. */
    public long scratchBytes(Grid grid) {
        return arrays.stream()
                .filter(Memory::isScratch)
                .mapToLong(
                        memory -> memory.scratchLength(grid) * memory.element().bytes()
                                + ROW_OVERHEAD_BYTES
                                        * (memory.space() == Memory.Space.ITEM_SCRATCH ? grid.items() : grid.groups()))
                .sum();
    }
}
