package io.dotcompute.translate.internal.analysis;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.LaunchPlan.Span;
import io.dotcompute.translate.internal.Writes;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Traversals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Proves that a launch writes every element of a range. The range can then be copied back as a whole, and if it is all
 * of the array, the old contents need not be sent.
 */
final class FullOverwriteAnalysis {
    private static final long MAX_TERM = 1L << 40;

    /** A constant plus multiples of ids and loop counters. */
    private record LinearExpression(long constant, Map<Node, Long> terms) {
        LinearExpression plus(LinearExpression other, long times) {
            Map<Node, Long> sum = new HashMap<>(terms);
            other.terms.forEach(
                    (variable, factor) -> sum.merge(variable, Math.multiplyExact(factor, times), Math::addExact));
            sum.values().removeIf(factor -> factor == 0);
            return new LinearExpression(Math.addExact(constant, Math.multiplyExact(other.constant, times)), sum);
        }
    }

    /** A variable that takes {@code count} values, {@code weight} apart. */
    private record Digit(long weight, long count) {}

    private static final Span NOTHING = new Span(0, 0);
    private static final LinearExpression ZERO = new LinearExpression(0, Map.of());

    private final GraphAnalyses analyses;
    private final RangeAnalysis ranges;
    private final Map<Node, Long> counts = new HashMap<>();
    private final Map<Node, Optional<LinearExpression>> expressions = new HashMap<>();

    private FullOverwriteAnalysis(GraphAnalyses analyses, RangeAnalysis ranges) {
        this.analyses = analyses;
        this.ranges = ranges;
    }

    /** How many elements, starting at index 0, these stores together are certain to write. */
    static long of(List<Node> stores, GraphAnalyses analyses, RangeAnalysis ranges) {
        try {
            Span sure = new FullOverwriteAnalysis(analyses, ranges).surelyWritten(stores);
            return sure.from() == 0 ? sure.to() : 0;
        } catch (ArithmeticException pastAnyArray) {
            return 0;
        }
    }

    static Writes writes(Memory memory, GraphAnalyses analyses, RangeAnalysis ranges) {
        List<Node> stores = analyses.globalAccesses().stream()
                .filter(access -> access.op().writes() && access.accesses(memory))
                .toList();
        try {
            return stores.isEmpty() ? Writes.NONE : new FullOverwriteAnalysis(analyses, ranges).writes(stores);
        } catch (ArithmeticException pastAnyArray) {
            return Writes.any(Long.MAX_VALUE);
        }
    }

    private Writes writes(List<Node> stores) {
        Writes all = Writes.NONE;
        for (Node store : stores) {
            int lanes = store.op().isVectorAccess() ? 4 : 1;
            Range indices = ranges.of(store.input(1), store.block()).clip(0, Long.MAX_VALUE / 2);
            LinearExpression index = lanes == 1 ? expressionOf(store.input(1)).orElse(ZERO) : ZERO;
            long step = Math.max(1, index.terms.values().stream().map(Math::abs).reduce(0L, Range::gcd));
            if (!indices.isEmpty()) {
                long first = indices.low() + Math.floorMod(index.constant - indices.low(), step);
                all = all.and(new Writes(first, indices.high() + lanes, step, 0, 0));
            }
        }
        Span sure = surelyWritten(
                stores.stream().filter(store -> store.input(0).isLeaf()).toList());
        return new Writes(all.from(), all.to(), all.step(), sure.from(), sure.to());
    }

    private Span surelyWritten(List<Node> stores) {
        Map<LinearExpression, Set<Block>> places = new LinkedHashMap<>();
        for (Node store : stores) {
            expressionOf(store.input(1)).ifPresent(expression -> {
                for (int lane = 0; lane < (store.is(Op.STORE_VECTOR) ? 4 : 1); lane++) {
                    places.computeIfAbsent(
                                    expression.plus(new LinearExpression(lane, Map.of()), 1), unused -> new HashSet<>())
                            .add(store.block());
                }
            });
        }
        Map<Map<Node, Long>, TreeSet<Long>> constants = new HashMap<>();
        places.forEach((expression, blocks) -> {
            if (alwaysRuns(blocks, expression.terms.keySet())) {
                constants
                        .computeIfAbsent(expression.terms, unused -> new TreeSet<>())
                        .add(expression.constant);
            }
        });
        return constants.entrySet().stream()
                .map(entry -> contiguous(entry.getKey(), entry.getValue()))
                .max(Comparator.comparingLong(span -> span.to() - span.from()))
                .orElse(NOTHING);
    }

