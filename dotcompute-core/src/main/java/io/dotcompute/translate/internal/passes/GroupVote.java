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

/** Lets the items of a work-group find out, with one barrier, which paths the group's items are taking. */
final class GroupVote {
    enum Choice {
        CONTINUE(0),
        OTHER_BRANCH(1),
        EXIT(2),
        FAULTED(3);

        final int slot;

        Choice(int slot) {
            this.slot = slot;
        }
    }

    private static final int CHOICES = Choice.values().length;

    private final Graph graph;
    // A slot holds the number of the last round in which an item chose it, so it never needs clearing. Rounds alternate
    // between two sets of slots, since a fast item may start the next round before a slow one has read this one.
    private final Node slots;
    private final Variable round = new Variable(Type.INT, "round", List.of());

    GroupVote(Graph graph) {
        this.graph = graph;
        slots = graph.array(Memory.allocated("votes", Memory.Space.LOCAL, ElementType.INT, 2 * CHOICES));
        Block body = graph.entry();
        graph.enterAt(new Block());
        Builder builder = new Builder(graph, graph.entry());
        builder.set(round, graph.constant(1));
        builder.loop(
                builder.linearId(ItemQuery.Kind.LOCAL_ID, ItemQuery.Kind.LOCAL_SIZE, Type.INT),
                graph.constant(2 * CHOICES),
                builder.volume(ItemQuery.Kind.LOCAL_SIZE, Type.INT),
                slot -> builder.store(slots, slot, graph.constant(0)));
        builder.effect(Op.BARRIER, null);
        builder.jump(body);
    }

    void cast(Builder builder, Node choice) {
        builder.store(slots, slot(builder, choice), builder.get(round));
    }

    void cast(Builder builder, Choice choice) {
        cast(builder, graph.constant(choice.slot));
    }

    /** Waits for the group, and returns for each choice a condition that is true if any item chose it. */
    Map<Choice, Node> count(Builder builder) {
        builder.effect(Op.BARRIER, null);
        Map<Choice, Node> chosen = new EnumMap<>(Choice.class);
        for (Choice choice : Choice.values()) {
            chosen.put(
                    choice,
                    builder.compare(
                            builder.load(slots, slot(builder, graph.constant(choice.slot))),
                            Relation.EQ,
                            builder.get(round)));
        }
        builder.set(round, builder.binary(Op.ADD, builder.get(round), 1));
        return chosen;
    }

    private Node slot(Builder builder, Node choice) {
        return builder.binary(
                Op.ADD, builder.binary(Op.MUL, builder.binary(Op.AND, builder.get(round), 1), CHOICES), choice);
    }
}
