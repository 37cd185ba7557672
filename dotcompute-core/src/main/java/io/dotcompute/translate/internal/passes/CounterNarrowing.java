package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.analysis.CountedLoop;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Proof;
import io.dotcompute.translate.internal.ir.Type;
import java.util.List;
import java.util.Map;

/**
 * Makes a small loop with a long counter count in an int, from 0. A GPU takes two instructions for each operation on
 * longs, and NVIDIA's compiler unrolls such a loop a quarter as far.
 */
final class CounterNarrowing {
    private static final int MAX_NODES = 40;
    private static final int LARGEST_STEP = 1 << 12;

    private CounterNarrowing() {}

    static boolean appliesTo(CountedLoop counted) {
        Loop loop = counted.loop();
        return counted.counter().type() == Type.LONG
                && counted.rises()
                && counted.step().isConstant()
                && counted.step().bits() > 0
                && counted.step().bits() <= LARGEST_STEP
                && counted.update().block() != loop.header()
                && loop.nodes().size() <= MAX_NODES;
    }

    /** For a loop whose {@link LoopGuard} has shown that the counter's travel, with one more step, fits an int. */
    static void run(Graph graph, CountedLoop counted) {
        Loop loop = counted.loop();
        Node counter = counted.counter();
        Node first = counted.initial(counter);
        Builder before = Builder.before(graph, loop.entries().get(0).exit());
        Node span = before.binary(Op.SUB, StripMining.hoisted(counted.bound(), loop, before), first);
        Node end = before.convert(before.binary(Op.MAX, span, -1), Type.INT);

        Node offset = loop.header().insert(0, new Node(Op.PHI, Type.INT, null, List.of()).named("offset"));
        Node next = Builder.before(graph, counted.update())
                .binary(Op.ADD, offset, counted.step().bits());
        next.prove(Proof.ALWAYS);
        loop.header()
                .predecessors()
                .forEach(from -> offset.inputs().add(loop.contains(from) ? next : graph.constant(0)));

        counted.test().inputs().replaceAll(side -> side == counter ? offset : end);
        // NVIDIA's compiler would carry a long that the header computes from each iteration to the next.
        Block header = loop.header();
        Block body = header.successor(loop.contains(header.successor(0)) ? 0 : 1);
        Node inBody = widened(graph, body, first, offset).named(counter.name());
        loop.nodes().stream()
                .filter(node -> node.block() != header && !node.is(Op.PHI))
                .forEach(node -> node.inputs().replaceAll(input -> input == counter ? inBody : input));
        graph.replace(Map.of(counter, widened(graph, header, first, offset).named(counter.name())));
    }

    /** Computes the long counter at the start of a block. */
    private static Node widened(Graph graph, Block block, Node first, Node offset) {
        Builder builder = Builder.before(graph, block.nodes().get(block.phis().size()));
        Node wide = builder.binary(Op.ADD, first, builder.convert(offset, Type.LONG));
        if (wide.is(Op.ADD)) {
            wide.prove(Proof.ALWAYS);
        }
        return wide;
    }
}
