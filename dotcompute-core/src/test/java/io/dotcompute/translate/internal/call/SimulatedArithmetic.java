package io.dotcompute.translate.internal.call;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.RawBits;
import io.dotcompute.translate.internal.ir.Builtin;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Proof;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import java.math.BigInteger;

/** The pure operations, on raw bits. It shares no code with the compiler's own folding. */
final class SimulatedArithmetic {
    private SimulatedArithmetic() {}

    static long evaluate(Node node, long a, long b, long c) {
        Type from = node.input(0).type();
        return switch (node.op()) {
            case SELECT -> a != 0 ? b : c;
            case NOT -> 1 - a;
            case REINTERPRET -> a;
            case NARROW -> RawBits.of(RawBits.box(node.detail(ElementType.class), a));
            case CONVERT -> convert(a, from, node.type());
            case COMPARE -> holds(node.detail(Relation.class), from, a, b) ? 1 : 0;
            case CALL ->
                from.isFloating()
                        ? call(node.detail(Builtin.class), from, a, b, c)
                        : callOnIntegers(node.detail(Builtin.class), from, a, b);
            default ->
                from.isFloating() ? bits(real(node.op(), real(a, from), real(b, from)), from) : integer(node, a, b);
        };
    }

    private static long integer(Node node, long a, long b) {
        Simulator.require(
                node.proof() == Proof.NONE || proofHolds(node, a, b),
                () -> "A false proof of " + node.op() + " for " + a + " and " + b + " at " + node.position());
        boolean wide = node.type() == Type.LONG;
        return switch (node.op()) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV -> b == 0 ? 0 : a / b;
            case REM -> b == 0 ? 0 : a % b;
            case FLOOR_MOD -> b == 0 ? 0 : Math.floorMod(a, b);
            case NEG -> -a;
            case ABS -> Math.abs(a);
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case SHL -> wide ? a << b : (int) a << b;
            case SHR -> wide ? a >> b : (int) a >> b;
            case USHR -> wide ? a >>> b : (int) a >>> b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case CLAMP -> Long.compareUnsigned(a, b) < 0 ? a : b;
            default -> throw new AssertionError(node.op() + " is not simulated");
        };
    }

    private static boolean proofHolds(Node node, long a, long b) {
        BigInteger left = BigInteger.valueOf(a);
        BigInteger right = BigInteger.valueOf(b);
        return switch (node.op()) {
            case ADD -> left.add(right).bitLength() < node.type().bits();
            case SUB -> left.subtract(right).bitLength() < node.type().bits();
            case MUL -> left.multiply(right).bitLength() < node.type().bits();
            default -> b > 0;
        };
    }

    /** Rounding one of these to double and then to float gives the float result. */
    private static double real(Op op, double a, double b) {
        return switch (op) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV -> a / b;
            case REM -> a % b;
            case NEG -> -a;
            case ABS -> Math.abs(a);
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            default -> throw new AssertionError(op + " is not simulated");
        };
    }

    private static long call(Builtin builtin, Type type, long a, long b, long c) {
        double x = real(a, type);
        double result = switch (builtin) {
            case SQRT -> Math.sqrt(x);
            case FLOOR -> Math.floor(x);
            case CEIL -> Math.ceil(x);
            case RINT -> Math.rint(x);
            case REMAINDER -> Math.IEEEremainder(x, real(b, type));
            case FMA ->
                type == Type.FLOAT
                        ? Math.fma((float) x, (float) real(b, type), (float) real(c, type))
                        : Math.fma(x, real(b, type), real(c, type));
            default -> throw new AssertionError(builtin + " is not simulated");
        };
        return bits(result, type);
    }

    private static long callOnIntegers(Builtin builtin, Type type, long a, long b) {
        boolean wide = type == Type.LONG;
        return switch (builtin) {
            case BIT_COUNT -> wide ? Long.bitCount(a) : Integer.bitCount((int) a);
            case LEADING_ZEROS -> wide ? Long.numberOfLeadingZeros(a) : Integer.numberOfLeadingZeros((int) a);
            case TRAILING_ZEROS -> wide ? Long.numberOfTrailingZeros(a) : Integer.numberOfTrailingZeros((int) a);
            case MULTIPLY_HIGH -> Math.multiplyHigh(a, b);
            default -> throw new AssertionError(builtin + " is not simulated");
        };
    }

    private static boolean holds(Relation relation, Type type, long a, long b) {
        if (!type.isFloating()) {
            return relation.holds(a, b);
        }
        double x = real(a, type);
        double y = real(b, type);
        return (Double.isNaN(x) || Double.isNaN(y))
                ? relation == Relation.NE
                : relation.holds(x < y ? -1 : x > y ? 1 : 0, 0);
    }

    private static long convert(long value, Type from, Type to) {
        if (from.isFloating()) {
            double real = real(value, from);
            return to.isFloating() ? bits(real, to) : to == Type.LONG ? (long) real : (int) real;
        }
        return to == Type.FLOAT
                ? Float.floatToRawIntBits((float) value)
                : to == Type.DOUBLE ? bits((double) value, to) : value;
    }

    private static double real(long bits, Type type) {
        return type == Type.FLOAT ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    private static long bits(double value, Type type) {
        return type == Type.FLOAT ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
    }
}
