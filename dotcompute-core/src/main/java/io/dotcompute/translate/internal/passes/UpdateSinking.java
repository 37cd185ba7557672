package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.analysis.ElementUpdate;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets {@code a.set(a.get() + v)} accumulate when the captured object's classes override either method. The getters then give
 * a phi of loads, and the setters several stores of one sum, so this loads and adds again just before each store.
 */
final class UpdateSinking {
    private static final Set<Op> STEPS =
            Set.of(Op.ADD, Op.SUB, Op.MIN, Op.MAX, Op.AND, Op.OR, Op.XOR, Op.CONVERT, Op.NARROW);
    private static final int MAX_STEPS = 8;

    private final Graph graph;
    private final Dominators dominators;

    /** For a node, the first that has its value. Unlike value numbering, this covers loads from read-only columns. */
    private final Map<Node, Node> equivalents = new HashMap<>();

    private UpdateSinking(Graph graph) {
        this.graph = graph;
        dominators = new Dominators(graph);
        Set<Memory> written = graph.nodes().stream()
                .filter(node -> node.op().writes())
                .flatMap(node -> node.input(0).targets().stream())
                .collect(Collectors.toSet());
        Map<List<?>, Node> seen = new HashMap<>();
        for (Node node : graph.nodes()) {
            if (node.op().kind() == Op.Kind.PURE
                    || (node.is(Op.LOAD)
                            && isPacked(node)
                            && !written.contains(node.input(0).target()))) {
                List<Node> inputs = node.inputs().stream().map(this::equivalent).toList();
                List<?> key = Arrays.asList(node.op(), node.type(), node.detail(), inputs);
                equivalents.put(node, seen.computeIfAbsent(key, unused -> node));
            }
        }
    }

    static void run(Graph graph) {
        List<Node> stores = graph.nodes().stream()
                .filter(node -> node.is(Op.STORE) && isPacked(node))
                .toList();
        if (stores.isEmpty()) {
            return;
        }
        UpdateSinking pass = new UpdateSinking(graph);
        Map<Node, Long> storesByValue =
                stores.stream().collect(Collectors.groupingBy(store -> store.input(2), Collectors.counting()));
        for (Node store : stores) {
            boolean hasTwin = storesByValue.getOrDefault(store.input(2), 0L) > 1;
            Node sunk = pass.sink(store.input(2), store, hasTwin, MAX_STEPS);
            if (sunk != null) {
                store.inputs().set(2, sunk);
            }
        }
        DeadCodeElimination.run(graph);
    }

    private static boolean isPacked(Node access) {
        return access.packedColumn() != null;
    }

    private Node equivalent(Node node) {
        return equivalents.getOrDefault(node, node);
    }

    /**
     * The value, computed again before the store. Null if it does not come from the element, or there is no need.
     *
     * @param hasTwin whether another store has the same value
     */
    private @Nullable Node sink(Node value, Node store, boolean hasTwin, int allowed) {
        if (value.is(Op.PHI) ? holdsElement(value, store) : hasTwin && isElement(value, store, store)) {
            return Builder.before(graph, store).load(store.input(0), store.input(1));
        }
        if (allowed == 0 || !STEPS.contains(value.op())) {
            return null;
        }
        for (int side = 0; side < value.inputs().size(); side++) {
            Node input = sink(value.input(side), store, hasTwin, allowed - 1);
            if (input != null) {
                Node copy = value.copy();
                copy.inputs().set(side, input);
                return store.block().insert(store.block().nodes().indexOf(store), copy);
            }
        }
        return null;
    }

    /** Whether, whenever the store runs, the phi has the value that the store replaces. */
    private boolean holdsElement(Node phi, Node store) {
        List<Block> arms = phi.block().predecessors();
        if (arms.stream().anyMatch(arm -> dominators.dominates(phi.block(), arm))) {
            return false;
        }
        List<Block> others = IntStream.range(0, arms.size())
                .filter(at -> !isElement(phi.input(at), store, arms.get(at).exit()))
                .mapToObj(arms::get)
                .toList();
        return others.size() < arms.size()
                && ElementUpdate.staysUnchanged(store.input(0), phi, store)
                && others.stream().allMatch(arm -> conditionsOf(arm, store).contradict());
    }

    private boolean isElement(Node load, Node store, Node until) {
        return load.is(Op.LOAD)
                && load.input(0) == store.input(0)
                && ElementUpdate.staysUnchanged(load.input(0), load, until)
                && conditionsOf(until.block(), store).implySame(load.input(1), store.input(1));
    }

    private CaseConditions conditionsOf(Block block, Node store) {
        return new CaseConditions(dominators, this::equivalent, block, store.block());
    }
}
