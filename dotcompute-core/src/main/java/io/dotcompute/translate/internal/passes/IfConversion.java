package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Proof;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Rebuilds {@code &&}, {@code ||} and {@code ?:} from branches, where the parts are cheap and cannot fail. */
final class IfConversion {
    private static final int MAX_NODES = 12;

    private IfConversion() {}

    static boolean run(Graph graph) {
        boolean changed = false;
        List<Block> blocks = new ArrayList<>(graph.blocks());
        Collections.reverse(blocks);
        for (Block block : blocks) {
            if (block.exit().is(Op.BRANCH)) {
                changed |= joinTests(graph, block, 0) || joinTests(graph, block, 1) || select(graph, block);
            }
        }
        return changed;
    }

    /** Merges a branch with the next one on its {@code side}, if the two have a target in common. */
    private static boolean joinTests(Graph graph, Block block, int side) {
        Block second = block.successor(side);
        Block skip = block.successor(1 - side);
        if (!second.exit().is(Op.BRANCH) || !isCheap(second)) {
            return false;
        }
        int skipSide = goTogether(skip, second.successor(0)) ? 0 : 1;
        if (!goTogether(skip, second.successor(skipSide))) {
            return false;
        }
        Block onward = second.successor(1 - skipSide);
        second.successor(skipSide).reopen();
        Node secondTest = second.reopen().input(0);
        Node branch = block.reopen();
        Builder builder = new Builder(graph, block);
        builder.setPosition(branch.position());
        hoist(second.nodes(), block);
        Node agreeing = skipSide == 1 - side ? secondTest : builder.not(secondTest);
        builder.branch(
                builder.binary(side == 0 ? Op.AND : Op.OR, branch.input(0), agreeing),
                side == 0 ? onward : skip,
                side == 0 ? skip : onward);
        return true;
    }

    private static boolean select(Graph graph, Block block) {
        Block ifTrue = block.successor(0);
        Block ifFalse = block.successor(1);
        if (!jumpToSameBlock(ifTrue, ifFalse) || !isCheap(ifTrue) || !isCheap(ifFalse)) {
            return false;
        }
        Block join = ifTrue.successor(0);
        Node branch = block.reopen();
        hoist(ifTrue.nodes().subList(0, ifTrue.nodes().size() - 1), block);
        hoist(ifFalse.nodes().subList(0, ifFalse.nodes().size() - 1), block);
        Builder builder = new Builder(graph, block);
        builder.setPosition(branch.position());
        for (Node phi : join.phis()) {
            phi.inputs().add(builder.select(branch.input(0), phi.incoming(ifTrue), phi.incoming(ifFalse)));
        }
        builder.jump(join);
        ifTrue.reopen();
        ifFalse.reopen();
        return true;
    }

    private static boolean goTogether(Block a, Block b) {
        return a.nodes().size() == 1
                && b.nodes().size() == 1
                && jumpToSameBlock(a, b)
                && a.successor(0).phis().stream().allMatch(phi -> phi.incoming(a) == phi.incoming(b));
    }

    private static boolean jumpToSameBlock(Block a, Block b) {
        return a.exit().is(Op.JUMP) && b.exit().is(Op.JUMP) && a.successor(0) == b.successor(0);
    }

    private static boolean isCheap(Block block) {
        return block.nodes().size() <= MAX_NODES
                && block.nodes().stream()
                        .allMatch(node -> node == block.exit()
                                || (node.op().kind() == Op.Kind.PURE
                                        && !node.is(Op.CALL)
                                        && !node.op().divides()
                                        && node.proof() == Proof.NONE));
    }

    private static void hoist(List<Node> nodes, Block target) {
        nodes.forEach(target::add);
        nodes.clear();
    }
}
