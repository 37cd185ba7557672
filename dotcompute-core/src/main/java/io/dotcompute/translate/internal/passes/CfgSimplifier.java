package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Op;

/** Turns branches on constants into jumps, and joins blocks that always follow one another. */
final class CfgSimplifier {
    private CfgSimplifier() {}

    static boolean run(Graph graph) {
        boolean changed = false;
        for (Block block : graph.blocks()) {
            if (block.exit().is(Op.BRANCH) && block.exit().input(0).isConstant()) {
                Block taken = block.successor(block.exit().input(0).isConstant(0) ? 1 : 0);
                block.reopen();
                new Builder(graph, block).jump(taken);
                changed = true;
            }
        }
        graph.normalizeEdges();
        for (Block block : graph.blocks()) {
            while (!block.nodes().isEmpty()
                    && block.exit().is(Op.JUMP)
                    && block.successor(0).predecessors().size() == 1
                    && block.successor(0).phis().isEmpty()) {
                block.absorbSuccessor();
                changed = true;
            }
        }
        return changed;
    }
}
