package io.dotcompute.translate.internal.analysis;

import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import java.util.ArrayList;
import java.util.List;

/** The outcomes of the tests that an item has passed through to get somewhere. Immutable, and compared by identity. */
final class PathConditions {
    static final PathConditions NONE = new PathConditions(List.of());

    /** One outcome, with what was known before it. */
    record Fact(Node test, boolean holds, PathConditions earlier) {
        boolean comparesIntegers() {
            return test.is(Op.COMPARE) && test.input(0).type().isIntegral();
        }

        Relation relation() {
            return holds
                    ? test.detail(Relation.class)
                    : test.detail(Relation.class).negated();
        }
    }

    private static final int MAX_FACTS = 64;

    private final List<Fact> facts;

    private PathConditions(List<Fact> facts) {
        this.facts = facts;
    }

    /** The oldest comes first. */
    List<Fact> list() {
        return facts;
    }

    PathConditions and(Node test, boolean holds) {
        if (test.is(Op.NOT)) {
            return and(test.input(0), !holds);
        }
        if (test.is(holds ? Op.AND : Op.OR)) {
            return and(test.input(0), holds).and(test.input(1), holds);
        }
        if (facts.size() == MAX_FACTS
                || (test.is(Op.COMPARE) && test.input(0).type().isFloating())) {
            return this;
        }
        List<Fact> longer = new ArrayList<>(facts);
        longer.add(new Fact(test, holds, this));
        return new PathConditions(longer);
    }

    /** Whether these very values were compared with this outcome. */
    boolean state(Node left, Relation relation, Node right) {
        for (Fact fact : facts) {
            if (fact.comparesIntegers()) {
                Node first = fact.test.input(0);
                Node second = fact.test.input(1);
                if ((first == left && second == right && fact.relation() == relation)
                        || (first == right && second == left && fact.relation().swapped() == relation)) {
                    return true;
                }
            }
        }
        return false;
    }
}
