package io.dotcompute.translate.internal.analysis;

import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which arguments a kernel reads and writes, and which of their elements. Safe from many threads. */
public final class MemoryEffects {
    private final GraphAnalyses analyses;
    private final Map<Memory, List<Node>> accesses = new HashMap<>();

    public MemoryEffects(GraphAnalyses analyses) {
        this.analyses = analyses;
        for (Node access : analyses.globalAccesses()) {
            access.input(0)
                    .targets()
                    .forEach(memory -> accesses.computeIfAbsent(memory, unused -> new ArrayList<>())
                            .add(access));
        }
    }

    public boolean reads(Memory memory) {
        return accessesTo(memory).stream().anyMatch(access -> access.op().reads());
    }

    public boolean writes(Memory memory) {
        return accessesTo(memory).stream().anyMatch(access -> access.op().writes());
    }

    /** Every index that an item may use, in bounds or not. */
    public Range indices(Memory memory, RangeAnalysis ranges) {
        Range all = Range.EMPTY;
        for (Node access : accessesTo(memory)) {
            if (ranges.mayReach(access.block())) {
                Range lanes = Range.of(0, access.op().isVectorAccess() ? 3 : 0);
                all = all.union(
                        RangeArithmetic.apply(Op.ADD, Type.LONG, ranges.of(access.input(1), access.block()), lanes));
            }
        }
        return all;
    }

    /** How many elements, starting at index 0, a successful launch writes without reading any. */
    public long overwritten(Memory memory, RangeAnalysis ranges) {
        return reads(memory)
                ? 0
                : FullOverwriteAnalysis.of(
                        accessesTo(memory).stream()
                                .filter(store -> store.input(0).isLeaf())
                                .toList(),
                        analyses,
                        ranges);
    }

    /** Whether each item of a one-dimensional launch accesses written arrays only at the index of its own global id. */
    public boolean writesOnlyOwnElements() {
        return accesses.keySet().stream()
                .filter(this::writes)
                .flatMap(memory -> accessesTo(memory).stream())
                .allMatch(access -> {
                    Node index = access.input(1).unwidened();
                    return !access.op().isVectorAccess()
                            && new ItemQuery(ItemQuery.Kind.GLOBAL_ID, 0).equals(index.detail());
                });
    }

    private List<Node> accessesTo(Memory memory) {
        return accesses.getOrDefault(memory, List.of());
    }
}
