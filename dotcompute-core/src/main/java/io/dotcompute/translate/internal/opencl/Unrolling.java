package io.dotcompute.translate.internal.opencl;

import io.dotcompute.translate.internal.analysis.CountedLoop;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Traversals;
import io.dotcompute.translate.internal.ir.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Chooses the loops to unroll fully: an array can only live in registers if every index into it becomes a constant. */
final class Unrolling {
    private static final int MAX_ITERATIONS = 128;
    private static final int MAX_NODES = 20_000;

    private Unrolling() {}

    /** @param loops outer loops first */
    static Set<Block> choose(List<Loop> loops) {
        Set<Block> chosen = new HashSet<>();
        Map<Block, Long> copies = new HashMap<>();
        for (int i = loops.size() - 1; i >= 0; i--) {
            Loop loop = loops.get(i);
            CountedLoop counted = CountedLoop.of(loop);
            if (counted == null || !isFixed(counted) || !loop.has(node -> indexesLocalArray(node, counted))) {
                continue;
            }
            long iterations = counted.iterations(
                    counted.initial(counted.counter()).bits(),
                    counted.bound().bits(),
                    counted.step().bits());
            long size = loop.blocks().stream()
                    .mapToLong(block -> block.nodes().size() * copies.getOrDefault(block, 1L))
                    .sum();
            if (iterations <= MAX_ITERATIONS
                    && iterations * size <= MAX_NODES
                    && !loop.has(node -> node.canFault() || node.is(Op.BARRIER))) {
                chosen.add(loop.header());
                loop.blocks().forEach(block -> copies.merge(block, iterations, (a, b) -> a * b));
            }
        }
        return chosen;
    }

    private static boolean isFixed(CountedLoop counted) {
        return counted.counter().type() == Type.INT
                && Stream.of(counted.initial(counted.counter()), counted.bound(), counted.step())
                        .allMatch(Node::isConstant)
                && counted.bound().type() == Type.INT
                && counted.step().bits() > 0;
    }

    private static boolean indexesLocalArray(Node node, CountedLoop counted) {
        return node.op().accessesMemory()
                && node.input(0).target().space() == Memory.Space.PRIVATE
                && Traversals.reachable(node.inputs().subList(0, 2), Node::inputs, counted.loop()::defines)
                        .contains(counted.counter());
    }
}
