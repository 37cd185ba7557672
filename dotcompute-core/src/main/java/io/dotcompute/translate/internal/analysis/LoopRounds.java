package io.dotcompute.translate.internal.analysis;

import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Node;
import java.util.List;
import java.util.stream.Stream;

/** Counts the rounds of loops from constants alone. */
public final class LoopRounds {
    /** A counter below this cannot wrap in one step. */
    private static final long LARGEST_CONSTANT = 1 << 29;

    private LoopRounds() {}

    /** The most rounds that one item runs in all loops together, which is infinite if a bound is not constant. */
    public static double atMost(Graph graph) {
        List<Loop> loops = Loop.findAll(new Dominators(graph));
        return loops.stream()
                .mapToDouble(inner -> loops.stream()
                        .filter(outer -> outer.contains(inner.header()))
                        .mapToDouble(LoopRounds::ofOneEntry)
                        .reduce(1, (a, b) -> a * b))
                .sum();
    }

    private static double ofOneEntry(Loop loop) {
        CountedLoop counted = CountedLoop.of(loop);
        if (counted == null) {
            return Double.POSITIVE_INFINITY;
        }
        Node first = counted.initial(counted.counter());
        boolean fixed = Stream.of(first, counted.bound(), counted.step())
                .allMatch(
                        node -> node.isConstant() && node.bits() > -LARGEST_CONSTANT && node.bits() < LARGEST_CONSTANT);
        return fixed && counted.step().bits() > 0
                ? Math.max(1, (double) counted.iterations(
                        first.bits(), counted.bound().bits(), counted.step().bits()))
                : Double.POSITIVE_INFINITY;
    }
}
