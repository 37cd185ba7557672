package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.ir.Graph;

/** Repeats the clean-up passes until none finds anything. */
final class Simplifier {
    private Simplifier() {}

    static void run(Graph graph) {
        boolean changed;
        do {
            graph.normalizeEdges();
            changed = ValueNumbering.run(graph);
            DeadCodeElimination.run(graph);
            changed |= CfgSimplifier.run(graph);
            changed |= IfConversion.run(graph);
        } while (changed);
    }
}
