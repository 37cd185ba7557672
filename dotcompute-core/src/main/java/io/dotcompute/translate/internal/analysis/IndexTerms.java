package io.dotcompute.translate.internal.analysis;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the index of an access as a constant plus multiples of variables. The sum equals the index modulo
 * 2<sup>32</sup>, so it also holds if the arithmetic wraps. Whatever is not linear becomes a variable.
 */
final class IndexTerms {

    /** The keys of the weights are nodes, or variables that this class introduces. */
    record Sum(int constant, Map<Object, Integer> weights) {
        static Sum of(long constant) {
            return new Sum((int) constant, Map.of());
        }

        Sum plus(Sum other, int times) {
            Map<Object, Integer> all = new HashMap<>(weights);
            other.weights.forEach((variable, weight) -> all.merge(variable, weight * times, Integer::sum));
            all.values().removeIf(weight -> weight == 0);
            return new Sum(constant + other.constant * times, all);
        }
    }

    private record Iteration(Node counter) {}

    private record Quotient(Node id, long divisor) {}

    private final GraphAnalyses analyses;
    private final RangeAnalysis ranges;
    private final Node access;
    private final Map<Node, Sum> sums = new HashMap<>();
    private final Map<Object, Range> variables = new HashMap<>();

    IndexTerms(GraphAnalyses analyses, RangeAnalysis ranges, Node access) {
        this.analyses = analyses;
        this.ranges = ranges;
        this.access = access;
    }

    Sum index() {
        return sumOf(access.input(1));
    }

    /** The values that a variable of the sum has at the access. */
    Range rangeOf(Object variable) {
        return requireNonNull(variables.get(variable));
    }

    private Sum sumOf(Node node) {
        Sum sum = sums.get(node);
        if (sum == null) {
            Range range = ranges.of(node, access.block());
            Sum linear = node.is(Op.ITEM) && node.detail(ItemQuery.class).kind().isId()
                    ? null
                    : range.isExact() ? Sum.of(range.low()) : linear(node);
            sum = linear != null ? linear : variable(node, withinChecks(node, range));
            sums.put(node, sum);
        }
        return sum;
    }

    private @Nullable Sum linear(Node node) {
        return switch (node.op()) {
            case CONVERT -> node.input(0).type().isIntegral() ? sumOf(node.input(0)) : null;
            case ADD -> sumOf(node.input(0)).plus(sumOf(node.input(1)), 1);
            case SUB -> sumOf(node.input(0)).plus(sumOf(node.input(1)), -1);
            case NEG -> Sum.of(0).plus(sumOf(node.input(0)), -1);
            case MUL -> product(sumOf(node.input(0)), sumOf(node.input(1)));
            case SHL -> {
                Range by = ranges.of(node.input(1), access.block());
                yield by.isExact() && by.isWithin(0, 31) ? product(sumOf(node.input(0)), Sum.of(1L << by.low())) : null;
            }
            case DIV, REM -> partOfId(node);
            case PHI -> counter(node);
            default -> null;
        };
    }

    private static @Nullable Sum product(Sum a, Sum b) {
        return b.weights.isEmpty()
                ? Sum.of(0).plus(a, b.constant)
                : a.weights.isEmpty() ? Sum.of(0).plus(b, a.constant) : null;
    }

    /** So that {@code i / width * width + i % width} is {@code i}. */
    private @Nullable Sum partOfId(Node division) {
        Node id = division.input(0);
        Range divisor = ranges.of(division.input(1), access.block());
        if (!id.is(Op.ITEM) || !divisor.isExact() || divisor.low() <= 0) {
            return null;
        }
        Sum quotient = variable(
                new Quotient(id, divisor.low()),
                RangeArithmetic.apply(Op.DIV, Type.INT, ranges.of(id, access.block()), divisor));
        return division.is(Op.DIV) ? quotient : sumOf(id).plus(quotient, (int) -divisor.low());
    }

    /** A loop's variable is its first value plus a multiple of its step. */
    private @Nullable Sum counter(Node phi) {
        Loop loop = analyses.loopAt(phi.block()).orElse(null);
        Node update = loop == null || loop.entries().size() != 1 ? null : CountedLoop.updateOf(phi, loop);
        if (loop == null || update == null || !ranges.proves(update)) {
            return null;
        }
        Node first = phi.incoming(loop.entries().get(0));
        Range step = ranges.of(update.input(1), access.block());
        Range start = ranges.of(first, access.block());
        Range now = ranges.of(phi, access.block());
        if (!step.isExact() || step.low() <= 0 || !Stream.of(step, start, now).allMatch(IndexTerms::fitsInt)) {
            return null;
        }
        boolean rises = update.is(Op.ADD);
        long distance = rises ? now.high() - start.low() : start.high() - now.low();
        CountedLoop counted = CountedLoop.of(loop);
        if (counted != null
                && counted.counter() == phi
                && loop.contains(access.block())
                && access.block() != loop.header()) {
            distance = Math.min(distance, distanceTo(counted.bound(), counted));
        }
        return sumOf(first).plus(variable(new Iteration(phi), Range.of(0, Math.max(distance, 0) / step.low())), (int)
                (rises ? step.low() : -step.low()));
    }

    /** How far the counter gets from its first value, if the bound lies at a fixed distance from that. */
    private long distanceTo(Node bound, CountedLoop counted) {
        if (bound.is(counted.rises() ? Op.MIN : Op.MAX)) {
            return Math.min(distanceTo(bound.input(0), counted), distanceTo(bound.input(1), counted));
        }
        Sum gap = sumOf(bound).plus(sumOf(counted.initial(counted.counter())), -1);
        return gap.weights.isEmpty() && fitsInt(ranges.of(bound, access.block()))
                ? Integer.toUnsignedLong(counted.rises() ? gap.constant : -gap.constant)
                        - (counted.includesBound() ? 0 : 1)
                : Long.MAX_VALUE;
    }

    private static boolean fitsInt(Range range) {
        return range.isWithin(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    /** An item only gets to the access if its checks have passed, which keeps {@code rows[i][key]} in its row. */
    private Range withinChecks(Node value, Range range) {
        Range valid = range;
        for (Node node : access.block().nodes()) {
            if (node == access) {
                break;
            }
            if (node.is(Op.CHECK_INDEX) && node.input(0) == value) {
                valid = valid.clip(
                        0, Math.max(ranges.of(node.input(1), access.block()).high(), 1) - 1);
            }
        }
        return valid.isEmpty() ? range : valid;
    }

    private Sum variable(Object variable, Range range) {
        variables.put(variable, range);
        return new Sum(0, Map.of(variable, 1));
    }
}
