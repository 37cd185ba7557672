package io.dotcompute.translate.internal.passes;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.BlockCopies;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Traversals;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes sure that all items of a work-group reach each barrier, since OpenCL may hang if only some do. An item that
 * faults or returns early first skips to the next of the {@link ConvergencePoints}, where the group votes. Then either
 * the whole group ends or the whole group continues. A kernel whose checks are proven and whose branches are uniform is
 * left as it is.
 */
final class BarrierDivergence {
    private record EarlyExit(Block from, Block to) {}

    private final Graph graph;
    private final Set<Block> canReturn;
    private final GroupVote groupVote;

    private BarrierDivergence(Graph graph) {
        this.graph = graph;
        canReturn = leadingTo(graph, node -> node.is(Op.RETURN));
        groupVote = new GroupVote(graph);
    }

    static Graph run(Graph original) {
        if (!original.has(Node::isConvergent)) {
            return original;
        }
        Graph graph = original.copy();
        exposeChecks(graph);
        ConvergencePoints convergence = new ConvergencePoints(graph);
        Uniformity first = new Uniformity(graph, convergence);
        List<Loop> plainLoops = Loop.findAll(new Dominators(graph)).stream()
                .filter(loop -> Collections.disjoint(loop.blocks(), convergence.points()))
                .toList();
        convergence.addBranches(block -> convergence.exitsEarly(block)
                && first.isUniformBranch(block)
                && plainLoops.stream().noneMatch(loop -> loop.contains(block)));
        Uniformity uniformity = new Uniformity(graph, convergence);

        Map<Block, List<EarlyExit>> votes = new LinkedHashMap<>();
        Set<Block> divergent = convergence.points().stream()
                .filter(point -> point.exit().is(Op.BRANCH) && !uniformity.isUniformBranch(point))
                .collect(Collectors.toSet());
        for (Block block : graph.blocks()) {
            if (divergent.contains(block)) {
                votes.computeIfAbsent(block, unused -> new ArrayList<>());
            } else if (convergence.exitsEarly(block) && !convergence.points().contains(block)) {
                int staying = convergence.leadsToBarrier(block.successor(0)) ? 0 : 1;
                votes.computeIfAbsent(convergence.nextPoint(block.successor(staying)), unused -> new ArrayList<>())
                        .add(new EarlyExit(block, block.successor(1 - staying)));
            }
        }
        if (votes.isEmpty()) {
            return original;
        }
        Map<Block, Fault> divergences = new HashMap<>();
        votes.keySet()
                .forEach(point -> divergences.put(point, barrierAfter(point).detail(Fault.class)));
        SsaDestruction.all(graph);
        BarrierDivergence pass = new BarrierDivergence(graph);
        votes.forEach((point, earlyExits) ->
                pass.vote(point, earlyExits, divergent.contains(point), requireNonNull(divergences.get(point))));
        SsaConstruction.run(graph);
        return graph;
    }

    /** Turns checks into explicit branches where a failing item must not simply return. */
    static void exposeChecks(Graph graph) {
        Set<Block> returning = leadingTo(graph, node -> node.is(Op.RETURN));
        for (Node check : graph.nodes().stream()
                .filter(node -> node.op().isCheck() && (!returning.contains(node.block()) || barrierFollows(node)))
                .toList()) {
            Builder builder = new Builder(graph, check.block());
            Block rest = builder.cutOut(check);
            Node value = check.input(0);
            Node fails = check.is(Op.CHECK_NOT_ZERO)
                    ? builder.compare(value, Relation.EQ, 0)
                    : builder.binary(
                            Op.OR,
                            builder.compare(value, Relation.LT, 0),
                            builder.compare(value, Relation.GE, check.input(1)));
            Block failure = new Block();
            builder.branch(fails, failure, rest);
            builder.continueIn(failure);
            builder.effect(Op.THROW, check.detail(), check.inputs().toArray(Node[]::new));
        }
    }

    private static boolean barrierFollows(Node node) {
        List<Node> nodes = node.block().nodes();
        return nodes.subList(nodes.indexOf(node), nodes.size()).stream().anyMatch(Node::isConvergent)
                || Traversals.reachable(node.block().successors(), Block::successors, block -> true).stream()
                        .anyMatch(block -> block.has(Node::isConvergent));
    }

    private static Set<Block> leadingTo(Graph graph, Predicate<Node> test) {
        return Traversals.reachable(
                graph.blocks().stream().filter(block -> block.has(test)).toList(), Block::predecessors, block -> true);
    }

    private static Node barrierAfter(Block point) {
        return Traversals.reachable(List.of(point), Block::successors, block -> true).stream()
                .flatMap(block -> block.nodes().stream())
                .filter(Node::isConvergent)
                .findFirst()
                .orElseThrow();
    }

