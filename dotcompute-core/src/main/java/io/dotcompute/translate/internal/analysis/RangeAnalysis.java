package io.dotcompute.translate.internal.analysis;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builtin;
import io.dotcompute.translate.internal.ir.Folding;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Proof;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the range of an integer at a place in a graph, on demand. It relies on the branches taken to get there, and
 * never on a check having passed. For a loop variable it guesses a range and then verifies the guess. For one thread.
 */
public final class RangeAnalysis {
    private static final int STEPS_PER_QUERY = 20_000;
    private static final int MAX_DEPTH = 200;
    private static final int MAX_GUESSES = 5;
    private static final int MAX_UNWRAPPING = 3;
    private static final int MAX_NESTED_SELECTS = 4;

    private static final class Budget {
        int steps;
        int depth;
        int selects;
    }

    private record Guess(Node phi, Range range, RangeAnalysis outer) {}

    private final GraphAnalyses analyses;
    private final InputRanges inputRanges;
    private final Budget budget;
    private final @Nullable Guess guess;
    private final Map<PathConditions, Map<Node, Range>> known = new HashMap<>();
    private final Map<Node, Range> phis = new HashMap<>();

    public RangeAnalysis(GraphAnalyses analyses, InputRanges inputRanges) {
        this(analyses, inputRanges, new Budget(), null);
    }

    private RangeAnalysis(GraphAnalyses analyses, InputRanges inputRanges, Budget budget, @Nullable Guess guess) {
        this.analyses = analyses;
        this.inputRanges = inputRanges;
        this.budget = budget;
        this.guess = guess;
    }

    public Range of(Node value, Block where) {
        budget.steps = 0;
        return of(value, analyses.conditionsAt(where));
    }

    /** False only if no item can get there. */
    public boolean mayReach(Block block) {
        budget.steps = 0;
        return analyses.conditionsAt(block).list().stream()
                .allMatch(condition -> of(condition.test(), condition.earlier()).contains(condition.holds() ? 1 : 0));
    }

    /** Whether a node is safe in the sense of {@link Proof}. Alignment is counted from the start of the array. */
    public boolean proves(Node node) {
        Block block = node.block();
        PathConditions conditions = analyses.conditionsAt(block);
        boolean holds = switch (node.op()) {
            case CHECK_INDEX -> {
                Range index = of(node.input(0), block);
                yield index.isWithin(
                        0,
                        conditions.includes(node.input(0), Relation.LT, node.input(1))
                                ? Long.MAX_VALUE
                                : Math.max(of(node.input(1), block).low(), 0) - 1);
            }
            case CHECK_NOT_ZERO ->
                !of(node.input(0), block).contains(0)
                        || conditions.includes(
                                node.input(0),
                                Relation.NE,
                                analyses.graph.constant(node.input(0).type(), 0));
            case DIV, REM, FLOOR_MOD -> of(node.input(1), block).isWithin(1, Long.MAX_VALUE);
            case LOAD_VECTOR, STORE_VECTOR -> of(node.input(1), block).stride() % 4 == 0;
            default ->
                RangeArithmetic.unwrapped(node.op(), node.type(), of(node.input(0), block), of(node.input(1), block))
                        != null;
        };
        return holds || !mayReach(block);
    }

    private Range of(Node node, PathConditions conditions) {
        if (node.isConstant()) {
            return Range.exactly(node.bits());
        }
        Map<Node, Range> here = known.computeIfAbsent(conditions, unused -> new HashMap<>());
        Range range = here.get(node);
        if (range != null) {
            return range;
        }
        if (budget.steps++ > STEPS_PER_QUERY || budget.depth > MAX_DEPTH) {
            return Range.all(node.type());
        }
        budget.depth++;
        range = compute(node, conditions);
        for (PathConditions.Condition condition : conditions.list()) {
            if (condition.comparesIntegers()) {
                range = refine(
                        range,
                        node,
                        condition.test().input(0),
                        condition.relation(),
                        condition.test().input(1),
                        condition.earlier());
                range = refine(
                        range,
                        node,
                        condition.test().input(1),
                        condition.relation().swapped(),
                        condition.test().input(0),
                        condition.earlier());
            }
        }
        budget.depth--;
        here.put(node, range);
        return range;
    }

