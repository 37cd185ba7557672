package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import java.util.List;

/** Hoists invariant loads out of a loop's condition, such as {@code starts[row + 1]} in {@code j < starts[row + 1]}. */
final class LoopTestHoisting {
    private LoopTestHoisting() {}

    static void run(Graph graph) {
        for (Loop loop : Loop.findAll(new Dominators(graph))) {
            Block header = loop.header();
            if (loop.entries().size() != 1
                    || !header.has(node -> node.is(Op.LOAD))
                    || loop.has(node -> node.isConvergent() || node.is(Op.GRID_BARRIER))) {
                continue;
            }
            Block before = loop.entries().get(0);
            for (Node node : List.copyOf(header.nodes())) {
                boolean movable = node.op().kind() == Op.Kind.PURE
                        || node.op().isCheck()
                        || (node.is(Op.LOAD) && !loop.has(other -> mayChange(other, node)));
                if (movable && node.inputs().stream().noneMatch(loop::defines)) {
                    header.nodes().remove(node);
                    before.insert(before.nodes().size() - 1, node);
                } else if (!node.op().isRemovable()) {
                    break;
                }
            }
        }
    }

    private static boolean mayChange(Node node, Node load) {
        Memory read = load.input(0).target();
        return node.op().writes()
                && node.input(0).target().space() == read.space()
                && node.input(0).target().element() == read.element();
    }
}
