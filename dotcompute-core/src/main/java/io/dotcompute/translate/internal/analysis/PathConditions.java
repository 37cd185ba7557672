package io.dotcompute.translate.internal.analysis;

import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The branch conditions that are known to hold at a point in the graph. Immutable, and compared by identity. */
final class PathConditions {
    static final PathConditions NONE = new PathConditions(List.of(), null);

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

    /** Those of the block, if selects have added to them. */
    private final @Nullable PathConditions ofBlock;

    private PathConditions(List<Condition> conditions, @Nullable PathConditions ofBlock) {
        this.ofBlock = ofBlock;
        this.conditions = conditions;
    }

    /** The oldest comes first. */
    List<Condition> list() {
        return conditions;
    }

    PathConditions outsideSelects() {
        return ofBlock == null ? this : ofBlock;
    }

    PathConditions and(Node test, boolean holds) {
        return and(test, holds, null);
    }

    PathConditions inArm(Node select, boolean taken) {
        return and(select.input(0), taken, outsideSelects());
    }

    private PathConditions and(Node test, boolean holds, @Nullable PathConditions block) {
        if (test.is(Op.NOT)) {
            return and(test.input(0), !holds, block);
        }
        if (test.is(holds ? Op.AND : Op.OR)) {
            return and(test.input(0), holds, block).and(test.input(1), holds, block);
        }
        if (conditions.size() == MAX_CONDITIONS
                || (test.is(Op.COMPARE) && test.input(0).type().isFloating())) {
            return this;
        }
        List<Condition> longer = new ArrayList<>(conditions);
        longer.add(new Condition(test, holds, this));
        return new PathConditions(longer, block);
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
