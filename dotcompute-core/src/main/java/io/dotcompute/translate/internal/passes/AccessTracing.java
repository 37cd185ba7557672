package io.dotcompute.translate.internal.passes;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * A copy of a prepared graph with an {@link Op#TRACE} in each loop, and before each access to an array that several items
 * can see. It takes every argument but a boolean one as a device array, since only those can be overlapping slices.
 *
 * @param arrays by the number that a trace gives: the arguments, then local memory
 * @param sites the accesses, by the number that a trace gives
 */
public record AccessTracing(Graph graph, List<Memory> arrays, List<Node> sites) {

    public static AccessTracing of(Graph prepared, List<Memory> arguments) {
        Graph graph = prepared.copy();
        VectorScalarization.run(graph);
        List<Memory> arrays = new ArrayList<>();
        for (Memory argument : arguments) {
            arrays.add(Memory.argument(argument.path(), argument.element(), argument.element() != ElementType.BOOLEAN));
        }
        for (Node node : graph.nodes()) {
            node.inputs()
                    .replaceAll(input -> input.detail() instanceof Memory memory && arguments.contains(memory)
                            ? graph.array(arrays.get(arguments.indexOf(memory)))
                            : input);
        }
        graph.memories().stream()
                .filter(memory -> memory.space() == Memory.Space.LOCAL)
                .forEach(arrays::add);
        List<Node> sites = graph.nodes().stream()
                .filter(node -> node.op().accessesMemory()
                        && arrays.contains(node.input(0).target()))
                .toList();
        AccessTracing traced = new AccessTracing(graph, arrays, sites);
        for (int site = 0; site < sites.size(); site++) {
            traced.trace(site);
        }
        for (Loop loop : Loop.findAll(new Dominators(graph))) {
            Builder.before(graph, loop.header().exit()).effect(Op.TRACE, null);
        }
        return traced;
    }

    private void trace(int site) {
        Node access = sites.get(site);
        Builder builder = Builder.before(graph, access);
        Node pointer = access.input(0);
        Node index = builder.convert(access.input(1), Type.LONG);
        if (pointer.target().isDeviceArray()) {
            access.inputs().set(1, index);
        }
        Node changes = access.is(Op.STORE)
                ? builder.compare(
                        builder.toBits(builder.load(pointer, access.input(1))),
                        Relation.NE,
                        builder.toBits(access.input(2)))
                : graph.constant(Type.BOOL, 0);
        builder.effect(Op.TRACE, site, numberOf(pointer, builder), index, changes);
    }

    private Node numberOf(Node pointer, Builder builder) {
        List<Memory> targets = pointer.targets();
        Node number = graph.constant(arrays.indexOf(targets.get(0)));
        for (Memory other : targets.subList(1, targets.size())) {
            number = builder.select(
                    builder.compare(pointer, Relation.EQ, graph.array(other)),
                    graph.constant(arrays.indexOf(other)),
                    number);
        }
        return number;
    }
}
