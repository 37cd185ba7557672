package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Splits the path that is being translated, and joins paths, with a phi for each number in which they differ. */
final class Branches {
    /** A path that waits to be joined. Its block has no exit yet. */
    record Edge(Block from, Frame frame) {}

    private final Translation translation;
    private final Builder builder;

    Branches(Translation translation) {
        this.translation = translation;
        builder = translation.builder;
    }

    Edge here() {
        return new Edge(builder.block(), translation.frame);
    }

    /**
     * Translates code that runs only if the test holds, and that does not come back. Then goes on where it does not hold.
     */
    void leaveIf(Node test, Runnable leave) {
        if (test.isConstant(0)) {
            return;
        }
        if (test.isConstant()) {
            leave.run();
            throw PathEnd.INSTANCE;
        }
        Block taken = new Block();
        Block other = new Block();
        Frame frame = translation.frame;
        builder.branch(test, taken, other);
        builder.continueIn(taken);
        translation.frame = frame.copy();
        try {
            leave.run();
        } catch (PathEnd ended) {
            // As it should.
        }
        translation.frame = frame;
        builder.continueIn(other);
    }

    /** Translates the first arm whose test holds. The last arm has no test. */
    Value firstOf(List<Node> tests, List<Supplier<Value>> arms) {
        if (tests.isEmpty()) {
            return arms.get(0).get();
        }
        List<Edge> ends = new ArrayList<>();
        try {
            for (int arm = 0; arm < arms.size(); arm++) {
                Supplier<Value> code = arms.get(arm);
                leaveIf(arm < tests.size() ? tests.get(arm) : translation.graph.constant(Type.BOOL, 1), () -> {
                    Value result = code.get();
                    translation.frame.push(result);
                    ends.add(here());
                });
            }
        } catch (PathEnd lastArm) {
            // Every path has taken an arm.
        }
        join(ends);
        return translation.frame.pop();
    }

    /** Continues after all of these paths. */
    void join(List<Edge> edges) {
        if (edges.isEmpty()) {
            throw PathEnd.INSTANCE;
        }
        translation.frame = edges.get(0).frame();
        if (edges.size() == 1) {
            builder.continueIn(edges.get(0).from());
            return;
        }
        Block block = new Block();
        for (Edge edge : edges) {
            builder.continueIn(edge.from());
            builder.jump(block);
        }
        builder.continueIn(block);
        Merger phis = phisIn(block);
        List<List<@Nullable Value>> paths =
                edges.stream().map(edge -> edge.frame().slots()).toList();
        List<@Nullable Value> slots = new ArrayList<>();
        for (int slot = 0; slot < paths.get(0).size(); slot++) {
            List<Value> values = new ArrayList<>(paths.size());
            for (List<@Nullable Value> path : paths) {
                Value value = path.get(slot);
                if (value != null) {
                    values.add(value);
                }
            }
            slots.add(values.size() < paths.size() ? null : phis.merge(values));
        }
        translation.frame = translation.frame.withSlots(slots);
    }

    private Merger phisIn(Block block) {
        return new Merger(translation) {
            @Override
            Node combine(List<@Nullable Node> nodes) {
                List<Node> present =
                        nodes.stream().flatMap(Stream::ofNullable).distinct().toList();
                Node example = present.get(0);
                if (present.size() == 1 && example.isLeaf()) {
                    return example;
                }
                List<Node> inputs = nodes.stream()
                        .map(node -> node == null ? filler(example) : node)
                        .toList();
                return block.insert(0, new Node(Op.PHI, example.type(), null, inputs).at(translation.position()));
            }

            @Override
            boolean standsAlone(int path) {
                return false;
            }
        };
    }
}
