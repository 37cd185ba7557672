package io.dotcompute.translate.internal.analysis;

import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import java.util.function.Function;

/** Bounds the difference of two integers that share a term, as {@code start + i} and {@code min(n, i + 1)} do. */
final class Differences {
    static final long UNKNOWN = Long.MIN_VALUE;

    private static final int MAX_DEPTH = 4;

    /** So that a few bounds can be added without overflow. */
    private static final long LARGEST = 1L << 58;

    private Differences() {}

    /** A lower bound on {@code left - right}, or {@link #UNKNOWN}. */
    static long least(Node left, Node right, Function<Node, Range> ranges) {
        return least(left, right, ranges, MAX_DEPTH);
    }

    private static long least(Node wideLeft, Node wideRight, Function<Node, Range> ranges, int depth) {
        Node left = wideLeft.unwidened();
        Node right = wideRight.unwidened();
        if (left == right) {
            return 0;
        }
        long best = UNKNOWN;
        for (int side = 0; side < 2 && depth > 0; side++) {
            if (right.is(Op.MIN)) {
                best = Math.max(best, least(left, right.input(side), ranges, depth - 1));
            } else if (right.is(Op.ADD) && right.input(1 - side).isConstant()) {
                long rest = least(left, right.input(side), ranges, depth - 1);
                best = Math.max(best, plus(rest, right, 1 - side, -1, ranges));
            }
            if (left.is(Op.ADD)) {
                long rest = least(left.input(side), right, ranges, depth - 1);
                best = Math.max(best, plus(rest, left, 1 - side, 1, ranges));
            }
        }
        return best;
    }

    /** Adds or subtracts the least value of a sum's other term. The sum must not wrap. */
    private static long plus(long rest, Node sum, int side, int sign, Function<Node, Range> ranges) {
        if (rest == UNKNOWN) {
            return UNKNOWN;
        }
        Range term = ranges.apply(sum.input(side));
        return !term.isEmpty()
                        && term.isWithin(-LARGEST, LARGEST)
                        && RangeArithmetic.unwrapped(Op.ADD, sum.type(), term, ranges.apply(sum.input(1 - side)))
                                != null
                ? rest + sign * term.low()
                : UNKNOWN;
    }
}
