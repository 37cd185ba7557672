package io.dotcompute.translate.internal.passes;

import io.dotcompute.kernel.internal.AtomicUpdate;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.BlockCopies;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Input;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.ir.Variable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Defers the index checks of a loop that can safely run twice. In the cloned loop a check only clamps its index and
 * sets a flag. If the flag is set, the original loop then runs from the start and raises the exception. A CPU jumps to
 * the original loop at once, since a predicted branch costs it less than a clamp.
 */
final class DeferredChecks {
    private final Graph graph;
    private final List<Node> checks;
    private final Map<Node, List<Node>> lengthsByAccess = new LinkedHashMap<>();

    /** @param covered the checks that the cloned loop does not have */
    DeferredChecks(Graph graph, Loop loop, List<Node> covered, Dominators dominators) {
        this.graph = graph;
        List<Node> effects = loop.nodes().stream()
                .filter(node -> node.op().kind() == Op.Kind.EFFECT
                        && !covered.contains(node)
                        && !isLocalCounter(node, loop, graph))
                .toList();
        checks = effects.stream().allMatch(DeferredChecks::canDefer) ? effects : List.of();
        for (Node access : loop.nodes()) {
            if (access.is(Op.LOAD) || access.is(Op.ATOMIC)) {
                lengthsByAccess.put(
                        access,
                        checks.stream()
                                .filter(check -> mayGuard(check, access, dominators))
                                .map(check -> check.input(1))
                                .distinct()
                                .toList());
            }
        }
    }

    boolean isEmpty() {
        return checks.isEmpty();
    }

    void addTo(LoopGuard guard, Builder builder) {
        for (Node check : checks) {
            guard.require(builder.compare(check.input(1), Relation.GT, 0));
            if (check.input(0).widens()) {
                guard.require(builder.compare(check.input(1), Relation.LE, Integer.MAX_VALUE));
            }
        }
    }

    /**
     * @param failed an int, which stays 0 while all checks pass
     * @param original where the original loop starts
     */
    void applyTo(BlockCopies clone, Variable failed, Block original) {
        lengthsByAccess.forEach((node, lengths) -> {
            Node access = clone.of(node);
            Builder builder = Builder.before(graph, access);
            for (Node length : lengths) {
                Node index = access.input(1);
                access.inputs().set(1, builder.convert(clamp(index, length, builder), index.type()));
            }
        });
        for (Node check : checks.stream().map(clone::of).toList()) {
            Builder builder = new Builder(graph, check.block());
            Block rest = builder.cutOut(check);
            Node index = check.input(0).unwidened();
            Node clamped = clamp(index, check.input(1), builder);
            Node outside = builder.compare(clamped, Relation.NE, index);
            // On a GPU, accumulating the bits that differ takes one instruction, whereas a flag takes two.
            Node difference = index.type() == Type.INT
                    ? builder.binary(Op.XOR, clamped, index)
                    : builder.select(outside, graph.constant(1), graph.constant(0));
            builder.set(failed, builder.binary(Op.OR, builder.get(failed), difference));
            builder.branch(builder.binary(Op.AND, graph.onCpu(), outside), original, rest);
        }
    }

    private static Node clamp(Node index, Node length, Builder builder) {
        // A GPU takes two instructions for each operation on longs.
        Node narrow = index.unwidened();
        return builder.binary(Op.CLAMP, narrow, builder.binary(Op.SUB, builder.convert(length, narrow.type()), 1));
    }

    /**
     * A check against a row's length is never deferred: a launch only provides for a clamped read of the whole array's
     * last element.
     */
    private static boolean canDefer(Node effect) {
        return effect.is(Op.CHECK_INDEX)
                && effect.detail(Fault.class).kind() == Fault.Kind.INDEX
                && effect.input(1).isLeaf()
                && !(effect.input(1).detail() instanceof Input.Length length && length.dimension() > 0);
    }

    /**
     * Whether this adds to a counter in local memory that is not read before the next barrier. After a fault the group
     * ends at that barrier, so running the addition twice is harmless.
     */
    private static boolean isLocalCounter(Node node, Loop loop, Graph graph) {
        if (node.detail() != AtomicUpdate.ADD
                || !node.type().isIntegral()
                || !node.input(0).isLeaf()
                || node.input(0).target().space() != Memory.Space.LOCAL) {
            return false;
        }
        Predicate<Node> readsIt = other -> other.op().reads()
                && other.input(0).targets().contains(node.input(0).target());
        return !loop.has(other -> !other.is(Op.ATOMIC) && readsIt.test(other))
                && !graph.has(
                        user -> user.inputs().stream().anyMatch(used -> used.is(Op.ATOMIC) && readsIt.test(used)));
    }

    /**
     * A constant length does not identify its array. Clamping to another array's length is harmless, since that check
     * sets the flag.
     */
    private static boolean mayGuard(Node check, Node access, Dominators dominators) {
        return check.input(0) == access.input(1)
                && dominators.dominates(check.block(), access.block())
                && access.input(0).targets().stream().anyMatch(memory -> mayBeLengthOf(check.input(1), memory));
    }

    private static boolean mayBeLengthOf(Node length, Memory memory) {
        return length.detail() instanceof Input.Length of
                ? memory.space() == Memory.Space.GLOBAL && of.array().equals(memory.path())
                : memory.space() != Memory.Space.GLOBAL || memory.path().isConstant();
    }
}
