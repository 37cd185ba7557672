package io.dotcompute.translate.internal.call;

import io.dotcompute.kernel.SubGroup;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.analysis.LoopRounds;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Proof;
import io.dotcompute.translate.internal.ir.Refusal;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.opencl.OpenClSource;
import io.dotcompute.translate.internal.opencl.StatusLayout;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a kernel requires of a device and of a launch. */
final class KernelRequirements {
    // A CPU driver keeps a whole group's local arrays on one thread's stack.
    private static final long MAX_PRIVATE_BYTES_PER_GROUP = 4 << 20;

    final Set<JavaKernel.Feature> features = EnumSet.noneOf(JavaKernel.Feature.class);
    final boolean usesWorkItem;
    final boolean accessesVectors;
    final int branches;
    private final String kernel;
    private final boolean usesSubGroups;
    private final long privateBytes;

    KernelRequirements(String kernel, Graph graph, boolean usesWorkItem) {
        this.kernel = kernel;
        this.usesWorkItem = usesWorkItem;
        List<Memory> memories = graph.memories();
        accessesVectors = graph.has(node -> node.op().isVectorAccess());
        branches = (int) graph.nodes().stream()
                .filter(node -> node.is(Op.BRANCH) || (node.op().isCheck() && node.proof() == Proof.NONE))
                .count();
        usesSubGroups = graph.has(node -> node.isConvergent() && !node.is(Op.BARRIER));
        privateBytes = memories.stream()
                .filter(memory -> memory.space() == Memory.Space.PRIVATE)
                .mapToLong(Memory::fixedBytes)
                .sum();
        List<Node> gridBarriers =
                graph.nodes().stream().filter(node -> node.is(Op.GRID_BARRIER)).toList();
        if (gridBarriers.size() > StatusLayout.MAX_GRID_BARRIERS) {
            throw Refusal.at(
                    gridBarriers.get(0).detail(Fault.class).at(),
                    "have more than " + StatusLayout.MAX_GRID_BARRIERS + " grid barriers in its code",
                    "Use a loop");
        }
        Map.of(
                        JavaKernel.Feature.DOUBLE,
                        graph.has(node -> node.type() == Type.DOUBLE
                                || node.inputs().stream().anyMatch(input -> input.type() == Type.DOUBLE)),
                        JavaKernel.Feature.ATOMICS,
                        graph.has(node -> node.op().isAtomic()),
                        JavaKernel.Feature.LONG_LOOPS,
                        LoopRounds.atMost(graph) > JavaKernel.SHORT_LOOP_ROUNDS,
                        JavaKernel.Feature.LONG_ATOMICS,
                        graph.has(node -> node.op().isAtomic()
                                && node.input(0).target().element().bytes() == Long.BYTES),
                        JavaKernel.Feature.SHARED_UPDATES,
                        graph.has(node -> node.is(Op.ACCUMULATE)),
                        JavaKernel.Feature.WHOLE_GROUPS,
                        graph.has(Node::isConvergent),
                        JavaKernel.Feature.GROUP_IDS,
                        graph.leaves(Op.ITEM).stream()
                                .anyMatch(leaf -> leaf.detail(ItemQuery.class).concernsGroups()),
                        JavaKernel.Feature.SHARED_MEMORY,
                        memories.stream().anyMatch(Memory::isShared),
                        JavaKernel.Feature.MATRIX_TILES,
                        graph.has(node -> node.is(Op.TILE_PRODUCT)),
                        JavaKernel.Feature.GRID_BARRIER,
                        !gridBarriers.isEmpty())
                .forEach((feature, needed) -> {
                    if (needed) {
                        features.add(feature);
                    }
                });
    }

    /** Whether part of a grid gives the same result when it runs alone. */
    boolean allowsChunks() {
        return !features.contains(JavaKernel.Feature.GROUP_IDS) && !features.contains(JavaKernel.Feature.GRID_BARRIER);
    }

    /** Whether one work-item may run several items, in groups of any size. */
    boolean allowsCoarsening() {
        return allowsChunks()
                && !features.contains(JavaKernel.Feature.WHOLE_GROUPS)
                && !features.contains(JavaKernel.Feature.SHARED_MEMORY);
    }

    int maxWorkGroupSize() {
        return (int) Math.min(
                usesSubGroups ? maxItemsWithSubGroups() : Integer.MAX_VALUE,
                MAX_PRIVATE_BYTES_PER_GROUP / Math.max(privateBytes, 1));
    }

    private int maxItemsWithSubGroups() {
        return features.contains(JavaKernel.Feature.MATRIX_TILES)
                ? OpenClSource.MAX_ITEMS_WITH_MATRIX_TILES
                : OpenClSource.MAX_ITEMS_WITH_SUB_GROUPS;
    }

    void check(Grid grid) {
        checkWorkGroupSize(grid.itemsPerGroup());
    }

    void checkWorkGroupSize(long items) {
        if (usesSubGroups && (items % SubGroup.SIZE != 0 || items > maxItemsWithSubGroups())) {
            throw new IllegalArgumentException(
                    kernel + " uses " + (features.contains(JavaKernel.Feature.MATRIX_TILES) ? "MatrixTile" : "SubGroup")
                            + ", so a work-group must hold a multiple of " + SubGroup.SIZE + " items, and at most "
                            + maxItemsWithSubGroups() + ", not " + items);
        }
        if (privateBytes * items > MAX_PRIVATE_BYTES_PER_GROUP) {
            throw new IllegalArgumentException(kernel + " has " + privateBytes
                    + " bytes of local arrays for each item, so a work-group may hold at most "
                    + MAX_PRIVATE_BYTES_PER_GROUP / privateBytes + " items, not " + items);
        }
    }
}
