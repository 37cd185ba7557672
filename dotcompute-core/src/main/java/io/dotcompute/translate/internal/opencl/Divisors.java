package io.dotcompute.translate.internal.opencl;

import io.dotcompute.translate.internal.ir.Folding;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Proof;
import io.dotcompute.translate.internal.ir.Type;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;

/**
 * Integer divisors that are the same for a whole launch. The host passes the reciprocal of each, and a division becomes a
 * multiplication and a shift, as in Granlund and Montgomery's "Division by Invariant Integers using Multiplication". A GPU
 * has no instruction that divides, and a CPU none for vectors.
 */
public final class Divisors {
    /** Each is one more argument. */
    private static final int MAX_DIVISORS = 8;

    private static final int MAX_DEPTH = 3;
    private static final Set<Op> ON_THE_HOST =
            Set.of(Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.SHL, Op.SHR, Op.USHR, Op.MIN, Op.MAX);

    private Divisors() {}

    static List<Node> of(List<Graph> stages) {
        return stages.stream()
                .flatMap(stage -> stage.nodes().stream())
                .filter(node -> hasPositiveDivisor(node) && !dependsOnlyOnInputs(node, MAX_DEPTH))
                .map(node -> node.input(1))
                .filter(divisor -> !divisor.isConstant() && dependsOnlyOnInputs(divisor, MAX_DEPTH))
                .distinct()
                .limit(MAX_DIVISORS)
                .toList();
    }

    static boolean hasPositiveDivisor(Node node) {
        return node.op().divides() && node.type().isIntegral() && node.proof() != Proof.NONE;
    }

    private static boolean dependsOnlyOnInputs(Node value, int depth) {
        if (!value.type().isIntegral()) {
            return false;
        }
        return value.isConstant()
                || value.is(Op.INPUT)
                || ((value.is(Op.CONVERT) || (depth > 0 && ON_THE_HOST.contains(value.op())))
                        && value.inputs().stream().allMatch(part -> dependsOnlyOnInputs(part, depth - 1)));
    }

    /**
     * The argument for a divisor: 2^(bits + shift) / divisor + 1, in the divisor's type, with the shift that {@code
     * dc_idiv_by} uses. No item divides by one that is not positive.
     */
    public static long reciprocal(Node divisor, ToLongFunction<Node> inputs) {
        long value = evaluate(divisor, inputs);
        if (value <= 1) {
            return 1;
        }
        int shift = Long.SIZE - 1 - Long.numberOfLeadingZeros(value - 1);
        if (divisor.type() == Type.INT) {
            return (int) ((1L << (Integer.SIZE + shift)) / value + 1);
        }
        // Long division, since the dividend has up to 127 bits.
        long quotient = 0;
        long remainder = 1L << shift;
        for (int bit = 0; bit < Long.SIZE; bit++) {
            remainder <<= 1;
            quotient <<= 1;
            if (Long.compareUnsigned(remainder, value) >= 0) {
                remainder -= value;
                quotient++;
            }
        }
        return quotient + 1;
    }

    private static long evaluate(Node value, ToLongFunction<Node> inputs) {
        long bits = switch (value.op()) {
            case CONSTANT -> value.bits();
            case INPUT -> inputs.applyAsLong(value);
            case CONVERT -> evaluate(value.input(0), inputs);
            default ->
                Folding.evaluate(
                        value.op(), value.type(), evaluate(value.input(0), inputs), evaluate(value.input(1), inputs));
        };
        return value.type() == Type.INT ? (int) bits : bits;
    }
}
