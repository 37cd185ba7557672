package io.dotcompute.translate.internal.analysis;

import io.dotcompute.translate.internal.ir.Folding;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import java.util.Set;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The range of an operation's result, given those of its operands. */
public final class RangeArithmetic {
    private static final Set<Op> BOUNDING = Set.of(Op.ADD, Op.SUB, Op.MUL, Op.AND, Op.REM, Op.USHR, Op.MIN, Op.MAX);

    private RangeArithmetic() {}

    static Range apply(Op op, Type type, Range a, Range b) {
        if (a.isEmpty() || b.isEmpty()) {
            return Range.EMPTY;
        }
        if (a.isExact() && b.isExact()) {
            long value = Folding.evaluate(op, type, a.low(), b.low());
            return Range.exactly(type == Type.LONG ? value : (int) value);
        }
        Range all = Range.all(type);
        Range shift = b.isWithin(0, type.bits() - 1L) ? b : Range.of(0, type.bits() - 1L);
        Range result = switch (op) {
            case ADD, SUB, MUL -> unwrapped(op, type, a, b);
            case SHL ->
                shift.high() > 62
                        ? null
                        : unwrapped(
                                Op.MUL, type, a, Range.of(1L << shift.low(), 1L << shift.high(), 1L << shift.low()));
            case SHR -> corners(a, shift, (value, by) -> value >> by);
            case USHR ->
                a.low() >= 0
                        ? corners(a, shift, (value, by) -> value >> by)
                        : shift.low() > 0 ? Range.of(0, type.max() >> (shift.low() - 1)) : all;
            // Dividing by zero ends the item, except in a loop with deferred checks, where it gives 0 until the checked
            // loop runs.
            case DIV ->
                b.low() < 0
                        ? all
                        : corners(a, b, (value, by) -> by == 0 ? value : value / by)
                                .union(b.low() == 0 ? Range.exactly(0) : Range.EMPTY);
            case REM ->
                b.low() < 0
                        ? all
                        : Range.of(
                                Math.max(Math.min(a.low(), 0), -largestRemainder(b)),
                                Math.min(Math.max(a.high(), 0), largestRemainder(b)),
                                Range.gcd(a.stride(), b.stride()));
            case FLOOR_MOD -> b.low() < 0 ? all : Range.of(0, largestRemainder(b));
            case AND -> and(a, b, all);
            case OR, XOR ->
                a.low() < 0 || b.low() < 0
                        ? all
                        : Range.of(
                                0,
                                (Long.highestOneBit(a.high() | b.high()) << 1) - 1,
                                Long.lowestOneBit(a.stride() | b.stride()));
            case MIN ->
                Range.of(Math.min(a.low(), b.low()), Math.min(a.high(), b.high()), Range.gcd(a.stride(), b.stride()));
            case MAX ->
                Range.of(Math.max(a.low(), b.low()), Math.max(a.high(), b.high()), Range.gcd(a.stride(), b.stride()));
            default -> all;
        };
        return result == null ? all : result;
    }

    /** What its own few operations say of an integer, in a graph that is still being built. */
    public static Range of(Node value, int depth) {
        if (value.isConstant()) {
            return Range.exactly(value.bits());
        }
        if (depth > 0 && value.widens()) {
            return of(value.input(0), depth - 1);
        }
        return depth > 0 && BOUNDING.contains(value.op())
                ? apply(value.op(), value.type(), of(value.input(0), depth - 1), of(value.input(1), depth - 1))
                : Range.all(value.type());
    }

    /** The range of a sum, difference or product, or null if it may wrap. */
    static @Nullable Range unwrapped(Op op, Type type, Range a, Range b) {
        if (a.isEmpty() || b.isEmpty()) {
            return Range.EMPTY;
        }
        Range bounds = corners(a, b, (x, y) -> saturated(op, x, y));
        // The smallest and largest long are treated as overflow, since the arithmetic saturates there.
        if (!bounds.isWithin(type.min(), type.max())
                || bounds.contains(Long.MIN_VALUE)
                || bounds.contains(Long.MAX_VALUE)) {
            return null;
        }
        long stride = op == Op.MUL ? saturated(op, a.stride(), b.stride()) : Range.gcd(a.stride(), b.stride());
        return Range.of(bounds.low(), bounds.high(), stride == Long.MAX_VALUE ? 1 : stride);
    }

    /** Whether the relation holds, as a range of 0 and 1. */
    static Range compare(Relation relation, Range a, Range b) {
        if (a.isEmpty() || b.isEmpty()) {
            return Range.EMPTY;
        }
        return Range.of(
                satisfying(a, relation.negated(), b).isEmpty() ? 1 : 0,
                satisfying(a, relation, b).isEmpty() ? 0 : 1);
    }

    /** The part of a range that can stand in this relation to some value of another. */
    static Range satisfying(Range range, Relation relation, Range other) {
        if (other.isEmpty()) {
            return Range.EMPTY;
        }
        return switch (relation) {
            case EQ -> range.clip(other.low(), other.high());
            case NE -> other.isExact() ? range.without(other.low()) : range;
            case LE -> range.clip(Long.MIN_VALUE, other.high());
            case LT -> range.clip(Long.MIN_VALUE, other.high()).without(other.high());
            case GE -> range.clip(other.low(), Long.MAX_VALUE);
            case GT -> range.clip(other.low(), Long.MAX_VALUE).without(other.low());
        };
    }

    static long saturated(Op op, long x, long y) {
        long value = Folding.evaluate(op, Type.LONG, x, y);
        boolean overflows = op == Op.MUL
                ? Math.multiplyHigh(x, y) != value >> 63
                : ((x ^ value) & (op == Op.ADD ? y ^ value : x ^ y)) < 0;
        boolean negative = op == Op.MUL ? (x ^ y) < 0 : x < 0;
        return !overflows ? value : negative ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    private static long largestRemainder(Range divisor) {
        return Math.max(divisor.high() - 1, 0);
    }

    private static Range and(Range a, Range b, Range all) {
        long stride = Math.max(Long.lowestOneBit(a.stride()), Long.lowestOneBit(b.stride()));
        if (a.low() < 0 && b.low() < 0) {
            return all;
        }
        long high = Math.min(a.low() < 0 ? Long.MAX_VALUE : a.high(), b.low() < 0 ? Long.MAX_VALUE : b.high());
        return Range.of(0, high - high % stride, stride);
    }

    private static Range corners(Range a, Range b, LongBinaryOperator f) {
        long p = f.applyAsLong(a.low(), b.low());
        long q = f.applyAsLong(a.low(), b.high());
        long r = f.applyAsLong(a.high(), b.low());
        long s = f.applyAsLong(a.high(), b.high());
        return Range.of(Math.min(Math.min(p, q), Math.min(r, s)), Math.max(Math.max(p, q), Math.max(r, s)));
    }
}
