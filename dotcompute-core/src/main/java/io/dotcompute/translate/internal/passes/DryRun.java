package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Op;
import java.util.Optional;
import java.util.function.Predicate;

/** Makes a kernel that faults as another does, but writes to none of its arguments. */
public final class DryRun {
    private DryRun() {}

    /** Empty if an item's control flow could depend on what the kernel writes. */
    public static Optional<Graph> of(Graph prepared, Predicate<Memory> written) {
        Graph graph = prepared.copy();
        graph.blocks()
                .forEach(block -> block.nodes()
                        .removeIf(node ->
                                node.op().writes() && node.input(0).target().space() == Memory.Space.GLOBAL));
        DeadCodeElimination.run(graph);
        boolean dependsOnWrites = graph.has(node -> node.inputs().stream().anyMatch(input -> input.is(Op.ATOMIC)))
                || graph.memories().stream()
                        .anyMatch(memory -> memory.space() == Memory.Space.GLOBAL && written.test(memory));
        return dependsOnWrites ? Optional.empty() : Optional.of(graph);
    }
}
