package io.dotcompute.translate.internal.opencl;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.analysis.BarrierShape;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds loops and ifs along the dominator tree. A jump that {@code break} and {@code continue} cannot express
 * becomes a forward goto.
 */
final class ControlFlowStructurizer {
    /** The blocks that control gets to by running off the end, by {@code continue} and by {@code break}. */
    private record Context(
            @Nullable Block next,
            @Nullable Block header,
            @Nullable Block afterLoop) {
        Context before(Block block) {
            return new Context(block, header, afterLoop);
        }
    }

    private static final int MAX_NODES_IN_BREAK = 4;

    private final StatementWriter statements;
    private final NameAllocator names;
    private final Dominators dominators;
    private final Map<Block, List<String>> unrolled;
    private final Map<Block, Loop> loops = new LinkedHashMap<>();
    private final Map<Block, List<Block>> afterBlock = new HashMap<>();
    private final Map<Block, List<Block>> afterLoop = new HashMap<>();
    private final Set<Block> followers = new HashSet<>();
    private final Map<Block, String> labels = new HashMap<>();
    private final Map<Block, String> continueLabels = new HashMap<>();

    private ControlFlowStructurizer(Graph graph, StatementWriter statements, NameAllocator names) {
        this.statements = statements;
        this.names = names;
        dominators = new Dominators(graph);
        Loop.findAll(dominators).forEach(loop -> loops.put(loop.header(), loop));
        unrolled = Unrolling.choose(List.copyOf(loops.values()));
        dominators.order().stream().filter(this::isJoin).forEach(this::place);
        loops.values().forEach(loop -> mainExit(loop).ifPresent(this::place));
        afterLoop.values().forEach(blocks -> blocks.sort(Comparator.comparingInt(dominators::rank)));
    }

    static List<Statement> of(Graph graph, StatementWriter statements, NameAllocator names) {
        List<Statement> body = new ArrayList<>(new ControlFlowStructurizer(graph, statements, names)
                .tree(graph.entry(), new Context(null, null, null)));
        body.addAll(statements.tails.endings());
        return !body.isEmpty() && body.get(body.size() - 1).equals(StatementWriter.RETURN)
                ? body.subList(0, body.size() - 1)
                : body;
    }

    private boolean isJoin(Block block) {
        return block.predecessors().stream()
                        .filter(from -> dominators.rank(from) < dominators.rank(block))
                        .count()
                > 1;
    }

    private void place(Block block) {
        Block parent = dominators.parent(block);
        Loop left = loops.values().stream()
                .filter(loop -> loop.contains(parent) && !loop.contains(block))
                .findFirst()
                .orElse(null);
        if (followers.add(block)) {
            (left == null ? afterBlock : afterLoop)
                    .computeIfAbsent(left == null ? parent : left.header(), unused -> new ArrayList<>())
                    .add(block);
        }
    }

    /**
     * The exit that leads to the code after the loop. Empty if it only jumps to a join that is already placed there.
     */
    private Optional<Block> mainExit(Loop loop) {
        return loop.exits().stream()
                .filter(exit -> !exit.exit().is(Op.THROW))
                // Or each later loop would be nested in this one, and compilers limit the depth.
                .filter(exit -> !(BarrierShape.onlyReturns(exit) && leadsToAnotherLoop(loop)))
                .findFirst()
                .filter(exit -> !(exit.exit().is(Op.JUMP)
                        && exit.nodes().size() <= MAX_NODES_IN_BREAK
                        && loop.exits().size() > 1
                        && afterLoop.getOrDefault(loop.header(), List.of()).contains(exit.successor(0))));
    }

    private boolean leadsToAnotherLoop(Loop loop) {
        return loop.exits().stream()
                .anyMatch(exit -> loops.keySet().stream().anyMatch(header -> dominators.dominates(exit, header)));
    }

    private List<Statement> tree(Block block, Context context) {
        return loops.containsKey(block)
                ? followed(afterLoop.get(block), context, inner -> List.of(loop(block, inner)))
                : body(block, context);
    }

