package io.dotcompute.translate.internal.analysis;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Position;
import io.dotcompute.translate.internal.ir.Traversals;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An upper bound on the work that one item does, counted in simple operations. It is infinite if a loop cannot be shown
 * to end. For one thread.
 */
public final class WorkBound {
    private static final int FUNCTION_COST = 16;
    private static final int ACCESS_COST = 8;
    private static final int MAX_TERM_DEPTH = 4;

    private final GraphAnalyses analyses;
    private final RangeAnalysis ranges;

    public WorkBound(GraphAnalyses analyses, RangeAnalysis ranges) {
        this.analyses = analyses;
        this.ranges = ranges;
    }

    /** The work of running a block once. */
    public static double of(Block block) {
        return block.nodes().stream()
                .mapToInt(node -> node.is(Op.CALL)
                        ? FUNCTION_COST
                        : node.op().accessesMemory() || node.op().divides() ? ACCESS_COST : 1)
                .sum();
    }

    public double perItem() {
        Map<Block, Double> runs = new HashMap<>();
        for (Loop loop : analyses.loops) {
            double iterations = iterations(loop);
            loop.blocks().forEach(block -> runs.merge(block, iterations, (outer, own) -> outer * own));
        }
        return analyses.dominators.order().stream()
                .mapToDouble(block -> of(block) * runs.getOrDefault(block, 1.0))
                .sum();
    }

    /** At least 1. A loop that is not stopped from within counts as 1. */
    public double iterations(Loop loop) {
        if ((isBuiltIn(loop) && !repeatsUsersLoop(loop)) || returnsToHost(loop)) {
            return 1;
        }
        Set<Node> tested = testedBy(loop);
        double fewest = Double.POSITIVE_INFINITY;
        for (Node phi : loop.header().phis()) {
            if (phi.type().isIntegral() && tested.contains(phi)) {
                fewest = Math.min(fewest, iterations(phi, loop));
            }
        }
        return Math.max(1, fewest);
    }

    /** The loops of the built-in algorithms always end, and are tuned to the last register. */
    private static boolean isBuiltIn(Loop loop) {
        List<Position> tests = exitTests(loop).stream().map(Node::position).toList();
        return !tests.isEmpty() && tests.stream().allMatch(at -> at != null && isBuiltIn(at));
    }

    private static boolean isBuiltIn(Position at) {
        return at.className().startsWith("io.dotcompute.algorithms.");
    }

    /** A mapper's loop that is too short to poll may still take hours over all elements. */
    private boolean repeatsUsersLoop(Loop loop) {
        return analyses.loops.stream()
                .filter(inner -> loop.contains(inner.header()))
                .flatMap(inner -> exitTests(inner).stream())
                .map(Node::position)
                .anyMatch(at -> at != null && !isBuiltIn(at));
    }

    /** Whether every iteration passes a grid barrier, where the host decides whether to go on. */
    private boolean returnsToHost(Loop loop) {
        return loop.blocks().stream()
                .filter(block -> block.has(node -> node.is(Op.GRID_BARRIER)))
                .anyMatch(block ->
                        loop.latches().stream().allMatch(latch -> analyses.dominators.dominates(block, latch)));
    }

    private static List<Node> exitTests(Loop loop) {
        return loop.blocks().stream()
                .filter(block -> !block.successors().stream().allMatch(loop::contains))
                .map(Block::exit)
                .toList();
    }

    /** Asking for other values' ranges would tie the cached result to inputs that do not matter. */
    private static Set<Node> testedBy(Loop loop) {
        return Traversals.reachable(
                exitTests(loop), node -> node.op().kind() == Op.Kind.READ ? List.of() : node.inputs(), loop::defines);
    }

    /** How often a variable that moves one way, without wrapping, can take another step. */
    private double iterations(Node phi, Loop loop) {
        List<Node> updates =
                loop.latches().stream().map(phi::incoming).distinct().toList();
        Node update = updates.get(0);
        if (updates.size() > 1 || update.inputs().size() != 2 || update.input(0) != phi) {
            return Double.POSITIVE_INFINITY;
        }
        return switch (update.op()) {
            case ADD, SUB -> steps(update, loop);
            case MUL, SHL, DIV, SHR, USHR ->
                scalesOneWay(update, loop) ? phi.type().bits() : Double.POSITIVE_INFINITY;
            default -> Double.POSITIVE_INFINITY;
        };
    }

