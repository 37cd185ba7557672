package io.dotcompute.translate.internal.analysis;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Folding;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Traversals;
import io.dotcompute.translate.internal.ir.Type;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds whether an element of a small array can be read before it is written. It follows every path, computes the indices
 * that come from constants, and takes both sides of any other branch.
 */
public final class UnwrittenReads {
    private static final int MAX_STEPS = 20_000;
    private static final Set<Op> COMPUTED = Set.of(
            Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.REM, Op.AND, Op.OR, Op.XOR, Op.SHL, Op.SHR, Op.USHR, Op.MIN, Op.MAX);

    /** An edge about to be taken, with the known values of variables and a bit for each element still unwritten. */
    private record State(Block from, Block to, Map<Node, Integer> known, long unwritten) {}

    private final Memory array;
    private final Dominators dominators;
    private final Set<Node> partsOfIndices;
    private final Deque<State> waiting = new ArrayDeque<>();

    private UnwrittenReads(Graph graph, Memory array) {
        this.array = array;
        dominators = new Dominators(graph);
        partsOfIndices = Traversals.reachable(
                graph.nodes().stream()
                        .filter(node -> node.accesses(array))
                        .map(access -> access.input(1))
                        .toList(),
                Node::inputs,
                node -> node.is(Op.PHI) || COMPUTED.contains(node.op()));
    }

    /** False only if, from the end of a loop until it next starts, each element that is read has been written since. */
    public static boolean mayFollow(Graph graph, Memory array, Loop loop) {
        return array.length() < 1 || array.length() > Long.SIZE || new UnwrittenReads(graph, array).search(loop);
    }

    private boolean search(Loop loop) {
        long all = -1L >>> (Long.SIZE - array.length());
        loop.exits().forEach(exit -> waiting.add(new State(loop.header(), exit, Map.of(), all)));
        Set<State> seen = new HashSet<>();
        int steps = 0;
        for (State state = waiting.poll(); state != null; state = waiting.poll()) {
            if (state.unwritten != 0 && state.to != loop.header() && seen.add(state)) {
                steps += state.to.nodes().size();
                if (steps > MAX_STEPS || readsUnwritten(state)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Runs a block, and queues the edges that may be taken from it. */
    private boolean readsUnwritten(State state) {
        Block block = state.to;
        Map<Node, Integer> known = new HashMap<>(state.known);
        known.keySet().removeIf(node -> node.block() == block || !dominators.dominates(node.block(), block));
        int edge = block.predecessors().indexOf(state.from);
        long unwritten = state.unwritten;
        for (Node node : block.nodes()) {
            Integer value = node.is(Op.PHI) ? valueOf(node.input(edge), state.known) : compute(node, known);
            if (value != null && (node.type() == Type.BOOL || !node.is(Op.PHI) || partsOfIndices.contains(node))) {
                known.put(node, value);
            }
            if (node.accesses(array)) {
                Integer index = valueOf(node.input(1), known);
                boolean isOneElement = index != null
                        && index >= 0
                        && index < array.length()
                        && node.input(0).is(Op.ARRAY)
                        && !node.op().isVectorAccess();
                long elements = isOneElement && index != null ? 1L << index : -1;
                if (node.op().reads() && (unwritten & elements) != 0) {
                    return true;
                }
                if (isOneElement) {
                    unwritten &= ~elements;
                }
            }
        }
        Integer test = block.exit().is(Op.BRANCH) ? valueOf(block.exit().input(0), known) : null;
        for (Block next : test == null ? block.successors() : List.of(block.successor(test == 0 ? 1 : 0))) {
            waiting.add(new State(block, next, known, unwritten));
        }
        return false;
    }

    private static @Nullable Integer valueOf(Node node, Map<Node, Integer> known) {
        if (node.type() != Type.INT && node.type() != Type.BOOL) {
            return null;
        }
        return node.isConstant() ? Integer.valueOf((int) node.bits()) : known.get(node);
    }

    private static @Nullable Integer compute(Node node, Map<Node, Integer> known) {
        if (!node.is(Op.COMPARE) && !COMPUTED.contains(node.op())) {
            return null;
        }
        Integer left = valueOf(node.input(0), known);
        Integer right = valueOf(node.input(1), known);
        if (left == null || right == null) {
            return null;
        }
        return node.is(Op.COMPARE)
                ? (node.detail(Relation.class).holds(left, right) ? 1 : 0)
                : (int) Folding.evaluate(node.op(), Type.INT, left, right);
    }
}
