package io.dotcompute.translate.internal.analysis;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Traversals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A loop whose first test compares a counter, which changes by the same step in each iteration, with a fixed bound.
 *
 * @param relation between counter and bound while the loop goes on: {@code <} or {@code <=} if the step is added
 * @param test the comparison of the two
 */
public record CountedLoop(Loop loop, Node counter, Relation relation, Node bound, Node test) {
    public static @Nullable CountedLoop of(Loop loop) {
        Block header = loop.header();
        if (loop.entries().size() != 1
                || !header.exit().is(Op.BRANCH)
                || loop.contains(header.successor(0)) == loop.contains(header.successor(1))) {
            return null;
        }
        for (PathConditions.Condition condition : PathConditions.NONE
                .and(header.exit().input(0), loop.contains(header.successor(0)))
                .list()) {
            for (int side = 0; side < 2 && condition.comparesIntegers(); side++) {
                Node counter = condition.test().input(side).unwidened();
                Node bound = condition.test().input(1 - side);
                Relation relation =
                        side == 0 ? condition.relation() : condition.relation().swapped();
                Node update = updateOf(counter, loop);
                if (update != null
                        && isInvariant(bound, loop)
                        && (update.is(Op.ADD)
                                ? relation == Relation.LT || relation == Relation.LE
                                : relation == Relation.GT || relation == Relation.GE)) {
                    return new CountedLoop(loop, counter, relation, bound, condition.test());
                }
            }
        }
        return null;
    }

    /**
     * The addition or subtraction that changes a variable by a loop-invariant step in each iteration, or null. The step
     * is its second input.
     */
    public static @Nullable Node updateOf(Node phi, Loop loop) {
        if (!phi.is(Op.PHI) || phi.block() != loop.header() || !phi.type().isIntegral()) {
            return null;
        }
        List<Node> updates =
                loop.latches().stream().map(phi::incoming).distinct().toList();
        Node update = updates.get(0);
        return updates.size() == 1
                        && (update.is(Op.ADD) || update.is(Op.SUB))
                        && update.input(0) == phi
                        && isInvariant(update.input(1), loop)
                ? update
                : null;
    }

    public static boolean isInvariant(Node value, Loop loop) {
        return Traversals.reachable(
                        List.of(value),
                        node -> node.op().kind() == Op.Kind.PURE ? node.inputs() : List.of(),
                        loop::defines)
                .stream()
                .allMatch(node -> node.op().kind() == Op.Kind.PURE);
    }

    /** What a variable of the loop holds on entry. */
    public Node initial(Node phi) {
        return phi.incoming(loop.entries().get(0));
    }

    public Node update() {
        return requireNonNull(updateOf(counter, loop));
    }

    public Node step() {
        return update().input(1);
    }

    public boolean rises() {
        return relation == Relation.LT || relation == Relation.LE;
    }

    public boolean includesBound() {
        return relation == Relation.LE || relation == Relation.GE;
    }

    /** The number of iterations, given int values for the counter's start, the bound and a positive step. */
    public long iterations(long first, long limit, long step) {
        long distance = (rises() ? limit - first : first - limit) - (includesBound() ? 0 : 1);
        return distance < 0 ? 0 : distance / step + 1;
    }
}