    private Range compute(Node node, PathConditions conditions) {
        Type type = node.type();
        Range all = Range.all(type);
        return switch (node.op()) {
            case INPUT, ITEM -> inputRanges.of(node);
            case PHI -> phi(node);
            case LOAD -> Range.all(node.input(0).target().element());
            case ADD, MUL, DIV, REM, FLOOR_MOD, SHL, SHR, USHR, XOR, MIN, MAX -> binary(node.op(), node, conditions);
            case AND -> binary(type == Type.BOOL ? Op.MIN : Op.AND, node, conditions);
            case OR -> binary(type == Type.BOOL ? Op.MAX : Op.OR, node, conditions);
            case SUB -> difference(node, conditions);
            case NEG, NOT ->
                RangeArithmetic.apply(
                        Op.SUB, type, Range.exactly(node.is(Op.NOT) ? 1 : 0), of(node.input(0), conditions));
            case ABS -> {
                Range value = of(node.input(0), conditions);
                yield value.clip(0, type.max())
                        .union(RangeArithmetic.apply(Op.SUB, type, Range.exactly(0), value.clip(type.min(), -1)));
            }
            case CONVERT -> node.input(0).type().isIntegral() ? keptIfWithin(of(node.input(0), conditions), all) : all;
            case NARROW -> keptIfWithin(of(node.input(0), conditions), Range.all(node.detail(ElementType.class)));
            case COMPARE ->
                node.input(0).type().isIntegral()
                        ? RangeArithmetic.compare(
                                node.detail(Relation.class),
                                of(node.input(0), conditions),
                                of(node.input(1), conditions))
                        : all;
            case SELECT -> selected(node, conditions);
            case CALL -> node.detail(Builtin.class).countsBits() ? countedBits(node, conditions) : all;
            default -> all;
        };
    }

    private Range binary(Op op, Node node, PathConditions conditions) {
        return RangeArithmetic.apply(op, node.type(), of(node.input(0), conditions), of(node.input(1), conditions));
    }

    private Range difference(Node node, PathConditions conditions) {
        Node left = node.input(0);
        Node right = node.input(1);
        Range range = RangeArithmetic.unwrapped(Op.SUB, node.type(), of(left, conditions), of(right, conditions));
        if (range == null) {
            return binary(Op.SUB, node, conditions);
        }
        for (PathConditions.Condition condition : conditions.list()) {
            for (int side = 0; side < 2 && condition.comparesIntegers(); side++) {
                Relation relation =
                        side == 0 ? condition.relation() : condition.relation().swapped();
                if (condition.test().input(side) == right && (relation == Relation.LT || relation == Relation.LE)) {
                    long least =
                            Differences.least(left, condition.test().input(1 - side), part -> of(part, conditions));
                    if (least != Differences.UNKNOWN) {
                        range = range.clip(relation == Relation.LT ? least + 1 : least, Long.MAX_VALUE);
                    }
                }
            }
        }
        return range;
    }

    private Range countedBits(Node call, PathConditions conditions) {
        Node operand = call.input(0);
        Range value = of(operand, conditions);
        return value.isExact()
                ? Range.exactly(Folding.countBits(call.detail(Builtin.class), operand.type(), value.low()))
                : Range.of(0, operand.type().bits());
    }

    /** Each arm is analysed afresh under its condition, so a chain of selects would double the work at every link. */
    private Range selected(Node select, PathConditions conditions) {
        PathConditions outside = conditions.outsideSelects();
        int enclosing = budget.selects;
        budget.selects = conditions == outside ? 1 : enclosing + 1;
        Range range = budget.selects > MAX_NESTED_SELECTS
                ? of(select, outside)
                : arm(select, true, conditions).union(arm(select, false, conditions));
        budget.selects = enclosing;
        return range;
    }

    private Range arm(Node select, boolean taken, PathConditions conditions) {
        return of(select.input(0), conditions).contains(taken ? 1 : 0)
                ? of(select.input(taken ? 1 : 2), conditions.inArm(select, taken))
                : Range.EMPTY;
    }

    private static Range keptIfWithin(Range range, Range limits) {
        return range.isWithin(limits.low(), limits.high()) ? range : limits;
    }

