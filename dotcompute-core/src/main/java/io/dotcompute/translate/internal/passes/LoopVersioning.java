package io.dotcompute.translate.internal.passes;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.analysis.CountedLoop;
import io.dotcompute.translate.internal.analysis.GraphAnalyses;
import io.dotcompute.translate.internal.analysis.InputRanges;
import io.dotcompute.translate.internal.analysis.RangeAnalysis;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.BlockCopies;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Proof;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.ir.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives each innermost counted loop a clone without checks, which runs when one test before the loop shows that they
 * would pass. The remaining checks become {@link DeferredChecks} if they can. Either way no branch is left that would
 * keep a driver from unrolling. A long counter is reason enough for a clone, which {@link CounterNarrowing} changes.
 * Any other innermost loop gets a clone without its {@link ImpliedChecks}.
 */
final class LoopVersioning {
    private static final int MAX_NODES = 400;

    /** A driver's build time grows faster than the number of loops, and no one of so many takes much of the run. */
    private static final int MAX_CLONES = 32;

    /**
     * @param covered the checks that the guard replaces
     * @param update the counter's, if the guard shows that it does not wrap
     * @param narrowedTest the counter's, if the clone is to count in an int
     */
    private record Plan(
            Loop loop,
            Node guard,
            List<Node> covered,
            @Nullable Node update,
            @Nullable Node narrowedTest,
            @Nullable DeferredChecks deferred) {}

    private LoopVersioning() {}

    /** Returns whether any index is clamped. */
    static boolean run(Graph graph) {
        Dominators dominators = new Dominators(graph);
        List<Loop> loops = Loop.findAll(dominators);
        List<Plan> plans = new ArrayList<>();
        List<Loop> others = new ArrayList<>();
        for (Loop loop : loops) {
            if (plans.size() < MAX_CLONES && canClone(loop, loops)) {
                Optional.ofNullable(CountedLoop.of(loop))
                        .flatMap(counted -> plan(graph, counted, dominators))
                        .ifPresentOrElse(plans::add, () -> others.add(loop));
            }
        }
        // These gain less, so they get the clones that are left.
        for (Loop loop : others) {
            ImpliedChecks implied = new ImpliedChecks(loop, dominators);
            if (plans.size() < MAX_CLONES && !implied.checks().isEmpty()) {
                Node guard = implied.guard(
                        Builder.before(graph, loop.entries().get(0).exit()));
                plans.add(new Plan(loop, guard, implied.checks(), null, null, null));
            }
        }
        if (plans.isEmpty()) {
            return false;
        }
        // Store the guards in variables first, so that SSA destruction sees them as ordinary uses.
        Map<Plan, Variable> guards = new LinkedHashMap<>();
        RangeAnalysis ranges = new RangeAnalysis(new GraphAnalyses(graph), InputRanges.ANY_LAUNCH);
        for (Plan plan : plans) {
            guards.put(plan, new Variable(Type.BOOL, null, List.of()));
            Builder builder = Builder.before(graph, plan.loop.entries().get(0).exit());
            builder.set(requireNonNull(guards.get(plan)), withoutCertainParts(plan.guard, ranges, builder));
        }
        SsaDestruction.where(
                graph,
                (value, place) ->
                        plans.stream().anyMatch(plan -> plan.loop.defines(value) && !plan.loop.contains(place)));
        Set<Node> toNarrow = new HashSet<>();
        guards.forEach((plan, guard) -> {
            BlockCopies clone = duplicate(graph, plan, guard);
            if (plan.narrowedTest != null) {
                toNarrow.add(clone.of(plan.narrowedTest));
            }
        });
        SsaConstruction.run(graph);
        narrow(graph, toNarrow);
        DeadCodeElimination.run(graph);
        return plans.stream().anyMatch(plan -> plan.deferred != null);
    }

    private static boolean canClone(Loop loop, List<Loop> loops) {
        return loop.entries().size() == 1
                && loops.stream().noneMatch(inner -> inner.header() != loop.header() && loop.contains(inner.header()))
                && loop.nodes().size() <= MAX_NODES
                && !loop.has(node -> node.isConvergent() || node.is(Op.GRID_BARRIER));
    }

    private static void narrow(Graph graph, Set<Node> guardedTests) {
        for (Loop loop : Loop.findAll(new Dominators(graph))) {
            CountedLoop counted = CountedLoop.of(loop);
            if (counted != null && guardedTests.contains(counted.test())) {
                CounterNarrowing.run(graph, counted);
            }
        }
    }

    private static Node withoutCertainParts(Node test, RangeAnalysis ranges, Builder builder) {
        if (test.is(Op.AND)) {
            return builder.binary(
                    Op.AND,
                    withoutCertainParts(test.input(0), ranges, builder),
                    withoutCertainParts(test.input(1), ranges, builder));
        }
        return ranges.of(test, builder.block()).contains(0)
                ? test
                : builder.graph().constant(Type.BOOL, 1);
    }

    private static Optional<Plan> plan(Graph graph, CountedLoop counted, Dominators dominators) {
        Loop loop = counted.loop();
        // The header runs once more than the guard counts.
        List<Node> covered = loop.nodes().stream()
                .filter(node -> node.op().isCheck()
                        && node.block() != loop.header()
                        && LoopGuard.canCover(node, loop)
                        && loop.latches().stream().allMatch(latch -> dominators.dominates(node.block(), latch)))
                .toList();
        DeferredChecks deferred = new DeferredChecks(graph, loop, covered, dominators);
        boolean narrows = CounterNarrowing.appliesTo(counted);
        if (covered.isEmpty() && deferred.isEmpty() && !narrows) {
            return Optional.empty();
        }
        Builder builder = Builder.before(graph, loop.entries().get(0).exit());
        LoopGuard guard = new LoopGuard(counted, builder);
        covered.forEach(guard::cover);
        deferred.addTo(guard, builder);
        return Optional.of(new Plan(
                loop,
                guard.test(),
                covered,
                counted.update(),
                narrows ? counted.test() : null,
                deferred.isEmpty() ? null : deferred));
    }

    private static BlockCopies duplicate(Graph graph, Plan plan, Variable guard) {
        Block header = plan.loop.header();
        Block before = plan.loop.entries().get(0);
        int entry = header.predecessors().indexOf(before);
        BlockCopies clone = new BlockCopies(plan.loop.blocks());
        Block checked = before.splitEdge(header);
        Block unchecked = new Block();
        Variable failed = new Variable(Type.INT, "failed", List.of());
        before.reopen();
        Builder builder = new Builder(graph, before);
        builder.branch(builder.get(guard), unchecked, checked);
        builder.continueIn(unchecked);
        builder.set(failed, graph.constant(0));
        builder.jump(clone.of(header));
        header.phis().forEach(phi -> clone.of(phi).inputs().add(phi.input(entry)));
        if (plan.update != null) {
            clone.of(plan.update).prove(Proof.ALWAYS);
        }
        plan.covered.stream()
                .map(clone::of)
                .forEach(check -> check.block().nodes().remove(check));
        if (plan.deferred == null) {
            return clone;
        }
        for (Block inside : clone.blocks()) {
            for (Block exit : List.copyOf(inside.successors())) {
                if (!clone.blocks().contains(exit)) {
                    builder.continueIn(new Block());
                    inside.redirect(exit, builder.block());
                    builder.branch(builder.compare(builder.get(failed), Relation.NE, 0), checked, exit);
                }
            }
        }
        plan.deferred.applyTo(clone, failed, checked);
        return clone;
    }
}
