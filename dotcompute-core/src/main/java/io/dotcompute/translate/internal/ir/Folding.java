package io.dotcompute.translate.internal.ir;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.RawBits;
import org.jspecify.annotations.Nullable;

/** Local rewrites that keep Java's result exactly. */
public final class Folding {
    private Folding() {}

    /** A simpler value that equals the node's, or null. Any new node is added with the builder. */
    public static @Nullable Node simplify(Node node, Builder builder) {
        if (node.op().kind() != Op.Kind.PURE) {
            return null;
        }
        Node first = node.input(0);
        Graph graph = builder.graph();
        return switch (node.op()) {
            case CONVERT -> convert(first, node.type(), builder);
            case REINTERPRET ->
                first.type() == node.type()
                        ? first
                        : first.isConstant()
                                ? graph.constant(node.type(), first.bits())
                                : first.is(Op.REINTERPRET) ? first.input(0) : null;
            case NARROW ->
                first.isConstant()
                        ? graph.constant(
                                Type.INT, RawBits.of(RawBits.box(node.detail(ElementType.class), first.bits())))
                        : null;
            case NOT -> not(first, builder);
            case SELECT -> select(first, node.input(1), node.input(2), builder);
            case COMPARE -> compare(first, node.detail(Relation.class), node.input(1), builder);
            case NEG ->
                first.type().isIntegral() && first.isConstant() ? graph.constant(first.type(), -first.bits()) : null;
            case CALL ->
                node.detail(Builtin.class).countsBits() && first.isConstant()
                        ? graph.constant(countBits(node.detail(Builtin.class), first.type(), first.bits()))
                        : null;
            case ABS, LANE, CLAMP -> null;
            default ->
                node.type() == Type.BOOL
                        ? logic(node.op(), first, node.input(1))
                        : node.type().isIntegral()
                                ? integer(node.op(), first, node.input(1), graph)
                                : real(node.op(), first, node.input(1), graph);
        };
    }

    /** A binary operation on two ints or longs. The result of one on ints is right in its low 32 bits. */
    public static long evaluate(Op op, Type type, long left, long right) {
        int shift = (int) right & (type.bits() - 1);
        return switch (op) {
            case ADD -> left + right;
            case SUB -> left - right;
            case MUL -> left * right;
            case DIV -> right == 0 ? 0 : left / right;
            case REM -> right == 0 ? 0 : left % right;
            case FLOOR_MOD -> right == 0 ? 0 : Math.floorMod(left, right);
            case AND -> left & right;
            case OR -> left | right;
            case XOR -> left ^ right;
            case SHL -> left << shift;
            case SHR -> left >> shift;
            case USHR -> (type == Type.INT ? left & 0xFFFFFFFFL : left) >>> shift;
            case MIN -> Math.min(left, right);
            case MAX -> Math.max(left, right);
            default -> throw new IllegalArgumentException(op + " is not a binary operation");
        };
    }

    private static @Nullable Node integer(Op op, Node left, Node right, Graph graph) {
        if (left.isConstant() && right.isConstant()) {
            return graph.constant(left.type(), evaluate(op, left.type(), left.bits(), right.bits()));
        }
        return switch (op) {
            case ADD, OR, XOR -> left.isConstant(0) ? right : right.isConstant(0) ? left : null;
            case SUB, SHL, SHR, USHR -> right.isConstant(0) ? left : null;
            case MUL ->
                left.isConstant(1) || right.isConstant(0)
                        ? right
                        : right.isConstant(1) || left.isConstant(0) ? left : null;
            case DIV -> right.isConstant(1) ? left : null;
            default -> null;
        };
    }

