package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.analysis.GraphAnalyses;
import io.dotcompute.translate.internal.analysis.InputRanges;
import io.dotcompute.translate.internal.analysis.Range;
import io.dotcompute.translate.internal.analysis.RangeAnalysis;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Input;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Proof;
import io.dotcompute.translate.internal.ir.Traversals;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Removes the checks that can never fail, and marks the preconditions that the host should try to prove at each launch.
 * If one precondition fails, the whole launch uses the checked variant, so only those that hold for some trial launch
 * are marked.
 */
final class CheckElimination {
    private static final int TRIAL_SIZE = 1024;
    private static final int TRIAL_GROUP = 16;
    private static final Grid TRIAL_GRID =
            new Grid(3, TRIAL_SIZE, TRIAL_SIZE, TRIAL_SIZE, TRIAL_GROUP, TRIAL_GROUP, TRIAL_GROUP, 0);
    private static final int MAX_TABLE = 4096;

    private CheckElimination() {}

    static void run(Graph graph) {
        GraphAnalyses analyses = new GraphAnalyses(graph);
        RangeAnalysis always = new RangeAnalysis(analyses, InputRanges.ANY_LAUNCH);
        List<RangeAnalysis> trials = List.of(
                trial(analyses, TRIAL_GRID, TRIAL_SIZE, TRIAL_SIZE),
                trial(analyses, TRIAL_GRID, 4, TRIAL_SIZE),
                trial(analyses, new Grid(3, 64, 64, 64, TRIAL_GROUP, 1, 1, 0), 64, 64));
        Set<Node> addressArithmetic = addressArithmetic(graph);
        Map<Node, List<Node>> users = graph.users();
        Set<Node> fromData = Traversals.reachable(
                graph.nodes().stream()
                        .flatMap(node -> Stream.concat(Stream.of(node), node.inputs().stream()))
                        .filter(CheckElimination::isData)
                        .toList(),
                node -> users.getOrDefault(node, List.of()),
                node -> true);
        for (Node node : graph.nodes()) {
            if (node.proof() == Proof.ALWAYS) {
                continue;
            }
            boolean wanted = node.op().isCheck()
                    || node.op().isVectorAccess()
                    || (node.op().divides() && node.type().isIntegral());
            boolean arithmetic = node.type().isIntegral() && (node.is(Op.ADD) || node.is(Op.SUB) || node.is(Op.MUL));
            if ((wanted || arithmetic) && always.proves(node)) {
                // A slice may start anywhere.
                node.prove(
                        node.op().isVectorAccess() && node.input(0).target().space() == Memory.Space.GLOBAL
                                ? Proof.AT_LAUNCH
                                : Proof.ALWAYS);
            } else if ((wanted || (arithmetic && addressArithmetic.contains(node)))
                    && isLikelyProvable(node, trials, fromData)) {
                node.prove(Proof.AT_LAUNCH);
            }
        }
        removeChecks(graph, Proof.ALWAYS);
    }

    /** Makes the fast variant, for launches whose preconditions hold. */
    static void assumePreconditions(Graph graph) {
        removeChecks(graph, Proof.AT_LAUNCH);
    }

    /** Makes the checked variant, for any launch. */
    static void dropPreconditions(Graph graph) {
        graph.nodes().stream().filter(node -> node.proof() == Proof.AT_LAUNCH).forEach(node -> node.prove(Proof.NONE));
    }

    private static void removeChecks(Graph graph, Proof proof) {
        graph.blocks().forEach(block -> block.nodes().removeIf(node -> node.op().isCheck() && node.proof() == proof));
    }

    private static RangeAnalysis trial(GraphAnalyses analyses, Grid grid, int scalars, int lengths) {
        return new RangeAnalysis(
                analyses,
                InputRanges.of(grid, leaf -> Range.exactly(leaf.detail() instanceof Input.Scalar ? scalars : lengths)));
    }

    private static boolean isLikelyProvable(Node node, List<RangeAnalysis> trials, Set<Node> fromData) {
        List<RangeAnalysis> reaching =
                trials.stream().filter(trial -> trial.mayReach(node.block())).toList();
        List<Node> operands =
                node.op().isVectorAccess() || node.op().divides() ? List.of(node.input(1)) : node.inputs();
        boolean usesData = operands.stream().anyMatch(fromData::contains);
        if (reaching.isEmpty()) {
            return !usesData && !node.op().isVectorAccess();
        }
        return reaching.stream()
                .anyMatch(trial -> node.is(Op.CHECK_INDEX) ? mayFit(node, trial, usesData) : trial.proves(node));
    }

    /** A real launch may have longer arrays or smaller groups than the trial. */
    private static boolean mayFit(Node check, RangeAnalysis trial, boolean usesData) {
        Range index = trial.of(check.input(0), check.block());
        if (!check.input(1).isConstant()) {
            return index.isWithin(0, usesData ? dataLimit(check) : Integer.MAX_VALUE / 2)
                    && trial.of(check.input(1), check.block()).low() > 0;
        }
        return trial.proves(check) || (!usesData && index.isWithin(0, Integer.MAX_VALUE / 2) && dependsOnLaunch(check));
    }

    /** An index that only its type bounds, such as a char, is rarely used with a table that large. */
    private static long dataLimit(Node check) {
        Node index = check.input(0).unwidened();
        return index.is(Op.LOAD) || index.is(Op.AND) ? MAX_TABLE : Integer.MAX_VALUE / 2;
    }

    private static boolean dependsOnLaunch(Node check) {
        return Traversals.reachable(List.of(check.input(0)), Node::inputs, part -> true).stream()
                .anyMatch(part -> part.is(Op.ITEM) || part.is(Op.INPUT));
    }

    private static boolean isData(Node node) {
        return node.op().reads() || node.isConvergent() || node.type().isFloating();
    }

    /** Drivers only simplify addresses that are known not to wrap. */
    private static Set<Node> addressArithmetic(Graph graph) {
        List<Node> indices = graph.nodes().stream()
                .filter(node -> node.op().accessesMemory())
                .map(node -> node.input(1))
                .toList();
        return Traversals.reachable(
                indices,
                Node::inputs,
                node -> node.is(Op.ADD) || node.is(Op.SUB) || node.is(Op.MUL) || node.is(Op.PHI) || node.widens());
    }
}