    private void vote(Block point, List<EarlyExit> earlyExits, boolean onBranch, Fault divergence) {
        Node subject = onBranch ? point.exit() : point.nodes().get(0);
        Block rest = point.splitAt(0);
        Block count = new Block();
        Variable tail = new Variable(Type.INT, "early_exit", List.of());
        Builder builder = new Builder(graph, point);
        builder.setPosition(divergence.at());
        List<Block> tails = new ArrayList<>();
        earlyExits.forEach(earlyExit -> reroute(earlyExit, count, tail, tails));
        if (onBranch) {
            Node test = subject.input(0);
            Node again = test.isLeaf() ? test : builder.get(test.detail(Variable.class));
            groupVote.cast(
                    builder,
                    builder.select(
                            again,
                            graph.constant(GroupVote.Choice.CONTINUE.slot),
                            graph.constant(GroupVote.Choice.OTHER_BRANCH.slot)));
        } else if (!tails.isEmpty()) {
            groupVote.cast(builder, GroupVote.Choice.CONTINUE);
        }
        builder.set(tail, graph.constant(-1));
        builder.jump(count);
        builder.continueIn(count);
        Map<GroupVote.Choice, Node> chosen = groupVote.count(builder);
        if (subject.is(Op.BARRIER)) {
            rest.nodes().remove(subject);
        }
        if (tails.size() < earlyExits.size()) {
            endIf(requireNonNull(chosen.get(GroupVote.Choice.FAULTED)), Op.RETURN, null, builder);
        }
        if (onBranch || !tails.isEmpty()) {
            Node on = requireNonNull(chosen.get(GroupVote.Choice.CONTINUE));
            Node otherwise = requireNonNull(chosen.get(GroupVote.Choice.OTHER_BRANCH));
            Node someLeave = builder.binary(
                    Op.AND, requireNonNull(chosen.get(GroupVote.Choice.EXIT)), builder.binary(Op.OR, on, otherwise));
            endIf(
                    builder.binary(Op.OR, builder.binary(Op.AND, on, otherwise), someLeave),
                    Op.THROW,
                    divergence,
                    builder);
        }
        if (tails.isEmpty()) {
            builder.jump(rest);
        } else {
            dispatch(requireNonNull(chosen.get(GroupVote.Choice.EXIT)), tail, tails, rest, builder);
        }
    }

    private void reroute(EarlyExit earlyExit, Block count, Variable tail, List<Block> tails) {
        if (canReturn.contains(earlyExit.to)) {
            // An item that sees its launch stopped ends its group as a fault does, but has nothing to report.
            boolean stops = earlyExit.from.exit().input(0).is(Op.STOPPED);
            Builder builder = new Builder(graph, new Block());
            earlyExit.from.redirect(earlyExit.to, builder.block());
            builder.set(tail, graph.constant(stops ? -1 : tails.size()));
            groupVote.cast(builder, stops ? GroupVote.Choice.FAULTED : GroupVote.Choice.EXIT);
            builder.jump(count);
            if (!stops) {
                tails.add(earlyExit.to);
            }
            return;
        }
        BlockCopies faultingPath =
                new BlockCopies(Traversals.reachable(List.of(earlyExit.to), Block::successors, block -> true));
        earlyExit.from.redirect(earlyExit.to, faultingPath.of(earlyExit.to));
        for (Block block : faultingPath.blocks()) {
            if (block.exit().is(Op.THROW)) {
                Node thrown = block.reopen();
                Builder builder = new Builder(graph, block);
                builder.setPosition(thrown.position());
                builder.effect(Op.FAIL, thrown.detail(), thrown.inputs().toArray(Node[]::new));
                builder.set(tail, graph.constant(-1));
                groupVote.cast(builder, GroupVote.Choice.FAULTED);
                builder.jump(count);
            }
        }
    }

    private static void dispatch(Node leaving, Variable tail, List<Block> tails, Block rest, Builder builder) {
        Block out = new Block();
        builder.branch(leaving, out, rest);
        builder.continueIn(out);
        for (int i = 1; i < tails.size(); i++) {
            Block other = new Block();
            builder.branch(builder.compare(builder.get(tail), Relation.EQ, i), tails.get(i), other);
            builder.continueIn(other);
        }
        builder.jump(tails.get(0));
    }

    private static void endIf(Node test, Op exit, @Nullable Fault fault, Builder builder) {
        Block end = new Block();
        Block onward = new Block();
        builder.branch(test, end, onward);
        builder.continueIn(end);
        builder.effect(exit, fault);
        builder.continueIn(onward);
    }
}
