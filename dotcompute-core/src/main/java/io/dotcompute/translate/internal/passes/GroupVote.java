package io.dotcompute.translate.internal.passes;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.ir.Variable;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Lets the items of a work-group learn, with one barrier, which ways they are all going. */
final class GroupVote {
    enum Way {
        ON(0),
        ELSE(1),
        OUT(2),
        FAULTED(3);

        final int box;

        Way(int box) {
            this.box = box;
        }
    }

    private static final int WAYS = Way.values().length;

    private final Graph graph;
    // A box holds the number of the last round in which it was ticked, so it never needs clearing.
    // Rounds take turns with two sets, since a quick item starts the next before a slow one has read this one.
    private final Node boxes;
    private final Variable round = new Variable(Type.INT, "round", List.of());

    GroupVote(Graph graph) {
        this.graph = graph;
        boxes = graph.array(Memory.allocated("ways", Memory.Space.LOCAL, ElementType.INT, 2 * WAYS));
        Block body = graph.entry();
        graph.enterAt(new Block());
        Builder builder = new Builder(graph, graph.entry());
        builder.set(round, graph.constant(1));
        builder.loop(
                builder.linearId(ItemQuery.Kind.LOCAL_ID, ItemQuery.Kind.LOCAL_SIZE, Type.INT),
                graph.constant(2 * WAYS),
                builder.volume(ItemQuery.Kind.LOCAL_SIZE, Type.INT),
                box -> builder.store(boxes, box, graph.constant(0)));
        builder.effect(Op.BARRIER, null);
        builder.jump(body);
    }

    void tick(Builder builder, Node way) {
        builder.store(boxes, box(builder, way), builder.get(round));
    }

    void tick(Builder builder, Way way) {
        tick(builder, graph.constant(way.box));
    }

    /** Waits for the group, and gives for each way a test of whether any item ticked it. */
    Map<Way, Node> count(Builder builder) {
        builder.effect(Op.BARRIER, null);
        Map<Way, Node> ticked = new EnumMap<>(Way.class);
        for (Way way : Way.values()) {
            ticked.put(
                    way,
                    builder.compare(
                            builder.load(boxes, box(builder, graph.constant(way.box))),
                            Relation.EQ,
                            builder.get(round)));
        }
        builder.set(round, builder.binary(Op.ADD, builder.get(round), 1));
        return ticked;
    }

    private Node box(Builder builder, Node way) {
        return builder.binary(Op.ADD, builder.binary(Op.MUL, builder.binary(Op.AND, builder.get(round), 1), WAYS), way);
    }
}
