package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Input;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The checks of a loop whose index has already passed the check of another array, as when a tree's nodes lie in
 * parallel arrays. They cannot fail unless their array is the shorter one.
 */
final class ImpliedChecks {
    private final Map<Node, Node> earlierByCheck = new LinkedHashMap<>();

    ImpliedChecks(Loop loop, Dominators dominators) {
        Map<Node, Node> firstByIndex = new HashMap<>();
        for (Node check : loop.nodes()) {
            if (check.is(Op.CHECK_INDEX) && check.input(1).unwidened().detail() instanceof Input.Length) {
                Node earlier = firstByIndex.putIfAbsent(check.input(0).unwidened(), check);
                if (earlier != null && dominators.dominates(earlier.block(), check.block())) {
                    earlierByCheck.put(check, earlier);
                }
            }
        }
    }

    List<Node> checks() {
        return List.copyOf(earlierByCheck.keySet());
    }

    /** Builds the test of whether no array is shorter than the one that was checked before it. */
    Node guard(Builder builder) {
        Node test = builder.graph().constant(Type.BOOL, 1);
        for (Map.Entry<Node, Node> pair : earlierByCheck.entrySet()) {
            Node fits = builder.compare(length(pair.getValue(), builder), Relation.LE, length(pair.getKey(), builder));
            test = builder.binary(Op.AND, test, fits);
        }
        return test;
    }

    private static Node length(Node check, Builder builder) {
        return builder.convert(check.input(1).unwidened(), Type.LONG);
    }
}
