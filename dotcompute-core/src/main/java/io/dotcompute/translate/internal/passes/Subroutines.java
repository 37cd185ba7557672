package io.dotcompute.translate.internal.passes;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Refusal;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Subroutine;
import io.dotcompute.translate.internal.ir.Traversals;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns recursion into loops. A call pushes where it returns to and the values that outlive it on a stack in the item's own
 * memory, and jumps to the subroutine's start.
 */
final class Subroutines {
    private static final int MAX_STACK_BYTES = 128 << 10;

    private record Call(Block from, Block rest, List<Variable> saved) {}

    private final Graph graph;

    /** The front end's own variables, which hold arguments, results and counts for all levels. */
    private final Set<Variable> global;

    /** For each store to a stack, the load that reads it back. */
    private final Map<Node, Node> restores = new HashMap<>();

    private Subroutines(Graph graph) {
        this.graph = graph;
        global = variablesIn(graph.nodes(), node -> true);
    }

    /** Also turns the front end's variables into SSA values. */
    static void lower(Graph graph) {
        Subroutines pass = new Subroutines(graph);
        if (pass.global.isEmpty() && !graph.has(node -> node.is(Op.ENTER))) {
            return;
        }
        pass.findTargets();
        if (graph.has(node -> node.is(Op.INVOKE))) {
            pass.lowerCalls();
        }
        graph.blocks().forEach(block -> block.nodes().removeIf(node -> node.is(Op.ENTER) || node.is(Op.LEAVE)));
        SsaConstruction.run(graph);
        pass.dropUnreadStores();
    }

    private static Set<Variable> variablesIn(List<Node> nodes, Predicate<Node> test) {
        return nodes.stream()
                .filter(node -> node.detail() instanceof Variable && test.test(node))
                .map(node -> node.detail(Variable.class))
                .collect(Collectors.toSet());
    }

