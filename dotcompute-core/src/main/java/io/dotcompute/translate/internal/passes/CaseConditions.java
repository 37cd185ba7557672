package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Traversals;
import io.dotcompute.translate.internal.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The branches that lead to some blocks, as far as they test a tag, such as an object's class, for equality with constants. */
final class CaseConditions {
    private static final long UNKNOWN = Long.MIN_VALUE;

    /** Stands for every int that is none of the constants. */
    private static final long OTHER = Long.MAX_VALUE;

    private record Condition(Node test, boolean holds) {}

    private final UnaryOperator<Node> equivalent;
    private final List<Condition> conditions = new ArrayList<>();

    /** @param equivalent gives one node for all those that have the same value */
    CaseConditions(Dominators dominators, UnaryOperator<Node> equivalent, Block... blocks) {
        this.equivalent = equivalent;
        for (Block block : blocks) {
            for (Block at = block; dominators.rank(at) > 0; at = dominators.parent(at)) {
                Block from = dominators.parent(at);
                if (at.predecessors().size() == 1 && from.exit().is(Op.BRANCH)) {
                    conditions.add(new Condition(equivalent.apply(from.exit().input(0)), from.successor(0) == at));
                }
            }
        }
    }

    /** Whether no item can run all of the blocks. */
    boolean contradict() {
        return imply(List.of(), values -> false);
    }

    /** Whether two ints are the same for an item that runs all of the blocks. */
    boolean implySame(Node first, Node second) {
        Node a = equivalent.apply(first);
        Node b = equivalent.apply(second);
        return a == b || imply(List.of(a, b), values -> chosenBy(a, values) == chosenBy(b, values));
    }

    /** Whether there is a tag, each of whose values either fails a condition or bears out the claim about these nodes. */
    private boolean imply(List<Node> nodes, Predicate<Map<Node, Long>> claim) {
        Set<Node> parts = Traversals.reachable(
                Stream.concat(conditions.stream().map(Condition::test), nodes.stream())
                        .toList(),
                this::operandsOf,
                node -> true);
        long[] ints = LongStream.concat(
                        parts.stream().filter(Node::isConstant).mapToLong(Node::bits), LongStream.of(OTHER))
                .toArray();
        return parts.stream()
                .filter(tag -> !tag.isConstant() && (tag.type() == Type.INT || tag.type() == Type.BOOL))
                .anyMatch(tag -> (tag.type() == Type.BOOL ? LongStream.of(0, 1) : LongStream.of(ints))
                        .mapToObj(value -> new HashMap<>(Map.of(tag, value)))
                        .allMatch(values -> failFor(values) || claim.test(values)));
    }

    private Node chosenBy(Node node, Map<Node, Long> values) {
        long test = node.is(Op.SELECT) ? valueOf(equivalent.apply(node.input(0)), values) : UNKNOWN;
        return test == UNKNOWN ? node : chosenBy(equivalent.apply(node.input(test == 0 ? 2 : 1)), values);
    }

    /** Empty for a node that is not evaluated. */
    private List<Node> operandsOf(Node node) {
        boolean evaluated = switch (node.op()) {
            case NOT, AND, OR -> node.type() == Type.BOOL;
            case SELECT -> node.type() == Type.BOOL || node.type() == Type.INT;
            case COMPARE ->
                node.input(0).type() == Type.INT && (node.detail() == Relation.EQ || node.detail() == Relation.NE);
            default -> false;
        };
        return evaluated ? node.inputs().stream().map(equivalent).toList() : List.of();
    }

    private boolean failFor(Map<Node, Long> values) {
        return conditions.stream().anyMatch(each -> valueOf(each.test, values) == (each.holds ? 0 : 1));
    }

    private long valueOf(Node node, Map<Node, Long> values) {
        Long value = values.get(node);
        if (value == null) {
            long[] operands = operandsOf(node).stream()
                    .mapToLong(operand -> valueOf(operand, values))
                    .toArray();
            value = node.isConstant() ? node.bits() : operands.length == 0 ? UNKNOWN : evaluate(node, operands);
            values.put(node, value);
        }
        return value;
    }

    private static long evaluate(Node node, long[] operands) {
        long first = operands[0];
        if (node.is(Op.SELECT)) {
            return first == UNKNOWN ? UNKNOWN : operands[first == 0 ? 2 : 1];
        }
        if (LongStream.of(operands).anyMatch(operand -> operand == UNKNOWN)) {
            return UNKNOWN;
        }
        return switch (node.op()) {
            case NOT -> 1 - first;
            case AND -> first & operands[1];
            case OR -> first | operands[1];
            default -> (first == operands[1]) == (node.detail() == Relation.EQ) ? 1 : 0;
        };
    }
}