    /** The consecutive indices that the expressions cover, or nothing if they leave a gap. */
    private Span contiguous(Map<Node, Long> terms, NavigableSet<Long> constants) {
        List<Digit> digits = new ArrayList<>();
        long start = constants.first();
        long spacing = constants.size() == 1 ? 1 : requireNonNull(constants.higher(start)) - start;
        if (!LongStream.range(0, constants.size()).allMatch(i -> constants.contains(constants.first() + i * spacing))) {
            return NOTHING;
        }
        digits.add(new Digit(spacing, constants.size()));
        for (Map.Entry<Node, Long> term : terms.entrySet()) {
            long count = requireNonNull(counts.get(term.getKey()));
            start = Math.addExact(start, Math.min(0, Math.multiplyExact(term.getValue(), count - 1)));
            digits.add(new Digit(Math.abs(term.getValue()), count));
        }
        digits.removeIf(digit -> digit.count == 1);
        digits.sort(Comparator.comparingLong(Digit::weight));
        long filled = 1;
        for (Digit digit : digits) {
            if (digit.weight != filled) {
                return NOTHING;
            }
            filled = Math.multiplyExact(filled, digit.count);
        }
        return start < 0 ? NOTHING : new Span(start, Math.addExact(start, filled));
    }

    /** Whether each item that does not fault passes one of the blocks, for every value of these variables. */
    private boolean alwaysRuns(Set<Block> blocks, Set<Node> variables) {
        Set<Block> passed = blocks;
        for (int i = analyses.loops.size() - 1; i >= 0; i--) {
            Loop loop = analyses.loops.get(i);
            if (loop.header().phis().stream().anyMatch(variables::contains)) {
                boolean leavesEarly = loop.exits().stream()
                        .filter(exit -> !loop.header().successors().contains(exit))
                        .anyMatch(exit -> mayReturn(exit, Set.of()));
                if (leavesEarly
                        || !passed.stream().allMatch(loop::contains)
                        || !Collections.disjoint(avoiding(loop.header(), passed, loop::contains), loop.latches())) {
                    return false;
                }
                passed = Set.of(loop.header());
            }
        }
        return !mayReturn(analyses.graph.entry(), passed);
    }

    private boolean mayReturn(Block from, Set<Block> avoided) {
        return avoiding(from, avoided, block -> true).stream()
                .anyMatch(block -> block.exit().is(Op.RETURN));
    }

    private Set<Block> avoiding(Block from, Set<Block> avoided, Predicate<Block> allowed) {
        return Traversals.reachable(
                List.of(from),
                Block::successors,
                block -> allowed.test(block) && !avoided.contains(block) && ranges.mayReach(block));
    }

    private Optional<LinearExpression> expressionOf(Node node) {
        Optional<LinearExpression> expression = expressions.get(node);
        if (expression == null) {
            expression = compute(node);
            expressions.put(node, expression);
        }
        return expression;
    }

    private Optional<LinearExpression> compute(Node node) {
        Range range = rangeOf(node);
        if (range.isExact()) {
            return Optional.of(new LinearExpression(range.low(), Map.of()));
        }
        if (!range.isWithin(-MAX_TERM, MAX_TERM) || range.contains(node.type().min())) {
            return Optional.empty();
        }
        return switch (node.op()) {
            case ITEM ->
                node.detail(ItemQuery.class).concernsGroups()
                        ? Optional.empty()
                        : variable(node, 0, 1, range.high() + 1);
            case PHI -> counter(node);
            case CONVERT -> node.input(0).type().isIntegral() ? expressionOf(node.input(0)) : Optional.empty();
            case ADD, SUB, MUL, SHL ->
                expressionOf(node.input(0))
                        .flatMap(a -> expressionOf(node.input(1)).map(b -> combine(node, a, b)));
            default -> Optional.empty();
        };
    }

    private static @Nullable LinearExpression combine(Node node, LinearExpression a, LinearExpression b) {
        return switch (node.op()) {
            case ADD -> a.plus(b, 1);
            case SUB -> a.plus(b, -1);
            case MUL ->
                b.terms.isEmpty() ? ZERO.plus(a, b.constant) : a.terms.isEmpty() ? ZERO.plus(b, a.constant) : null;
            default -> b.terms.isEmpty() && b.constant >= 0 && b.constant < 31 ? ZERO.plus(a, 1L << b.constant) : null;
        };
    }

    private Optional<LinearExpression> counter(Node phi) {
        CountedLoop counted = analyses.loopAt(phi.block()).map(CountedLoop::of).orElse(null);
        if (counted == null
                || counted.counter() != phi
                || !phi.block().exit().input(0).is(Op.COMPARE)) {
            return Optional.empty();
        }
        Range first = rangeOf(counted.initial(phi));
        Range bound = rangeOf(counted.bound());
        Range step = rangeOf(counted.step());
        if (!Stream.of(first, bound, step).allMatch(range -> range.isExact() && range.isWithin(-MAX_TERM, MAX_TERM))
                || step.low() <= 0) {
            return Optional.empty();
        }
        long iterations = counted.iterations(first.low(), bound.low(), step.low());
        return iterations == 0
                ? Optional.empty()
                : variable(phi, first.low(), counted.rises() ? step.low() : -step.low(), iterations);
    }

    private Optional<LinearExpression> variable(Node node, long first, long step, long count) {
        counts.put(node, count);
        return Optional.of(new LinearExpression(first, Map.of(node, step)));
    }

    private Range rangeOf(Node node) {
        return ranges.of(node, node.isLeaf() ? analyses.graph.entry() : node.block());
    }
}