    private void findTargets() {
        List<Node> sets = graph.nodes().stream()
                .filter(node -> node.is(Op.SET) && node.input(0).type() == Type.POINTER)
                .toList();
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Node set : sets) {
                changed |= set.detail(Variable.class).addTargets(set.input(0).targets());
            }
        }
    }

    private void lowerCalls() {
        graph.nodes().stream()
                .filter(node -> node.detail() instanceof Subroutine)
                .forEach(marker -> {
                    Block block = marker.block();
                    new Builder(graph, block).jump(block.splitAt(block.nodes().indexOf(marker) + 1));
                });
        SsaDestruction.all(graph);
        List<Node> entries = new ArrayList<>(markers(Op.ENTER, null));
        // Inner ones first: what an outer call must save depends on their real edges.
        Collections.reverse(entries);
        entries.forEach(enter -> global.add(enter.detail(Subroutine.class).depth()));
        entries.forEach(this::lower);
        SsaDestruction.all(graph);
        Reducibility.restore(graph);
    }

    private List<Node> markers(Op op, @Nullable Subroutine of) {
        return graph.nodes().stream()
                .filter(node -> node.is(op) && (of == null || node.detail() == of))
                .toList();
    }

    private void lower(Node enter) {
        Subroutine subroutine = enter.detail(Subroutine.class);
        List<Node> invocations = markers(Op.INVOKE, subroutine);
        if (invocations.isEmpty()) {
            return;
        }
        Node leave = markers(Op.LEAVE, subroutine).stream().findFirst().orElse(null);
        Block start = enter.block().successor(0);
        Block after = leave == null ? null : leave.block().successor(0);
        List<Node> body = Traversals.reachable(List.of(start), Block::successors, block -> block != after).stream()
                .flatMap(block -> block.nodes().stream())
                .toList();
        if (body.stream().anyMatch(node -> node.isConvergent() || node.is(Op.GRID_BARRIER))) {
            throw Refusal.at(subroutine.overflow().at(), "have a barrier in a recursive method", "Write a loop");
        }
        Set<Variable> changed = variablesIn(body, node -> node.is(Op.SET));
        changed.removeAll(global);
        Liveness liveness = new Liveness(graph);
        List<Call> calls = new ArrayList<>();
        for (Node invocation : invocations) {
            Block rest = invocation.block().successor(0);
            calls.add(new Call(
                    invocation.block(),
                    rest,
                    liveness.at(rest).stream().filter(changed::contains).toList()));
            invocation.block().nodes().remove(invocation);
        }
        Stack stack = new Stack(subroutine, calls);
        stack.push(enter.block(), 0, List.of(), start);
        for (int number = 0; number < calls.size(); number++) {
            stack.push(calls.get(number).from, number + 1, calls.get(number).saved, start);
        }
        if (leave != null && after != null) {
            stack.pop(leave.block(), calls, after);
        }
    }

    /** A frame of ints, which starts with the number of the call, and one of longs for the wide values. */
    private final class Stack {
        private final Subroutine subroutine;
        private final int[] frameLengths = {1, 0};
        private final Node[] arrays = new Node[2];
        private final Map<List<Object>, Node> stores = new HashMap<>();

        Stack(Subroutine subroutine, List<Call> calls) {
            this.subroutine = subroutine;
            for (Call call : calls) {
                int wide = (int) call.saved.stream()
                        .filter(variable -> widthOf(variable) == 1)
                        .count();
                frameLengths[0] = Math.max(frameLengths[0], 1 + call.saved.size() - wide);
                frameLengths[1] = Math.max(frameLengths[1], wide);
            }
            for (int width = 0; width < 2; width++) {
                arrays[width] = graph.array(Memory.allocated(
                        "stack",
                        Memory.Space.PRIVATE,
                        width == 0 ? ElementType.INT : ElementType.LONG,
                        frameLengths[width] * subroutine.maxDepth()));
            }
            if (arrays[0].target().fixedBytes() + arrays[1].target().fixedBytes() > MAX_STACK_BYTES) {
                throw Refusal.at(
                        subroutine.overflow().at(),
                        "have a stack of more than " + MAX_STACK_BYTES + " bytes, as " + subroutine.maxDepth()
                                + " calls of this method need",
                        "Allow fewer with KernelLimits.stackDepth");
            }
        }

        private static int widthOf(Variable variable) {
            return variable.type().bits() == 64 ? 1 : 0;
        }

        private Node slot(Builder builder, Node depth, int width, int offset) {
            return builder.binary(Op.ADD, builder.binary(Op.MUL, depth, frameLengths[width]), offset);
        }

        void push(Block from, int number, List<Variable> saved, Block start) {
            from.reopen();
            Builder builder = new Builder(graph, from);
            builder.setPosition(subroutine.overflow().at());
            Block overflow = new Block();
            Block room = new Block();
            builder.branch(
                    builder.compare(builder.get(subroutine.depth()), Relation.GE, subroutine.maxDepth()),
                    overflow,
                    room);
            builder.continueIn(overflow);
            builder.effect(Op.THROW, subroutine.overflow());
            builder.continueIn(room);
            Node depth = builder.get(subroutine.depth());
            builder.store(arrays[0], slot(builder, depth, 0, 0), graph.constant(number));
            int[] next = {1, 0};
            for (Variable variable : saved) {
                int width = widthOf(variable);
                Node at = slot(builder, depth, width, next[width]++);
                stores.put(
                        List.of(number, variable),
                        builder.effect(Op.STORE, null, arrays[width], at, VariableBits.encode(variable, builder)));
            }
            builder.set(subroutine.depth(), builder.binary(Op.ADD, depth, 1));
            builder.jump(start);
        }

        void pop(Block from, List<Call> calls, Block after) {
            from.reopen();
            Builder builder = new Builder(graph, from);
            Node depth = builder.binary(Op.SUB, builder.get(subroutine.depth()), 1);
            builder.set(subroutine.depth(), depth);
            Node caller = builder.load(arrays[0], slot(builder, depth, 0, 0));
            for (int number = 1; number <= calls.size(); number++) {
                Block resume = new Block();
                Block other = new Block();
                builder.branch(builder.compare(caller, Relation.EQ, number), resume, other);
                builder.continueIn(resume);
                int[] next = {1, 0};
                for (Variable variable : calls.get(number - 1).saved) {
                    int width = widthOf(variable);
                    Node bits = builder.load(arrays[width], slot(builder, depth, width, next[width]++));
                    restores.put(requireNonNull(stores.get(List.of(number, variable))), bits);
                    builder.set(variable, VariableBits.decode(variable, bits, builder));
                }
                builder.jump(calls.get(number - 1).rest);
                builder.continueIn(other);
            }
            builder.jump(after);
        }
    }

    /** Liveness counted the uses by dead code, such as the ids of objects that are never compared. */
    private void dropUnreadStores() {
        if (restores.isEmpty()) {
            return;
        }
        Map<Node, Node> storeOf = new HashMap<>();
        restores.forEach((store, load) -> storeOf.put(load, store));
        Set<Node> needed = Traversals.reachable(
                graph.nodes().stream()
                        .filter(node -> !node.op().isRemovable() && !restores.containsKey(node))
                        .toList(),
                node -> Stream.concat(node.inputs().stream(), Stream.ofNullable(storeOf.get(node)))
                        .toList(),
                node -> true);
        graph.blocks().forEach(block -> block.nodes().retainAll(needed));
    }
}
