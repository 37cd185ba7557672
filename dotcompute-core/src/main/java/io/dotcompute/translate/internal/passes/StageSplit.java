package io.dotcompute.translate.internal.passes;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.kernel.internal.TensorCore;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Cuts a kernel into {@link Stages}. */
final class StageSplit {
    private final Graph graph;
    private final boolean acrossGrid;
    private final Memory exchange =
            Memory.allocated("exchange", Memory.Space.PRIVATE, ElementType.INT, Stages.FIRST_RESULT + TensorCore.SUMS);

    private StageSplit(Graph graph, boolean acrossGrid) {
        this.graph = graph;
        this.acrossGrid = acrossGrid;
    }

    /** Each stage is a launch, and names the next stage with {@link Op#NEXT_STAGE}. */
    static Stages atGridBarriers(Graph graph) {
        Map<Memory, Memory> scratch = new HashMap<>();
        StageSplit split = new StageSplit(graph, true);
        if (graph.has(split::isCut)) {
            graph.nodes()
                    .forEach(node -> node.inputs()
                            .replaceAll(input ->
                                    input.is(Op.ARRAY) && input.target().space() != Memory.Space.GLOBAL
                                            ? graph.array(scratch.computeIfAbsent(input.target(), Memory::inScratch))
                                            : input));
            graph.nodes().stream()
                    .filter(node -> node.is(Op.RETURN))
                    .forEach(end -> Builder.before(graph, end).effect(Op.NEXT_STAGE, -1));
        }
        return split.run();
    }

    /** Each stage is run for every item of a group in turn, and returns the number of the next. */
    static Stages atGroupBarriers(Graph graph) {
        return new StageSplit(graph, false).run();
    }

    private boolean isCut(Node node) {
        return acrossGrid ? node.is(Op.GRID_BARRIER) : node.isConvergent();
    }

    private Stages run() {
        List<Node> cuts = graph.nodes().stream().filter(this::isCut).toList();
        if (cuts.isEmpty()) {
            return new Stages(List.of(graph), cuts, exchange);
        }
        cuts.forEach(this::isolate);
        SsaDestruction.all(graph);
        Liveness liveness = new Liveness(graph);
        List<List<Variable>> kept = cuts.stream()
                .map(cut -> List.copyOf(liveness.at(cut.block().successor(0))))
                .toList();
        int slots = kept.stream().mapToInt(List::size).max().orElseThrow();
        Node saved = graph.array(Memory.allocated(
                "saved", acrossGrid ? Memory.Space.ITEM_SCRATCH : Memory.Space.PRIVATE, ElementType.LONG, slots));
        List<Block> entries = new ArrayList<>(List.of(graph.entry()));
        for (int i = 0; i < cuts.size(); i++) {
            entries.add(cut(cuts.get(i), i + 1, kept.get(i), saved));
        }
        List<Graph> stages = new ArrayList<>();
        for (Block entry : entries) {
            graph.enterAt(entry);
            Graph stage = graph.copy();
            SsaConstruction.run(stage);
            stages.add(stage);
        }
        return new Stages(stages, cuts, exchange);
    }

    /** Makes a barrier the last thing in its block, passing its operands and result through memory. */
    private void isolate(Node cut) {
        Block block = cut.block();
        Builder builder = Builder.before(graph, cut);
        for (int i = 0; i < cut.inputs().size(); i++) {
            builder.store(graph.array(exchange), graph.constant(i), cut.input(i));
        }
        cut.inputs().clear();
        Block rest = block.splitAt(block.nodes().indexOf(cut) + 1);
        new Builder(graph, block).jump(rest);
        Builder after = Builder.before(graph, rest.nodes().get(0));
        IntFunction<Node> result =
                part -> after.load(graph.array(exchange), graph.constant(Stages.FIRST_RESULT + part));
        if (cut.type() == Type.VECTOR) {
            List<Node> lanes = graph.nodes().stream()
                    .filter(user -> user.inputs().contains(cut))
                    .toList();
            graph.replace(lanes.stream()
                    .collect(Collectors.toMap(lane -> lane, lane -> result.apply(lane.detail(Integer.class)))));
        } else if (cut.type() != Type.VOID) {
            Node value = result.apply(0);
            graph.nodes().forEach(user -> user.inputs().replaceAll(input -> input == cut ? value : input));
        }
    }

    private Block cut(Node cut, int next, List<Variable> kept, Node saved) {
        Block block = cut.block();
        Block rest = block.successor(0);
        block.reopen();
        block.nodes().remove(cut);
        Builder leaving = new Builder(graph, block);
        Builder resuming = new Builder(graph, new Block());
        for (int slot = 0; slot < kept.size(); slot++) {
            Variable variable = kept.get(slot);
            leaving.store(
                    saved, graph.constant(slot), leaving.convert(VariableBits.encode(variable, leaving), Type.LONG));
            resuming.set(variable, VariableBits.decode(variable, resuming.load(saved, graph.constant(slot)), resuming));
        }
        if (acrossGrid) {
            leaving.effect(Op.NEXT_STAGE, next);
        }
        leaving.effect(Op.RETURN, acrossGrid ? null : next);
        resuming.jump(rest);
        return resuming.block();
    }
}
