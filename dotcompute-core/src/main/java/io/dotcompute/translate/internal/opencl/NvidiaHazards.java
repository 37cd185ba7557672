package io.dotcompute.translate.internal.opencl;

import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Proof;
import io.dotcompute.translate.internal.ir.Traversals;
import io.dotcompute.translate.internal.ir.Type;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the integer arithmetic that NVIDIA's compiler gets wrong unless a helper hides it. helpers.cl describes each
 * bug.
 */
final class NvidiaHazards {
    private static final Set<Op> WRAPPING = Set.of(Op.ADD, Op.SUB, Op.MUL, Op.NEG);
    private static final Set<Op> REGROUPED = Set.of(Op.ADD, Op.SUB, Op.MUL, Op.NEG, Op.SHL, Op.XOR, Op.PHI);

    /** A few constants of this size cannot add up to an overflow. */
    private static final long HARMLESS = 1 << 24;

    private NvidiaHazards() {}

    /** Whether an int is a sum or product with a step that may have overflowed. */
    static boolean mayHaveWrapped(Node value) {
        return hasLargeTerm(value) || steps(value, WRAPPING).stream().anyMatch(step -> step.proof() == Proof.NONE);
    }

    /** Whether regrouping the constants of an int could make it overflow, though it does not as it is written. */
    static boolean hasLargeTerm(Node value) {
        return value.type() == Type.INT
                && steps(value, REGROUPED).stream()
                        .flatMap(step -> step.inputs().stream())
                        .anyMatch(term -> term.isConstant() && Math.abs(term.bits()) > HARMLESS);
    }

    /** The operand of {@code 0 - x} or {@code x * -1}, or null for any other node. */
    static @Nullable Node negated(Node node) {
        if (node.is(Op.SUB) && node.input(0).isConstant(0)) {
            return node.input(1);
        }
        for (int side = 0; side < 2 && node.is(Op.MUL); side++) {
            if (node.input(side).isConstant(-1)) {
                return node.input(1 - side);
            }
        }
        return null;
    }

    /** Whether the driver may find that an int is a negation, as {@code (a - b) - a} is. */
    static boolean mayReduceToNegation(Node value) {
        return value.type() == Type.INT
                && steps(value, WRAPPING).stream()
                        .anyMatch(step -> step.is(Op.SUB) && !step.input(1).isConstant());
    }

    private static Set<Node> steps(Node value, Set<Op> kinds) {
        return Traversals.reachable(List.of(value), Node::inputs, node -> kinds.contains(node.op()));
    }
}
