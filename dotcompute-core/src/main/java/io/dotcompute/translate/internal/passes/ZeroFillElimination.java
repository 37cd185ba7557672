package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.analysis.CountedLoop;
import io.dotcompute.translate.internal.analysis.UnwrittenReads;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Drops the loop that zeroes a small local array, if no element is read before it is written again. NVIDIA's compiler
 * merges the zeros into vector stores, and then cannot keep an array with varying indices in registers.
 */
final class ZeroFillElimination {
    private static final int MAX_ARRAYS = 32;

    private ZeroFillElimination() {}

    static void run(Graph graph) {
        int tried = 0;
        boolean changed = false;
        for (Loop loop : Loop.findAll(new Dominators(graph))) {
            Node store = zeroStore(loop);
            Block header = loop.header();
            if (store != null
                    && tried++ < MAX_ARRAYS
                    && !graph.has(node -> !loop.contains(node.block())
                            && node.inputs().stream().anyMatch(loop::defines))
                    && !UnwrittenReads.mayFollow(graph, store.input(0).target(), loop)) {
                store.block().nodes().remove(store);
                header.exit().inputs().set(0, graph.constant(Type.BOOL, loop.contains(header.successor(0)) ? 0 : 1));
                changed = true;
            }
        }
        if (changed) {
            Simplifier.run(graph);
        }
    }

    /** The store of a loop that does nothing but zero the whole of a local array, or null. */
    private static @Nullable Node zeroStore(Loop loop) {
        CountedLoop counted = CountedLoop.of(loop);
        List<Node> effects = loop.nodes().stream()
                .filter(node -> !node.op().isRemovable() && node.op().kind() != Op.Kind.EXIT)
                .toList();
        if (counted == null || loop.blocks().size() != 2 || effects.size() != 1) {
            return null;
        }
        Node store = effects.get(0);
        return store.is(Op.STORE)
                        && store.block() != loop.header()
                        && store.input(0).is(Op.ARRAY)
                        && store.input(0).target().space() == Memory.Space.PRIVATE
                        && store.input(1) == counted.counter()
                        && store.input(2).isConstant(0)
                        && covers(counted, store.input(0).target().length(), store)
                ? store
                : null;
    }

    private static boolean covers(CountedLoop counted, int length, Node store) {
        Loop loop = counted.loop();
        return counted.initial(counted.counter()).isConstant(0)
                && counted.step().isConstant(1)
                && counted.relation() == Relation.LT
                && counted.bound().isConstant(length)
                && loop.header().exit().input(0) == counted.test()
                && store.block().exit().is(Op.JUMP);
    }
}
