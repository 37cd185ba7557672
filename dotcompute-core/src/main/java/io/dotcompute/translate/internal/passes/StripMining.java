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
import org.jspecify.annotations.Nullable;

/**
 * Makes a counted loop run in strips of so many iterations, inside a new outer loop. The inner loop keeps its shape, so a
 * driver still unrolls it.
 */
public final class StripMining {
    /** The name of the bound of a strip. */
    public static final String END = "strip_end";

    private static final int LARGEST_STEP = 1 << 12;

    /**
     * @param start the block that runs before each strip
     * @param iterations about how many this strip has, as an int
     */
    record Strip(Block start, Node iterations) {}

    private StripMining() {}

    /** Null unless every strip of the loop is sure to end, and its header can run twice between two strips. */
    static @Nullable CountedLoop candidate(Loop loop) {
        CountedLoop counted = CountedLoop.of(loop);
        if (counted == null || !counted.step().isConstant()) {
            return null;
        }
        long step = counted.step().bits();
        boolean neverWraps = counted.update().proof() != Proof.NONE || (step == 1 && !counted.includesBound());
        return neverWraps
                        && step > 0
                        && step <= LARGEST_STEP
                        && counted.counter().type() == counted.bound().type()
                        && !loop.header().has(node -> node.op().writes() || node.isConvergent())
                ? counted
                : null;
    }

    static Strip run(Graph graph, CountedLoop counted, int iterations) {
        Loop loop = counted.loop();
        Block header = loop.header();
        Block entry = loop.entries().get(0);
        Node bound = hoisted(counted.bound(), loop, Builder.before(graph, entry.exit()));

        int edge = header.predecessors().indexOf(entry);
        Block start = entry.splitEdge(header);
        for (Node phi : header.phis()) {
            Node resumed = new Node(Op.PHI, phi.type(), null, List.of(phi.input(edge), phi)).named(phi.name());
            phi.inputs().set(edge, start.insert(0, resumed));
        }
        Builder builder = Builder.before(graph, start.exit());
        Node first = counted.counter().input(edge);
        long step = counted.step().bits();
        Node end = endOfStrip(builder, first, iterations * step, bound, counted.rises());
        Node distance = counted.rises()
                ? builder.binary(Op.SUB, end, builder.binary(Op.MIN, first, end))
                : builder.binary(Op.SUB, builder.binary(Op.MAX, first, end), end);
        Node count = builder.binary(
                Op.SHR, builder.convert(distance, Type.INT), Long.SIZE - 1 - Long.numberOfLeadingZeros(step));

        Node branch = header.exit();
        branch.inputs().set(0, withBound(branch.input(0), counted, end, Builder.before(graph, branch)));
        Block between = header.splitEdge(header.successor(loop.contains(header.successor(0)) ? 1 : 0));
        Block after = between.successor(0);
        between.reopen();
        builder = new Builder(graph, between);
        Block again = new Block();
        builder.branch(
                builder.binary(
                        Op.AND,
                        builder.compare(counted.counter(), counted.relation().negated(), end),
                        builder.compare(counted.counter(), counted.relation(), bound)),
                again,
                after);
        new Builder(graph, again).jump(start);
        return new Strip(start, count);
    }

    /** The addition saturates. */
    private static Node endOfStrip(Builder builder, Node first, long length, Node bound, boolean rises) {
        Op nearer = rises ? Op.MIN : Op.MAX;
        Node from = builder.binary(
                nearer,
                first,
                rises ? first.type().max() - length : first.type().min() + length);
        return builder.binary(nearer, builder.binary(rises ? Op.ADD : Op.SUB, from, length), bound)
                .named(END);
    }

    static Node hoisted(Node value, Loop loop, Builder builder) {
        return !loop.defines(value)
                ? value
                : builder.add(
                        value.op(),
                        value.type(),
                        value.detail(),
                        value.inputs().stream()
                                .map(input -> hoisted(input, loop, builder))
                                .toArray(Node[]::new));
    }

    /** The loop's whole test, with another bound in its comparison of the counter. */
    private static Node withBound(Node test, CountedLoop counted, Node bound, Builder builder) {
        if (test != counted.test() && !test.is(Op.AND) && !test.is(Op.OR) && !test.is(Op.NOT)) {
            return test;
        }
        return builder.add(
                test.op(),
                test.type(),
                test.detail(),
                test.inputs().stream()
                        .map(input -> test != counted.test()
                                ? withBound(input, counted, bound, builder)
                                : input == counted.counter() ? input : bound)
                        .toArray(Node[]::new));
    }
}
