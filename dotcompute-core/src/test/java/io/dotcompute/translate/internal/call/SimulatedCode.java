package io.dotcompute.translate.internal.call;

import io.dotcompute.translate.internal.analysis.GraphAnalyses;
import io.dotcompute.translate.internal.analysis.InputRanges;
import io.dotcompute.translate.internal.analysis.Range;
import io.dotcompute.translate.internal.analysis.RangeAnalysis;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A graph made ready for the {@link Simulator}: each value has a slot, and each integer the range that the analysis
 * computed for it.
 */
final class SimulatedCode {
    static final int LANES = 4;

    final Graph graph;
    final List<Memory> memories;
    final List<Node> leaves;
    private final Map<Node, Integer> slots = new HashMap<>();
    private final Map<Node, Range> computedRanges = new HashMap<>();
    private final Set<Block> reached = new HashSet<>();
    private final RangeAnalysis ranges;
    private int slotCount;

    SimulatedCode(Graph graph, InputRanges launch) {
        this.graph = graph;
        memories = graph.memories();
        leaves = graph.nodes().stream()
                .flatMap(node -> node.inputs().stream())
                .filter(Node::isLeaf)
                .distinct()
                .toList();
        ranges = new RangeAnalysis(new GraphAnalyses(graph), launch);
        for (Node node : Stream.concat(leaves.stream(), graph.nodes().stream()).toList()) {
            slots.put(node, slotCount);
            slotCount += node.type() == Type.VECTOR ? LANES : 1;
        }
    }

    int slotCount() {
        return slotCount;
    }

    int slotOf(Node node) {
        return slots.get(node);
    }

    void checkReached(Block block) {
        Simulator.require(
                !reached.add(block) || ranges.mayReach(block),
                () -> "An item got where none can, near " + block.exit().position());
    }

    void checkRange(Node node, long value) {
        if (node.type().isIntegral() || node.type() == Type.BOOL) {
            Range range = computedRanges.computeIfAbsent(node, unused -> ranges.of(node, node.block()));
            Simulator.require(
                    range.contains(value) && (value == 0 || value % range.stride() == 0),
                    () -> node.op() + " at " + node.position() + " gave " + value + ", outside " + range);
        }
    }
}
