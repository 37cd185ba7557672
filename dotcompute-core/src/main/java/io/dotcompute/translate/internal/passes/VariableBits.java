package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.ir.Variable;

/** A variable's value as an int or a long, to keep in memory. A pointer is the number of its target. */
final class VariableBits {
    private VariableBits() {}

    static Node encode(Variable variable, Builder builder) {
        Graph graph = builder.graph();
        Node value = builder.get(variable);
        if (variable.type() == Type.BOOL) {
            return builder.select(value, graph.constant(1), graph.constant(0));
        }
        if (variable.type() != Type.POINTER) {
            return builder.toBits(value);
        }
        Node choice = graph.constant(0);
        for (int i = 1; i < variable.targets().size(); i++) {
            choice = builder.select(
                    builder.compare(
                            value, Relation.EQ, graph.array(variable.targets().get(i))),
                    graph.constant(i),
                    choice);
        }
        return choice;
    }

    static Node decode(Variable variable, Node bits, Builder builder) {
        Graph graph = builder.graph();
        if (variable.type() == Type.BOOL) {
            return builder.compare(bits, Relation.NE, 0);
        }
        if (variable.type() != Type.POINTER) {
            return builder.fromBits(bits, variable.type());
        }
        Node pointer = graph.array(variable.targets().get(0));
        for (int i = 1; i < variable.targets().size(); i++) {
            pointer = builder.select(
                    builder.compare(bits, Relation.EQ, i),
                    graph.array(variable.targets().get(i)),
                    pointer);
        }
        return pointer;
    }
}
