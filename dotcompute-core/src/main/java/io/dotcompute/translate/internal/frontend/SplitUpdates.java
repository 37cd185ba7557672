package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Traversals;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Refuses {@code a[k] += v} or {@code a.f += v} where {@code a} is either the item's own or captured. The read and the write
 * then lie in separate branches, so the update would not be seen to accumulate.
 */
final class SplitUpdates {
    private static final Set<Op> UPDATES =
            Set.of(Op.ADD, Op.SUB, Op.MIN, Op.MAX, Op.AND, Op.OR, Op.XOR, Op.CONVERT, Op.NARROW);

    private final Translation translation;
    /** For each number that was read from such a choice, the choice's tag. */
    private final Map<Node, Node> reads = new HashMap<>();

    SplitUpdates(Translation translation) {
        this.translation = translation;
    }

    /** Gives the result back. */
    Value noteRead(Value source, Value result) {
        if (source instanceof Value.Choice choice && isMixed(choice) && result instanceof Value.Scalar number) {
            reads.put(number.node(), choice.tag());
        }
        return result;
    }

    void checkWrite(Value target, Value value) {
        if (target instanceof Value.Choice choice
                && isMixed(choice)
                && value instanceof Value.Scalar number
                && Traversals.reachable(
                                List.of(number.node()),
                                node -> UPDATES.contains(node.op()) ? node.inputs() : List.of(),
                                node -> true)
                        .stream()
                        .anyMatch(node -> reads.get(node) == choice.tag())) {
            throw translation.refuse(
                    "update what is chosen at run time to be either its own or shared with other items",
                    "Make the update inside each branch");
        }
    }

    private static boolean isMixed(Value.Choice choice) {
        return choice.cases().stream()
                        .filter(each -> each != Value.Null.NULL)
                        .map(each ->
                                each instanceof Value.ArrayRef array ? array.space() : each instanceof Value.Instance)
                        .distinct()
                        .count()
                > 1;
    }
}