    private Statement loop(Block header, Context outside) {
        // Without continue, all items end an iteration in the same place.
        boolean hasBarrier = requireNonNull(loops.get(header)).has(Node::isConvergent);
        List<Statement> body = body(header, new Context(header, hasBarrier ? null : header, outside.next));
        if (continueLabels.containsKey(header)) {
            body.add(new Statement.Target(continueLabels.get(header)));
        }
        if (hasBarrier) {
            body.add(StatementWriter.REGROUP);
        }
        if (!body.isEmpty()
                && body.get(0) instanceof Statement.If first
                && first.then().equals(List.of(Statement.BREAK))) {
            return new Statement.While(
                    first.negation(),
                    body.subList(1, body.size()),
                    unrolled.getOrDefault(header, List.of()),
                    first.at());
        }
        return new Statement.While("true", body, unrolled.getOrDefault(header, List.of()), null);
    }

    private List<Statement> body(Block block, Context context) {
        List<Statement> out = statements.of(block);
        out.addAll(followed(afterBlock.get(block), context, inner -> exit(block, inner)));
        return out;
    }

    private List<Statement> followed(
            @Nullable List<Block> later, Context context, Function<Context, List<Statement>> first) {
        List<Block> blocks = later == null ? List.of() : later;
        List<Statement> out = new ArrayList<>(first.apply(blocks.isEmpty() ? context : context.before(blocks.get(0))));
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i);
            if (labels.containsKey(block)) {
                out.add(new Statement.Target(labels.get(block)));
            }
            out.addAll(tree(block, i + 1 < blocks.size() ? context.before(blocks.get(i + 1)) : context));
        }
        return out;
    }

    private List<Statement> exit(Block block, Context context) {
        if (!block.exit().is(Op.BRANCH)) {
            return block.successors().isEmpty() ? List.of() : goTo(block, block.successor(0), context);
        }
        Node branch = block.exit();
        String test = statements.expressions.use(branch.input(0)).text();
        String negation = statements.expressions.negation(branch.input(0)).text();
        List<Statement> ifTrue = goTo(block, block.successor(0), context);
        List<Statement> ifFalse = goTo(block, block.successor(1), context);
        boolean swap = jumps(ifFalse) ? !jumps(ifTrue) || ifFalse.size() < ifTrue.size() : ifTrue.isEmpty();
        List<Statement> then = swap ? ifFalse : ifTrue;
        List<Statement> otherwise = swap ? ifTrue : ifFalse;
        List<Statement> out = new ArrayList<>();
        out.add(new Statement.If(
                swap ? negation : test,
                swap ? test : negation,
                then,
                jumps(then) ? List.of() : otherwise,
                branch.position()));
        if (jumps(then)) {
            out.addAll(otherwise);
        }
        return out;
    }

    private List<Statement> goTo(Block from, Block to, Context context) {
        Statement leaving = statements.tails.exitAt(from.exit());
        if (BarrierShape.onlyReturns(to) && !leaving.equals(StatementWriter.RETURN)) {
            return List.of(leaving);
        }
        boolean backwards = dominators.rank(to) <= dominators.rank(from);
        if (!backwards && !followers.contains(to)) {
            return tree(to, context);
        }
        if (to == context.next) {
            return List.of();
        }
        if (to == context.header) {
            return List.of(new Statement.Jump("continue"));
        }
        if (to == context.afterLoop) {
            return List.of(Statement.BREAK);
        }
        if (BarrierShape.onlyReturns(to)) {
            return List.of(StatementWriter.RETURN);
        }
        return List.of(new Statement.Jump("goto "
                + (backwards ? continueLabels : labels)
                        .computeIfAbsent(to, unused -> names.fresh(backwards ? "next_iteration" : "onward"))));
    }

    private static boolean jumps(List<Statement> statements) {
        return !statements.isEmpty() && statements.get(statements.size() - 1) instanceof Statement.Jump;
    }
}
