package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.analysis.CountedLoop;
import io.dotcompute.translate.internal.analysis.GraphAnalyses;
import io.dotcompute.translate.internal.analysis.InputRanges;
import io.dotcompute.translate.internal.analysis.RangeAnalysis;
import io.dotcompute.translate.internal.analysis.WorkBound;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes each item ask now and then whether its launch has been stopped, and return if so. An item counts down the work
 * that it may do before it asks again, in the units of {@link WorkBound}. Short loops are left as they are.
 */
public final class StopPolls {
    /** An item that does less never asks. It is small, so that items which start after the stop end at once. */
    public static final int WORK_BEFORE_FIRST_POLL = 1 << 10;

    private static final int WORK_BETWEEN_POLLS = 1 << 16;
    /**
     * How far an inner loop lets the count fall below zero, to leave the poll to the loop around it. A GPU's items are
     * in step there and share one read, whereas in the inner loop they would stall each other with a read each.
     */
    private static final int INNER_LOOP_GRACE = 1 << 10;

    private static final int SHORTEST_STRIP = 4;

    /** Where a version of a kernel polls. */
    public enum Where {
        NOWHERE,
        /** For many short items. Their loops stay as they are. */
        AT_ENTRY,
        IN_LOOPS
    }

    /** @param work of one iteration, without the loops in it that poll */
    private record Polled(Loop loop, int work, @Nullable CountedLoop strips) {}

    private final Graph graph;
    private final Variable untilPoll = new Variable(Type.INT, "until_poll", List.of());

    private StopPolls(Graph graph) {
        this.graph = graph;
    }

    static Graph run(Graph original, Where where) {
        if (where == Where.NOWHERE) {
            return original;
        }
        Graph graph = original.copy();
        graph.normalizeEdges();
        StopPolls pass = new StopPolls(graph);
        pass.pollAtEntry(where == Where.IN_LOOPS ? pass.pollInLoops() : WORK_BETWEEN_POLLS);
        // Or the test between two strips would reuse the loop's old one, and keep it in the loop.
        DeadCodeElimination.run(graph);
        SsaConstruction.run(graph);
        return graph;
    }

    /** Returns the work that lies outside the loops that poll. */
    private int pollInLoops() {
        GraphAnalyses analyses = new GraphAnalyses(graph);
        WorkBound bound = new WorkBound(analyses, new RangeAnalysis(analyses, InputRanges.ANY_LAUNCH));
        Map<Block, Double> unpolled = new HashMap<>();
        graph.blocks().forEach(block -> unpolled.put(block, WorkBound.of(block)));
        List<Loop> loops = Loop.findAll(new Dominators(graph));
        List<Polled> polled = new ArrayList<>();
        for (int i = loops.size() - 1; i >= 0; i--) {
            Loop loop = loops.get(i);
            double work = loop.blocks().stream()
                    .mapToDouble(block -> unpolled.getOrDefault(block, 0.0))
                    .sum();
            double iterations = bound.iterations(loop);
            if (iterations == 1 || iterations * work <= WORK_BETWEEN_POLLS) {
                loop.blocks().forEach(block -> unpolled.computeIfPresent(block, (same, once) -> once * iterations));
                continue;
            }
            // A test in each iteration costs an outer loop little, unless the group has to vote on it.
            boolean worthStrips = work * SHORTEST_STRIP <= WORK_BETWEEN_POLLS
                    && polled.stream().noneMatch(inner -> loop.contains(inner.loop.header()));
            polled.add(new Polled(loop, capped(work), worthStrips ? StripMining.candidate(loop) : null));
            unpolled.keySet().removeAll(loop.blocks());
        }
        for (Polled inner : polled) {
            boolean isNested = polled.stream()
                    .anyMatch(outer ->
                            outer.loop.header() != inner.loop.header() && outer.loop.contains(inner.loop.header()));
            pollIn(inner, isNested ? INNER_LOOP_GRACE : 0);
        }
        return capped(
                unpolled.values().stream().mapToDouble(Double::doubleValue).sum());
    }

    private static int capped(double work) {
        return (int) Math.min(work, WORK_BETWEEN_POLLS + 1);
    }

    private void pollAtEntry(int work) {
        Block first = graph.entry();
        Builder builder = new Builder(graph, new Block());
        graph.enterAt(builder.block());
        builder.set(untilPoll, graph.constant(WORK_BEFORE_FIRST_POLL));
        charge(builder, graph.constant(work), 0);
        builder.jump(first);
        if (work > WORK_BEFORE_FIRST_POLL) {
            voteBefore(builder.block().exit(), graph.nodes());
        }
    }

    private void pollIn(Polled polled, int grace) {
        Loop loop = polled.loop;
        if (polled.strips == null) {
            for (Block latch : loop.latches()) {
                chargeBefore(latch.exit(), graph.constant(polled.work), grace);
            }
            return;
        }
        StripMining.Strip strip =
                StripMining.run(graph, polled.strips, Integer.highestOneBit(WORK_BETWEEN_POLLS / polled.work));
        Node start = strip.start().exit();
        chargeBefore(start, Builder.before(graph, start).binary(Op.MUL, strip.iterations(), polled.work), grace);
        voteBefore(start, loop.nodes());
    }

    /** A group votes at the first barrier after a poll. One more keeps that vote out of the loops that follow. */
    private void voteBefore(Node jump, List<Node> following) {
        following.stream()
                .filter(Node::isConvergent)
                .findFirst()
                .ifPresent(barrier -> Builder.before(graph, jump).effect(Op.BARRIER, barrier.detail()));
    }

    private void chargeBefore(Node jump, Node work, int grace) {
        Block block = jump.block();
        Block rest = block.splitAt(block.nodes().indexOf(jump));
        Builder builder = new Builder(graph, block);
        charge(builder, work, grace);
        builder.jump(rest);
    }

    private void charge(Builder builder, Node work, int grace) {
        Block poll = new Block();
        Block leave = new Block();
        Block refill = new Block();
        Block onward = new Block();
        Node left = builder.binary(Op.SUB, builder.get(untilPoll), work);
        builder.set(untilPoll, left);
        builder.branch(builder.compare(left, Relation.LT, -grace), poll, onward);
        builder.continueIn(poll);
        builder.branch(builder.add(Op.STOPPED, Type.BOOL, null), leave, refill);
        builder.continueIn(leave);
        builder.effect(Op.RETURN, null);
        builder.continueIn(refill);
        builder.set(untilPoll, graph.constant(WORK_BETWEEN_POLLS));
        builder.jump(onward);
        builder.continueIn(onward);
    }
}
