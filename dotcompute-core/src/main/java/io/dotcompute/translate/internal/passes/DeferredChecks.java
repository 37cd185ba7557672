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
 * The index checks of a loop that can safely run twice. In its twin they only clamp their index and raise a flag, and the
 * original loop then runs from the start to raise the exception. A CPU goes there at once, since it predicts a branch
 * for less than a clamp costs.
 */
final class DeferredChecks {
    private final Graph graph;
    private final List<Node> checks;
    private final Map<Node, List<Node>> lengthsByAccess = new LinkedHashMap<>();

    /** @param covered the checks that the twin does not have */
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
            Block block = check.block();
            Block rest = block.splitAt(block.nodes().indexOf(check));
            rest.nodes().remove(check);
            Builder builder = new Builder(graph, block);
            builder.setPosition(check.position());
            Node index = narrow(check.input(0));
            Node clamped = clamp(index, check.input(1), builder);
            Node outside = builder.compare(clamped, Relation.NE, index);
            // A GPU gathers the bits that differ in one step, and a flag in two.
            Node difference = index.type() == Type.INT
                    ? builder.binary(Op.XOR, clamped, index)
                    : builder.select(outside, graph.constant(1), graph.constant(0));
            builder.set(failed, builder.binary(Op.OR, builder.get(failed), difference));
            builder.branch(builder.binary(Op.AND, graph.onCpu(), outside), original, rest);
        }
    }

    private static Node clamp(Node index, Node length, Builder builder) {
        Node narrow = narrow(index);
        return builder.binary(Op.CLAMP, narrow, builder.binary(Op.SUB, builder.convert(length, narrow.type()), 1));
    }

    /** A GPU takes two steps for each operation on longs. */
    private static Node narrow(Node index) {
        return index.widens() ? index.input(0) : index;
    }

    /** Not for a row's length: a launch only provides for a clamped read of the whole array's last element. */
    private static boolean canDefer(Node effect) {
        return effect.is(Op.CHECK_INDEX)
                && effect.detail(Fault.class).kind() == Fault.Kind.INDEX
                && effect.input(1).isLeaf()
                && !(effect.input(1).detail() instanceof Input.Length length && length.dimension() > 0);
    }

    /** A count in local memory that nobody reads before the next barrier. After a fault the group ends there. */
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

    /** Constant lengths do not say whose they are. Clamping to another's is harmless if its check raises the flag. */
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
