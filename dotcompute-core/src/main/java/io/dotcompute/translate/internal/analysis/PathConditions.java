package io.dotcompute.translate.internal.analysis;

import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import java.util.ArrayList;
import java.util.List;

/** The branch conditions that are known to hold at a point in the graph. Immutable, and compared by identity. */
final class PathConditions {
    static final PathConditions NONE = new PathConditions(List.of());

    /** One branch condition, with those that were known before it. */
    record Condition(Node test, boolean holds, PathConditions earlier) {
        boolean comparesIntegers() {
            return test.is(Op.COMPARE) && test.input(0).type().isIntegral();
        }

        Relation relation() {
            return holds
                    ? test.detail(Relation.class)
                    : test.detail(Relation.class).negated();
        }
    }

    private static final int MAX_CONDITIONS = 64;

    private final List<Condition> conditions;

    private PathConditions(List<Condition> conditions) {
        this.conditions = conditions;
    }

    /** The oldest comes first. */
    List<Condition> list() {
        return conditions;
    }

    PathConditions and(Node test, boolean holds) {
        if (test.is(Op.NOT)) {
            return and(test.input(0), !holds);
        }
        if (test.is(holds ? Op.AND : Op.OR)) {
            return and(test.input(0), holds).and(test.input(1), holds);
        }
        if (conditions.size() == MAX_CONDITIONS
                || (test.is(Op.COMPARE) && test.input(0).type().isFloating())) {
            return this;
        }
        List<Condition> longer = new ArrayList<>(conditions);
        longer.add(new Condition(test, holds, this));
        return new PathConditions(longer);
    }

    /** Whether one of the conditions is exactly this comparison of these two nodes. */
    boolean includes(Node left, Relation relation, Node right) {
        for (Condition condition : conditions) {
            if (condition.comparesIntegers()) {
                Node first = condition.test.input(0);
                Node second = condition.test.input(1);
                if ((first == left && second == right && condition.relation() == relation)
                        || (first == right
                                && second == left
                                && condition.relation().swapped() == relation)) {
                    return true;
                }
            }
        }
        return false;
    }
}
