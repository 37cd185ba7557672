package io.dotcompute.translate.internal.passes;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Traversals;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The points that all items of a work-group must pass together: the barriers, the branches that choose between
 * barriers, and the entries and back edges of loops that contain either. Each point is a block of its own. Items may
 * diverge between two points, but all those with a barrier still ahead arrive at the same next point.
 */
final class ConvergencePoints {
    private final Graph graph;
    private final Set<Block> points = new LinkedHashSet<>();
    private final Set<Block> isolatedLoops = new HashSet<>();
    private Set<Block> beforeBarriers = Set.of();
    private Map<Block, Set<Block>> next = Map.of();

    ConvergencePoints(Graph graph) {
        this.graph = graph;
        graph.nodes().stream().filter(Node::isConvergent).forEach(this::isolate);
        addBranches(block -> false);
    }

    /** Adds as points the branches that match the predicate, and any further points that those require. */
    void addBranches(Predicate<Block> test) {
        isolateAll(test);
        do {
            isolateLoopEdges();
            findNextPoints();
        } while (isolateAll(this::choosesBarrier));
    }

    Set<Block> points() {
        return points;
    }

    /** Whether a barrier is reachable from this block. */
    boolean leadsToBarrier(Block block) {
        return beforeBarriers.contains(block);
    }

    /** The first point at or after a block that leads to a barrier. */
    Block nextPoint(Block block) {
        return requireNonNull(next.get(block)).iterator().next();
    }

    /** Whether exactly one side of this block's branch leads to a barrier. */
    boolean exitsEarly(Block block) {
        return block.exit().is(Op.BRANCH) && leadsToBarrier(block.successor(0)) != leadsToBarrier(block.successor(1));
    }

    private boolean isolateAll(Predicate<Block> test) {
        List<Node> branches = graph.blocks().stream()
                .filter(block -> block.exit().is(Op.BRANCH) && !points.contains(block) && test.test(block))
                .map(Block::exit)
                .toList();
        branches.forEach(this::isolate);
        return !branches.isEmpty();
    }

    private boolean choosesBarrier(Block block) {
        return block.successors().stream().allMatch(this::leadsToBarrier)
                && !Objects.equals(next.get(block.successor(0)), next.get(block.successor(1)));
    }

    private void isolate(Node node) {
        Block block = node.block();
        Block point = block.splitAt(block.nodes().indexOf(node));
        new Builder(graph, block).jump(point);
        if (node != point.exit()) {
            Block rest = point.splitAt(1);
            new Builder(graph, point).jump(rest);
        }
        points.add(point);
    }

    /** Without these points, an item that skips ahead could jump into the middle of a loop. */
    private void isolateLoopEdges() {
        for (Loop loop : Loop.findAll(new Dominators(graph))) {
            if (!Collections.disjoint(loop.blocks(), points) && isolatedLoops.add(loop.header())) {
                List<Block> entries = loop.entries();
                mergeEdges(loop.header(), loop.latches());
                mergeEdges(loop.header(), entries);
            }
        }
    }

    private void mergeEdges(Block header, List<Block> sources) {
        Block join = new Block();
        List<Integer> edges =
                sources.stream().map(header.predecessors()::indexOf).toList();
        for (Node phi : header.phis()) {
            phi.inputs()
                    .add(join.add(new Node(
                                    Op.PHI,
                                    phi.type(),
                                    null,
                                    edges.stream().map(phi::input).toList())
                            .named(phi.name())));
        }
        new Builder(graph, join).jump(header);
        sources.forEach(source -> source.redirect(header, join));
        isolate(join.exit());
    }

    private void findNextPoints() {
        beforeBarriers = Traversals.reachable(
                graph.blocks().stream()
                        .filter(block -> block.has(Node::isConvergent))
                        .toList(),
                Block::predecessors,
                block -> true);
        next = new HashMap<>();
        for (Block point : points) {
            if (leadsToBarrier(point)) {
                Traversals.reachable(
                                List.of(point), Block::predecessors, block -> block == point || !points.contains(block))
                        .forEach(block -> next.computeIfAbsent(block, unused -> new HashSet<>())
                                .add(point));
            }
        }
    }
}
