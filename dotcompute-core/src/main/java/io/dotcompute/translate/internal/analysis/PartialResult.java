package io.dotcompute.translate.internal.analysis;

import io.dotcompute.translate.internal.ir.Accumulation;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Updates of an argument that a work-group or a thread may combine first and apply once, since the kernel does nothing
 * else with that array.
 *
 * @param index the one element that they update, or null if they need a table as long as the array
 */
public record PartialResult(
        Memory array, Accumulation kind, @Nullable Node index) {
    private static final int MAX_SINGLE_ELEMENTS = 8;

    public static List<PartialResult> findAll(Graph graph) {
        List<Node> accesses = graph.nodes().stream()
                .filter(node -> node.op().accessesMemory())
                .toList();
        List<PartialResult> all = new ArrayList<>();
        for (Memory array : graph.memories()) {
            List<Node> own =
                    accesses.stream().filter(access -> access.accesses(array)).toList();
            if (array.space() == Memory.Space.GLOBAL && own.stream().allMatch(PartialResult::isCombinable)) {
                all.addAll(of(array, own));
            }
        }
        return all;
    }

    private static boolean isCombinable(Node access) {
        return access.is(Op.ACCUMULATE)
                && access.input(0).isLeaf()
                && access.detail(Accumulation.class).isAssociative();
    }

    /** Updates of different kinds do not commute, so they are only combined if their elements are sure to differ. */
    private static List<PartialResult> of(Memory array, List<Node> updates) {
        List<PartialResult> singles = updates.stream()
                .map(update -> new PartialResult(array, update.detail(Accumulation.class), update.input(1)))
                .distinct()
                .toList();
        List<Node> indices =
                updates.stream().map(update -> update.input(1)).distinct().toList();
        boolean oneKind = singles.stream().map(PartialResult::kind).distinct().count() == 1;
        boolean fixed = oneKind
                ? indices.stream().allMatch(index -> index.isConstant() || index.is(Op.INPUT))
                : indices.stream().allMatch(Node::isConstant) && indices.size() == singles.size();
        return fixed && singles.size() <= MAX_SINGLE_ELEMENTS
                ? singles
                : oneKind ? List.of(new PartialResult(array, singles.get(0).kind, null)) : List.of();
    }

    public boolean includes(Node update) {
        return update.input(0).detail() == array
                && kind.equals(update.detail())
                && (index == null || index == update.input(1));
    }
}
