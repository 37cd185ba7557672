package io.dotcompute.translate.internal.analysis;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Traversals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A store of the form {@code a[k] op= v}, to an array that several items can see, whose value is not otherwise used.
 *
 * @param steps the operations from the load to the store: one, unless it is a sum such as {@code a[k] = a[k] + v - w}
 */
public record ElementUpdate(Node store, List<Step> steps) {

    /** An operation, with the input that does not come from the element. */
    public record Step(Op op, Node operand) {}

    private static final Set<Op> OPERATIONS = Set.of(Op.ADD, Op.SUB, Op.MIN, Op.MAX, Op.AND, Op.OR, Op.XOR);
    private static final int MAX_STEPS = 8;

    public static List<ElementUpdate> findAll(Graph graph) {
        Map<Node, List<Node>> users = graph.users();
        List<ElementUpdate> updates = new ArrayList<>();
        for (Node store : graph.nodes()) {
            if (store.is(Op.STORE) && store.input(0).target().space() != Memory.Space.PRIVATE) {
                List<Step> steps = new Matcher(store, users).match();
                if (steps != null) {
                    updates.add(new ElementUpdate(store, steps));
                }
            }
        }
        return updates;
    }

    public List<Memory> targets() {
        return store.input(0).targets();
    }

    private record Matcher(Node store, Map<Node, List<Node>> users) {

        @Nullable
        List<Step> match() {
            Node value = store.input(2);
            if (value.is(Op.NARROW) && value.detail() == store.input(0).target().element() && isUsedOnce(value)) {
                value = value.input(0);
            }
            boolean converts = value.is(Op.CONVERT) && isUsedOnce(value);
            return stepsTo(converts ? value.input(0) : value, converts, MAX_STEPS);
        }

        /** Empty for the element itself, which is what folding leaves of {@code a[k] += 0}. */
        private @Nullable List<Step> stepsTo(Node value, boolean converts, int allowed) {
            if (!isUsedOnce(value)) {
                return null;
            }
            if (converts ? value.is(Op.CONVERT) && isElement(value.input(0)) : isElement(value)) {
                return converts && allowed == MAX_STEPS ? null : new ArrayList<>();
            }
            if (allowed == 0 || !OPERATIONS.contains(value.op())) {
                return null;
            }
            for (int side = 0; side < (value.is(Op.SUB) ? 1 : 2); side++) {
                List<Step> steps = stepsTo(value.input(side), converts, converts ? 0 : allowed - 1);
                if (steps != null && steps.stream().allMatch(step -> isSum(step.op) && isSum(value.op()))) {
                    steps.add(new Step(value.op(), value.input(1 - side)));
                    return steps;
                }
            }
            return null;
        }

        private static boolean isSum(Op op) {
            return op == Op.ADD || op == Op.SUB;
        }

        private boolean isUsedOnce(Node value) {
            return users.getOrDefault(value, List.of()).size() == 1;
        }

        private boolean isElement(Node load) {
            return load.is(Op.LOAD)
                    && isUsedOnce(load)
                    && load.input(0) == store.input(0)
                    && areEqual(load.input(1), store.input(1), new HashSet<>())
                    && staysUntilStore(load);
        }

        /** Loads are not value-numbered, so {@code a[key[i]] = a[key[i]] + 1} has two nodes for one index. */
        private boolean areEqual(Node a, Node b, Set<List<Node>> compared) {
            if (a == b || !compared.add(List.of(a, b))) {
                return true;
            }
            return a.op() == b.op()
                    && a.type() == b.type()
                    && Objects.equals(a.detail(), b.detail())
                    && (a.op().kind() == Op.Kind.PURE
                            || ((a.is(Op.LOAD) || a.is(Op.LOAD_VECTOR)) && staysUntilStore(a) && staysUntilStore(b)))
                    && IntStream.range(0, a.inputs().size()).allMatch(i -> areEqual(a.input(i), b.input(i), compared));
        }

        private boolean staysUntilStore(Node load) {
            return staysUnchanged(load.input(0), load, store);
        }
    }

    /** Whether no barrier, and no write to the pointer's arrays, lies between a node and one that it dominates. */
    public static boolean staysUnchanged(Node pointer, Node from, Node to) {
        List<Memory> read = pointer.targets();
        return Traversals.reachable(before(to), ElementUpdate::before, node -> node != from).stream()
                .noneMatch(node -> node.isConvergent()
                        || node.is(Op.GRID_BARRIER)
                        || (node.op().writes()
                                && !Collections.disjoint(node.input(0).targets(), read)));
    }

    private static List<Node> before(Node node) {
        int place = node.block().nodes().indexOf(node);
        return place > 0
                ? List.of(node.block().nodes().get(place - 1))
                : node.block().predecessors().stream().map(Block::exit).toList();
    }
}
