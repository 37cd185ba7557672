package io.dotcompute.translate.internal.analysis;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.RawBits;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Folding;
import io.dotcompute.translate.internal.ir.Memory;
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
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the array accesses of single items by interpreting only the control flow that depends on the launch's integers,
 * without reading any array. An item is certain to make each reported access, unless it faults first. Safe from many
 * threads.
 */
final class AccessSampler {
    private static final int MAX_VISITS = 3;

    /** A plain read or write of an argument's element, or an accumulation. */
    record Access(Node node, Memory memory, long index) {
        boolean writes() {
            return node.op().writes();
        }
    }

    private final GraphAnalyses analyses;
    private final Dominators postDominators;
    private final Map<Block, List<Node>> steps = new HashMap<>();
    private final Map<Block, Set<Block>> skipped = new ConcurrentHashMap<>();

    AccessSampler(GraphAnalyses analyses) {
        this.analyses = analyses;
        List<Block> blocks = analyses.dominators.order();
        postDominators = Dominators.towards(
                blocks.stream().filter(block -> block.exit().is(Op.RETURN)).toList());
        Set<Node> accesses = analyses.globalAccesses().stream()
                .filter(node -> !node.is(Op.ATOMIC) && node.input(0).isLeaf())
                .collect(Collectors.toSet());
        List<Node> roots = Stream.concat(
                        accesses.stream().map(access -> access.input(1)),
                        blocks.stream().flatMap(block -> block.exit().inputs().stream()))
                .toList();
        Set<Node> needed = Traversals.reachable(roots, Node::inputs, AccessSampler::isComputable);
        for (Block block : blocks) {
            steps.put(
                    block,
                    block.nodes().stream()
                            .filter(node ->
                                    needed.contains(node) || accesses.contains(node) || node.is(Op.GRID_BARRIER))
                            .toList());
        }
    }

    private static boolean isComputable(Node node) {
        boolean integers = Stream.concat(Stream.of(node), node.inputs().stream())
                .allMatch(part -> part.type().isIntegral() || part.type() == Type.BOOL);
        return integers && (node.is(Op.PHI) || (node.op().kind() == Op.Kind.PURE && !node.is(Op.CALL)));
    }

    /** @param inputRanges a single value for each id of this item, and for each input that is known */
    List<Access> run(InputRanges inputRanges) {
        return new Item(inputRanges).run();
    }

    private final class Item {
        private final InputRanges inputRanges;
        private final Map<Node, @Nullable Long> values = new HashMap<>();
        private final Map<Block, Integer> visits = new HashMap<>();
        private final List<Access> accesses = new ArrayList<>();

        Item(InputRanges inputRanges) {
            this.inputRanges = inputRanges;
        }

        List<Access> run() {
            Block block = analyses.graph.entry();
            Block from = null;
            while (postDominators.contains(block)
                    && execute(block, from)
                    && !block.successors().isEmpty()) {
                int visit = visits.merge(block, 1, Integer::sum);
                List<Block> open = block.successors().stream()
                        .filter(postDominators::contains)
                        .toList();
                Long test = block.exit().is(Op.BRANCH) && visit <= MAX_VISITS
                        ? valueOf(block.exit().input(0))
                        : null;
                if (test != null || open.size() == 1) {
                    from = block;
                    block = test != null ? block.successor(test != 0 ? 0 : 1) : open.get(0);
                } else {
                    Block join = postDominators.parent(block);
                    if (join.nodes().isEmpty() || !forget(block, join)) {
                        break;
                    }
                    from = null;
                    block = join;
                }
            }
            return accesses;
        }

        /**
         * Skips code that may or may not run. Returns false if that code has a grid barrier, since accesses on either
         * side of one cannot race.
         */
        private boolean forget(Block branch, Block join) {
            Set<Block> between = skipped.computeIfAbsent(
                    branch,
                    unused -> Traversals.reachable(branch.successors(), Block::successors, block -> block != join));
            List<Node> nodes = between.stream()
                    .flatMap(block -> requireNonNull(steps.get(block)).stream())
                    .toList();
            nodes.forEach(values::remove);
            return nodes.stream().noneMatch(node -> node.is(Op.GRID_BARRIER));
        }

        private boolean execute(Block block, @Nullable Block from) {
            List<Node> nodes = requireNonNull(steps.get(block));
            Map<Node, @Nullable Long> incoming = new HashMap<>();
            for (Node node : nodes) {
                if (node.is(Op.PHI)) {
                    incoming.put(node, from == null ? null : valueOf(node.incoming(from)));
                }
            }
            values.putAll(incoming);
            for (Node node : nodes.subList(incoming.size(), nodes.size())) {
                if (node.is(Op.GRID_BARRIER)) {
                    return false;
                }
                if (!node.op().accessesMemory()) {
                    values.put(node, evaluate(node));
                    continue;
                }
                Long index = valueOf(node.input(1));
                if (index != null) {
                    accesses.add(new Access(node, node.input(0).target(), index));
                }
            }
            return true;
        }

        private @Nullable Long valueOf(Node node) {
            if (node.isConstant()) {
                return node.bits();
            }
            if (!node.isLeaf()) {
                return values.get(node);
            }
            Range range = inputRanges.of(node);
            return range.isExact() ? range.low() : null;
        }

        private @Nullable Long evaluate(Node node) {
            Long a = valueOf(node.input(0));
            if (a != null && node.is(Op.SELECT)) {
                return valueOf(node.input(a != 0 ? 1 : 2));
            }
            Long b = node.inputs().size() > 1 ? valueOf(node.input(1)) : a;
            if (a == null || b == null || (node.op().divides() && b == 0)) {
                return null;
            }
            long result = switch (node.op()) {
                case CONVERT -> a;
                case NEG -> -a;
                case ABS -> a < 0 ? -a : a;
                case NOT -> a ^ 1;
                case NARROW -> RawBits.of(RawBits.box(node.detail(ElementType.class), a));
                case COMPARE -> node.detail(Relation.class).holds(a, b) ? 1 : 0;
                default -> Folding.evaluate(node.op(), node.type(), a, b);
            };
            return node.type() == Type.LONG ? result : (int) result;
        }
    }
}