    /** NVIDIA's compiler has taken a constant {@code 0f / 0f} for a number. A float result rounds alike from a double. */
    private static @Nullable Node real(Op op, Node left, Node right, Graph graph) {
        if (!left.isConstant() || !right.isConstant()) {
            return null;
        }
        double a = valueOf(left);
        double b = valueOf(right);
        Double result = switch (op) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV -> a / b;
            default -> null;
        };
        return result == null
                ? null
                : graph.constant(left.type(), convert(Double.doubleToLongBits(result), Type.DOUBLE, left.type()));
    }

    private static double valueOf(Node real) {
        return Double.longBitsToDouble(convert(real.bits(), real.type(), Type.DOUBLE));
    }

    private static @Nullable Node logic(Op op, Node left, Node right) {
        int neutral = op == Op.AND ? 1 : 0;
        if (left.isConstant()) {
            return left.isConstant(neutral) ? right : left;
        }
        if (right.isConstant()) {
            return right.isConstant(neutral) ? left : right;
        }
        Node earlier = left;
        while (earlier != right && earlier.is(op) && earlier.input(1) != right) {
            earlier = earlier.input(0);
        }
        return earlier == right || earlier.is(op) ? left : null;
    }

    private static @Nullable Node select(Node test, Node ifTrue, Node ifFalse, Builder builder) {
        if (test.isConstant() || ifTrue == ifFalse) {
            return test.isConstant(0) ? ifFalse : ifTrue;
        }
        if (ifTrue.type() != Type.BOOL) {
            return null;
        }
        if (ifTrue.isConstant()) {
            return ifTrue.isConstant(1)
                    ? builder.binary(Op.OR, test, ifFalse)
                    : builder.binary(Op.AND, builder.not(test), ifFalse);
        }
        if (ifFalse.isConstant()) {
            return ifFalse.isConstant(0)
                    ? builder.binary(Op.AND, test, ifTrue)
                    : builder.binary(Op.OR, builder.not(test), ifTrue);
        }
        return null;
    }

    private static @Nullable Node compare(Node left, Relation relation, Node right, Builder builder) {
        if (left.type().isFloating() && left.isConstant() && right.isConstant()) {
            double a = valueOf(left);
            double b = valueOf(right);
            // Adding zero makes the two zeros equal.
            boolean unordered = Double.isNaN(a) || Double.isNaN(b);
            boolean holds =
                    unordered ? relation.equals(Relation.NE) : relation.holds(Double.compare(a + 0.0, b + 0.0), 0);
            return builder.graph().constant(Type.BOOL, holds ? 1 : 0);
        }
        if (!left.type().isIntegral() || !right.isConstant()) {
            return null;
        }
        if (left.isConstant()) {
            return builder.graph().constant(Type.BOOL, relation.holds(left.bits(), right.bits()) ? 1 : 0);
        }
        // A boolean that went through an int becomes a test again, which proofs can use.
        if (left.is(Op.SELECT) && (left.input(1).isConstant() || left.input(2).isConstant())) {
            return builder.select(
                    left.input(0),
                    builder.compare(left.input(1), relation, right),
                    builder.compare(left.input(2), relation, right));
        }
        return null;
    }

    public static int countBits(Builtin builtin, Type type, long value) {
        int width = type.bits();
        long bits = width == 32 ? value & 0xFFFFFFFFL : value;
        return switch (builtin) {
            case LEADING_ZEROS -> Long.numberOfLeadingZeros(bits) - (64 - width);
            case TRAILING_ZEROS -> Math.min(width, Long.numberOfTrailingZeros(bits));
            default -> Long.bitCount(bits);
        };
    }

    private static @Nullable Node not(Node test, Builder builder) {
        if (test.isConstant()) {
            return builder.graph().constant(Type.BOOL, test.bits() ^ 1);
        }
        if (test.is(Op.COMPARE) && test.input(0).type().isIntegral()) {
            return builder.compare(test.input(0), test.detail(Relation.class).negated(), test.input(1));
        }
        return test.is(Op.NOT) ? test.input(0) : null;
    }

    private static @Nullable Node convert(Node value, Type type, Builder builder) {
        if (value.type() == type) {
            return value;
        }
        if (value.isConstant()) {
            return builder.graph().constant(type, convert(value.bits(), value.type(), type));
        }
        if ((type == Type.INT && value.widens()) || (type == Type.FLOAT && isWidenedFloat(value))) {
            return value.input(0);
        }
        // Rounding these twice changes nothing, so (float) Math.sqrt(x) needs no double.
        if (type == Type.FLOAT
                && value.is(Op.CALL)
                && value.inputs().size() == 1
                && value.detail(Builtin.class).isExact()
                && isWidenedFloat(value.input(0))) {
            return builder.add(
                    Op.CALL, Type.FLOAT, value.detail(), value.input(0).input(0));
        }
        return null;
    }

    private static boolean isWidenedFloat(Node value) {
        return value.is(Op.CONVERT)
                && value.type() == Type.DOUBLE
                && value.input(0).type() == Type.FLOAT;
    }

    /** Java's cast, on raw bits. */
    static long convert(long bits, Type from, Type type) {
        Number number = switch (from) {
            case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) bits));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(bits));
            default -> Long.valueOf(bits);
        };
        return switch (type) {
            case FLOAT -> Float.floatToRawIntBits(number.floatValue());
            case DOUBLE -> Double.doubleToRawLongBits(number.doubleValue());
            case LONG -> number.longValue();
            default -> number.intValue();
        };
    }
}