    private double steps(Node update, Loop loop) {
        Range values = atLatches(update.input(0), loop);
        Range step = atLatches(update.input(1), loop);
        if (values.isEmpty() || step.isEmpty()) {
            return 1;
        }
        if (step.contains(0) || RangeArithmetic.unwrapped(update.op(), update.type(), values, step) == null) {
            return Double.POSITIVE_INFINITY;
        }
        double distance = (double) values.high() - values.low();
        CountedLoop counted = CountedLoop.of(loop);
        if (counted != null && counted.update() == update && step.low() > 0) {
            Node first = counted.initial(counted.counter());
            Block entry = loop.entries().get(0);
            distance = Math.min(
                    distance,
                    counted.rises()
                            ? distance(first, counted.bound(), entry)
                            : distance(counted.bound(), first, entry));
        }
        return distance / Math.min(Math.abs((double) step.low()), Math.abs((double) step.high())) + 1;
    }

    private boolean scalesOneWay(Node update, Loop loop) {
        Range values = atLatches(update.input(0), loop);
        Range by = atLatches(update.input(1), loop);
        boolean shifts = !update.is(Op.MUL) && !update.is(Op.DIV);
        if (!values.isWithin(1, Long.MAX_VALUE)
                || !(shifts ? by.isWithin(1, Integer.SIZE - 1) : by.isWithin(2, Integer.MAX_VALUE))) {
            return false;
        }
        long factor = shifts ? 1L << by.high() : Math.max(1, by.high());
        return !(update.is(Op.MUL) || update.is(Op.SHL))
                || values.isWithin(1, update.type().max() / factor);
    }

    private Range atLatches(Node value, Loop loop) {
        return loop.latches().stream().map(latch -> ranges.of(value, latch)).reduce(Range.EMPTY, Range::union);
    }

    /** A bound on {@code to - from}, if that is positive. Shared terms cancel, as in {@code x - r} to {@code x + r}. */
    private double distance(Node from, Node to, Block where) {
        if (to.is(Op.MIN)) {
            return Math.min(distance(from, to.input(0), where), distance(from, to.input(1), where));
        }
        if (from.is(Op.MAX)) {
            return Math.min(distance(from.input(0), to, where), distance(from.input(1), to, where));
        }
        if (from.type() != to.type()) {
            return Double.POSITIVE_INFINITY;
        }
        Map<Node, Double> terms = new HashMap<>();
        addTerms(to, 1, MAX_TERM_DEPTH, terms);
        addTerms(from, -1, MAX_TERM_DEPTH, terms);
        terms.values().removeIf(factor -> factor == 0);
        double low = 0;
        double high = 0;
        for (Map.Entry<Node, Double> term : terms.entrySet()) {
            Range range = ranges.of(term.getKey(), where);
            low += Math.min(term.getValue() * range.low(), term.getValue() * range.high());
            high += Math.max(term.getValue() * range.low(), term.getValue() * range.high());
        }
        // If either side has wrapped, a negative difference stands for a large positive one.
        return low >= 0 ? high : Double.POSITIVE_INFINITY;
    }

    private static void addTerms(Node value, double factor, int depth, Map<Node, Double> terms) {
        if (depth > 0 && (value.is(Op.ADD) || value.is(Op.SUB))) {
            addTerms(value.input(0), factor, depth - 1, terms);
            addTerms(value.input(1), value.is(Op.ADD) ? factor : -factor, depth - 1, terms);
        } else if (depth > 0 && value.is(Op.MUL) && value.input(1).isConstant()) {
            addTerms(value.input(0), factor * value.input(1).bits(), depth - 1, terms);
        } else {
            terms.merge(value, factor, Double::sum);
        }
    }
}
