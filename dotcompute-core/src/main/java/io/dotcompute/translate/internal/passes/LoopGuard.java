package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.analysis.CountedLoop;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Builds one test, placed before a counted loop, of whether the loop's checks will pass in every iteration. */
final class LoopGuard {
    private final CountedLoop counted;
    private final Loop loop;
    private final Builder builder;
    private final Map<Node, Node> firstValues = new HashMap<>();
    private final Node laterIterations;
    private Node test;

    LoopGuard(CountedLoop counted, Builder builder) {
        this.counted = counted;
        this.builder = builder;
        loop = counted.loop();
        test = builder.graph().constant(Type.BOOL, 1);
        Node first = small(atFirstIteration(counted.initial(counted.counter())), 1L << 61);
        Node bound = small(atFirstIteration(counted.bound()), 1L << 61);
        Node step = wide(atFirstIteration(counted.step()));
        requireBetween(step, 1, Integer.MAX_VALUE);
        int gap = counted.includesBound() ? 0 : 1;
        Node span = counted.rises() ? builder.binary(Op.SUB, bound, first) : builder.binary(Op.SUB, first, bound);
        Node distance = builder.binary(Op.SUB, span, gap);
        boolean stepsInTest = counted.update().block() == loop.header();
        // A negative distance means no iterations, so no covered check runs. Only a step inside the loop's condition
        // could go wrong.
        if (stepsInTest) {
            require(builder.compare(distance, Relation.GE, 0));
        }
        require(builder.compare(
                distance, Relation.LE, Integer.MAX_VALUE - (CounterNarrowing.appliesTo(counted) ? step.bits() : 0)));
        laterIterations = step.isConstant(1)
                ? distance
                : wide(builder.binary(Op.DIV, builder.convert(distance, Type.INT), builder.convert(step, Type.INT)));
        if (counted.counter().type() == Type.INT) {
            // The counter ends up to one step past its last iteration, or two if the loop's condition steps it.
            requireNoWrap(bound, builder.binary(Op.SUB, builder.binary(Op.MUL, step, stepsInTest ? 2 : 1), gap));
        }
    }

    private void requireNoWrap(Node bound, Node overshoot) {
        require(
                counted.rises()
                        ? builder.compare(builder.binary(Op.ADD, bound, overshoot), Relation.LE, Integer.MAX_VALUE)
                        : builder.compare(builder.binary(Op.SUB, bound, overshoot), Relation.GE, Integer.MIN_VALUE));
    }

    Node test() {
        return test;
    }

    /** Whether the guard can replace a check. The check must run in every iteration. */
    static boolean canCover(Node check, Loop loop) {
        return check.is(Op.CHECK_NOT_ZERO)
                ? CountedLoop.isInvariant(check.input(0), loop)
                : isLinear(check.input(0), loop, 0) && CountedLoop.isInvariant(check.input(1), loop);
    }

    void cover(Node check) {
        Node first = atFirstIteration(check.input(0));
        if (check.is(Op.CHECK_NOT_ZERO)) {
            require(builder.compare(first, Relation.NE, 0));
            return;
        }
        Node change = change(check.input(0));
        Node last = atLastIteration(check.input(0), change);
        Node length = wide(atFirstIteration(check.input(1)));
        // If the direction is known, the first and the last index each need testing against only one end of the array.
        if (!change.isConstant() || change.bits() >= 0) {
            requireInside(wide(first), last, length);
        }
        if (!change.isConstant() || change.bits() < 0) {
            requireInside(last, wide(first), length);
        }
    }

    private void requireInside(Node lowest, Node highest, Node length) {
        require(builder.compare(lowest, Relation.GE, 0));
        require(builder.compare(highest, Relation.LT, length));
    }

    void require(Node condition) {
        test = builder.binary(Op.AND, test, condition);
    }

    private static boolean isLinear(Node value, Loop loop, int depth) {
        if (CountedLoop.isInvariant(value, loop) || CountedLoop.updateOf(value, loop) != null) {
            return true;
        }
        Predicate<Node> linear = part -> depth < 12 && isLinear(part, loop, depth + 1);
        return switch (value.op()) {
            case ADD, SUB -> value.inputs().stream().allMatch(linear);
            case MUL ->
                value.inputs().stream().allMatch(linear)
                        && value.inputs().stream().anyMatch(part -> CountedLoop.isInvariant(part, loop));
            case SHL -> linear.test(value.input(0)) && CountedLoop.isInvariant(value.input(1), loop);
            default -> value.widens() && linear.test(value.input(0));
        };
    }

    private Node atFirstIteration(Node value) {
        if (!loop.defines(value)) {
            return value;
        }
        Node first = firstValues.get(value);
        if (first == null) {
            first = value.is(Op.PHI)
                    ? counted.initial(value)
                    : builder.add(
                            value.op(),
                            value.type(),
                            value.detail(),
                            value.inputs().stream().map(this::atFirstIteration).toArray(Node[]::new));
            firstValues.put(value, first);
        }
        return first;
    }

    /**
     * The value in the last iteration, as a long that has not wrapped. If it and the first value fit the type, so does
     * every value between.
     */
    private Node atLastIteration(Node value, Node change) {
        Node travel = builder.binary(Op.MUL, small(change, Integer.MAX_VALUE), laterIterations);
        return builder.binary(Op.ADD, small(atFirstIteration(value), 1L << 61), travel);
    }

    /** How much a linear value changes in each iteration. */
    private Node change(Node value) {
        Node zero = builder.graph().constant(value.type(), 0);
        if (CountedLoop.isInvariant(value, loop)) {
            return zero;
        }
        Node update = CountedLoop.updateOf(value, loop);
        if (update != null) {
            return builder.binary(update.op(), zero, atFirstIteration(update.input(1)));
        }
        if (value.widens()) {
            Node change = change(value.input(0));
            requireBetween(atLastIteration(value.input(0), change), Integer.MIN_VALUE, Integer.MAX_VALUE);
            return wide(change);
        }
        if (value.is(Op.ADD) || value.is(Op.SUB)) {
            return builder.binary(value.op(), change(value.input(0)), change(value.input(1)));
        }
        int moving = CountedLoop.isInvariant(value.input(1), loop) ? 0 : 1;
        return builder.binary(value.op(), change(value.input(moving)), atFirstIteration(value.input(1 - moving)));
    }

    private Node small(Node value, long limit) {
        if (value.type() == Type.LONG && !value.widens()) {
            requireBetween(value, -limit, limit);
        }
        return wide(value);
    }

    private void requireBetween(Node value, long min, long max) {
        require(builder.compare(value, Relation.GE, min));
        require(builder.compare(value, Relation.LE, max));
    }

    private Node wide(Node value) {
        return builder.convert(value, Type.LONG);
    }
}