    /**
     * Narrows a node's range, given that {@code side relation other} holds. {@code side} may be the node, or be
     * computed from it.
     */
    private Range refine(Range range, Node node, Node side, Relation relation, Node other, PathConditions conditions) {
        if (side == node) {
            return RangeArithmetic.satisfying(range, relation, of(other, conditions));
        }
        if (relation == Relation.NE || !isMadeOf(side, node, MAX_UNWRAPPING)) {
            return range;
        }
        Range allowed = RangeArithmetic.satisfying(of(side, conditions), relation, of(other, conditions));
        for (Node part = side; part != node && !allowed.isEmpty(); ) {
            int which = isMadeOf(part.input(0), node, MAX_UNWRAPPING) ? 0 : 1;
            if (!part.widens()) {
                Range rest = of(part.input(1 - which), conditions);
                boolean invertible = RangeArithmetic.unwrapped(
                                part.op(), part.type(), of(part.input(0), conditions), of(part.input(1), conditions))
                        != null;
                if (!invertible || (part.is(Op.MUL) && !(rest.isExact() && rest.low() > 0))) {
                    return range;
                }
                allowed = part.is(Op.MUL)
                        ? Range.of(Math.floorDiv(allowed.low(), rest.low()), Math.floorDiv(allowed.high(), rest.low()))
                        : part.is(Op.ADD)
                                ? RangeArithmetic.apply(Op.SUB, Type.LONG, allowed, rest)
                                : which == 0
                                        ? RangeArithmetic.apply(Op.ADD, Type.LONG, allowed, rest)
                                        : RangeArithmetic.apply(Op.SUB, Type.LONG, rest, allowed);
            }
            part = part.input(which);
        }
        return range.clip(allowed.low(), allowed.high());
    }

    private static boolean isMadeOf(Node whole, Node part, int depth) {
        if (whole == part) {
            return true;
        }
        if (depth == 0) {
            return false;
        }
        return whole.widens()
                ? isMadeOf(whole.input(0), part, depth - 1)
                : (whole.is(Op.ADD) || whole.is(Op.SUB) || whole.is(Op.MUL))
                        && (isMadeOf(whole.input(0), part, depth - 1) || isMadeOf(whole.input(1), part, depth - 1));
    }

    private Range phi(Node phi) {
        if (guess != null && guess.phi == phi) {
            return guess.range;
        }
        // What comes before the guessed loop does not depend on the guess.
        if (guess != null && (rank(phi.block()) < rank(guess.phi.block()) || guess.outer.guesses(phi))) {
            return guess.outer.phi(phi);
        }
        Range range = phis.get(phi);
        if (range == null) {
            Range first = incoming(phi, false);
            range = phi.block().predecessors().stream().allMatch(from -> rank(from) < rank(phi.block()))
                    ? first
                    : overAllIterations(phi, first);
            phis.put(phi, range);
        }
        return range;
    }

    private boolean guesses(Node phi) {
        return guess != null && (guess.phi == phi || guess.outer.guesses(phi));
    }

    private Range overAllIterations(Node phi, Range first) {
        Type type = phi.type();
        // Widen to less than the type's limits, so that an addition in the loop's condition can be proven not to wrap.
        long nearLimit = type.max() - type.max() / 8;
        Range tried = first;
        for (int guesses = 0; guesses < MAX_GUESSES && type != Type.BOOL; guesses++) {
            Range next = new RangeAnalysis(analyses, inputRanges, budget, new Guess(phi, tried, this))
                    .incoming(phi, true)
                    .union(first);
            Range both = next.union(tried);
            if (both.equals(tried)) {
                return next;
            }
            long low = both.low() >= tried.low()
                    ? tried.low()
                    : both.low() >= 0 ? 0 : both.low() >= -nearLimit ? -nearLimit : type.min();
            long high = both.high() <= tried.high() ? tried.high() : both.high() <= nearLimit ? nearLimit : type.max();
            long stride = Math.max(both.stride(), 1);
            tried = Range.of(low - low % stride, high - high % stride, stride);
        }
        return Range.all(type);
    }

    private Range incoming(Node phi, boolean backwards) {
        Range range = Range.EMPTY;
        List<Block> predecessors = phi.block().predecessors();
        for (int i = 0; i < predecessors.size(); i++) {
            if (rank(predecessors.get(i)) >= rank(phi.block()) == backwards) {
                range = range.union(of(phi.input(i), analyses.conditionsAt(predecessors.get(i))));
            }
        }
        return range;
    }

    private int rank(Block block) {
        return analyses.dominators.rank(block);
    }
}
