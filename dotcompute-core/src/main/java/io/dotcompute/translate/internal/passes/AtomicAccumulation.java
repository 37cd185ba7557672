package io.dotcompute.translate.internal.passes;

import io.dotcompute.kernel.internal.AtomicUpdate;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.analysis.ElementUpdate;
import io.dotcompute.translate.internal.ir.Accumulation;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.ir.Verifier;
import java.util.Collections;
import java.util.Set;

/** Turns the load, operation and store of an update into {@link Op#ACCUMULATE}, so that items may share the element. */
public final class AtomicAccumulation {
    private AtomicAccumulation() {}

    /** A copy of a prepared graph in which all updates of these arrays are atomic. */
    public static Graph of(Graph prepared, Set<Memory> shared) {
        Graph graph = prepared.copy();
        for (ElementUpdate update : ElementUpdate.findAll(graph)) {
            if (!Collections.disjoint(update.targets(), shared)) {
                Builder builder = Builder.before(graph, update.store());
                update.steps().forEach(step -> accumulate(update.store(), step, builder));
                update.store().block().nodes().remove(update.store());
            }
        }
        DeadCodeElimination.run(graph);
        Verifier.verify(graph);
        return graph;
    }

    private static void accumulate(Node store, ElementUpdate.Step step, Builder builder) {
        ElementType element = store.input(0).target().element();
        AtomicUpdate update = step.op() == Op.SUB
                ? AtomicUpdate.ADD
                : AtomicUpdate.valueOf(step.op().name());
        Node operand = step.operand();
        if (step.op() == Op.SUB) {
            operand = builder.add(Op.NEG, operand.type(), null, operand);
        }
        // The high bits of a long cannot reach a narrower sum.
        if (operand.type() == Type.LONG && update != AtomicUpdate.MIN && update != AtomicUpdate.MAX) {
            operand = builder.convert(operand, Type.of(element) == Type.INT ? Type.INT : Type.LONG);
        }
        builder.effect(
                Op.ACCUMULATE,
                new Accumulation(update, element, operand.type()),
                store.input(0),
                store.input(1),
                operand);
    }
}
