package io.dotcompute.translate.internal.ir;

import io.dotcompute.kernel.internal.AtomicUpdate;
import io.dotcompute.kernel.internal.ElementType;
import java.util.Locale;

/**
 * How {@link Op#ACCUMULATE} changes an element: it converts it to the operand's type, combines the two, and casts the
 * result back, as Java's compound assignment does. Values are raw bits.
 */
public record Accumulation(AtomicUpdate update, ElementType element, Type operand) {

    /** Whether the element has the operand's type, so that nothing is converted. */
    public boolean isUniform() {
        return element.bytes() >= Integer.BYTES && Type.of(element) == operand;
    }

    /** Whether operands may be combined first. They may not in {@code ints[0] += 0.5}, which truncates at each step, nor in an array of halves, which rounds. */
    public boolean isAssociative() {
        return (operand == Type.of(element) && !element.isSmallFloat())
                || (element == ElementType.FLOAT && operand == Type.DOUBLE);
    }

    /** The update that combines two operands. */
    public Accumulation ofOperands() {
        return new Accumulation(
                update,
                switch (operand) {
                    case LONG -> ElementType.LONG;
                    case FLOAT -> ElementType.FLOAT;
                    case DOUBLE -> ElementType.DOUBLE;
                    default -> ElementType.INT;
                },
                operand);
    }

    /** The operand that changes no element. */
    public long identity() {
        if (operand.isFloating()) {
            double value = switch (update) {
                case MIN -> Double.POSITIVE_INFINITY;
                case MAX -> Double.NEGATIVE_INFINITY;
                default -> -0.0;
            };
            return operand == Type.FLOAT ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
        }
        return switch (update) {
            case MIN -> operand.max();
            case MAX -> operand.min();
            case AND -> -1;
            default -> 0;
        };
    }

    /** The element's new value. */
    public long apply(long old, long value) {
        Type type = Type.of(element);
        long result = cast(combine(cast(old, type, operand), value), operand, type);
        return switch (element) {
            case BOOLEAN -> result & 1;
            case BYTE -> (byte) result;
            case CHAR -> (char) result;
            case SHORT -> (short) result;
            default -> result;
        };
    }

    /** Combines two operands. */
    public long combine(long left, long right) {
        return switch (operand) {
            case FLOAT -> Float.floatToRawIntBits(update.apply(asFloat(left), asFloat(right)));
            case DOUBLE ->
                Double.doubleToRawLongBits(update.apply(Double.longBitsToDouble(left), Double.longBitsToDouble(right)));
            case LONG -> update.apply(left, right);
            default -> update.apply((int) left, (int) right);
        };
    }

    private static float asFloat(long bits) {
        return Float.intBitsToFloat((int) bits);
    }

    private static long cast(long bits, Type from, Type to) {
        return from == to ? bits : Folding.convert(bits, from, to);
    }

    @Override
    public String toString() {
        return update.name().toLowerCase(Locale.ROOT);
    }
}
