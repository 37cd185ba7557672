package io.dotcompute.translate.internal.analysis;

import static java.util.Objects.requireNonNull;

import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.ir.Accumulation;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Refusal;
import io.dotcompute.translate.internal.ir.Traversals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Refuses a launch if it finds two items that are certain to access the same element, and at least one writes it. */
public final class DataRaceDetector {
    /** The memory that an argument occupies. Arguments that share memory have equal storage. */
    public record Region(Object storage, long offset, long length) {
        public boolean overlaps(Region other) {
            return storage.equals(other.storage)
                    && offset < other.offset + other.length
                    && other.offset < offset + length;
        }
    }

    private record Element(Object storage, long index) {}

    private record Use(List<Integer> item, AccessSampler.Access access) {}

    private final GraphAnalyses analyses;
    private final AccessSampler sampler;
    private final boolean groupsCooperate;

    public DataRaceDetector(GraphAnalyses analyses) {
        this.analyses = analyses;
        sampler = new AccessSampler(analyses);
        groupsCooperate = analyses.graph.has(Node::isConvergent);
    }

    public void refuseRaces(Grid grid, Function<Node, Range> inputs, Function<Memory, Region> regions) {
        Map<Element, List<Use>> uses = new HashMap<>();
        Set<List<Integer>> items = sampleItems(grid);
        List<Integer> middle = List.of(grid.sizeX() / 2, grid.sizeY() / 2, grid.sizeZ() / 2);
        items.addAll(likelyConflicts(middle, sampler.run(inputRangesOf(middle, grid, inputs)), grid, regions));
        for (List<Integer> item : items) {
            for (AccessSampler.Access access : sampler.run(inputRangesOf(item, grid, inputs))) {
                Region region = regions.apply(access.memory());
                if (access.index() < 0 || access.index() >= region.length) {
                    break;
                }
                Use use = new Use(item, access);
                List<Use> earlier = uses.computeIfAbsent(
                        new Element(region.storage, region.offset + access.index()), unused -> new ArrayList<>());
                for (Use other : earlier) {
                    // The samples pass over a throw, even one that every item takes.
                    if (conflict(use, other, grid) && mayReachBoth(use, other, InputRanges.of(grid, inputs))) {
                        throw access.writes() ? refusal(use, other, grid) : refusal(other, use, grid);
                    }
                }
                earlier.add(use);
            }
        }
    }

    private boolean mayReachBoth(Use a, Use b, InputRanges launch) {
        RangeAnalysis ranges = new RangeAnalysis(analyses, launch);
        return ranges.mayReach(a.access.node().block())
                && ranges.mayReach(b.access.node().block());
    }

    /** The ends and the middle of each axis, with their neighbours. */
    private static Set<List<Integer>> sampleItems(Grid grid) {
        Set<List<Integer>> items = new LinkedHashSet<>();
        for (int dimension = 0; dimension < 3; dimension++) {
            int size = grid.size(dimension);
            for (int id : new int[] {0, 1, size / 2, size / 2 + 1, size - 1}) {
                Integer[] item = {grid.sizeX() / 2, grid.sizeY() / 2, grid.sizeZ() / 2};
                item[dimension] = Math.min(id, size - 1);
                items.add(List.of(item));
            }
        }
        return items;
    }

    /**
     * Items worth sampling too: if an item reads at some distance from where it writes, the item at that distance may
     * write what it reads.
     */
    private static List<List<Integer>> likelyConflicts(
            List<Integer> item, List<AccessSampler.Access> accesses, Grid grid, Function<Memory, Region> regions) {
        return accesses.stream()
                .filter(AccessSampler.Access::writes)
                .limit(2)
                .flatMap(write -> accesses.stream()
                        .filter(read ->
                                regions.apply(read.memory()).storage.equals(regions.apply(write.memory()).storage))
                        .map(read -> item.get(0)
                                + (regions.apply(read.memory()).offset + read.index())
                                - (regions.apply(write.memory()).offset + write.index())))
                .filter(id -> id >= 0 && id < grid.sizeX())
                .distinct()
                .limit(4)
                .map(id -> List.of(id.intValue(), item.get(1), item.get(2)))
                .toList();
    }

    private static InputRanges inputRangesOf(List<Integer> item, Grid grid, Function<Node, Range> inputs) {
        InputRanges launch = InputRanges.of(grid, inputs);
        return leaf -> {
            if (!(leaf.detail() instanceof ItemQuery query) || !query.kind().isId()) {
                return launch.of(leaf);
            }
            int id = item.get(query.dimension());
            int local = grid.local(query.dimension());
            return Range.exactly(
                    query.kind() == ItemQuery.Kind.GLOBAL_ID
                            ? id
                            : query.kind() == ItemQuery.Kind.LOCAL_ID ? id % local : id / local);
        };
    }

    private boolean conflict(Use a, Use b, Grid grid) {
        if (!(a.access.writes() || b.access.writes()) || a.item.equals(b.item)) {
            return false;
        }
        if (a.access.node().detail() instanceof Accumulation first
                && b.access.node().detail() instanceof Accumulation second
                && first.update() == second.update()) {
            return false;
        }
        if (groupsCooperate
                && IntStream.range(0, 3)
                        .allMatch(d -> a.item.get(d) / grid.local(d) == b.item.get(d) / grid.local(d))) {
            return false;
        }
        return a.access.node().op().reads() || b.access.node().op().reads() || storesDifferentValues(a, b);
    }

    /** Several items may store the same value, as when they set a flag. That is not a race. */
    private static boolean storesDifferentValues(Use a, Use b) {
        List<Node> stored = storedBy(a.access.node());
        return !stored.equals(storedBy(b.access.node()))
                || Traversals.reachable(stored, Node::inputs, node -> true).stream()
                        .anyMatch(node -> node.detail() instanceof ItemQuery query
                                && query.kind().isId()
                                && !a.item.get(query.dimension()).equals(b.item.get(query.dimension())));
    }

    private static List<Node> storedBy(Node store) {
        return store.inputs().subList(2, store.inputs().size());
    }

    private static KernelTranslationException refusal(Use writer, Use other, Grid grid) {
        AccessSampler.Access write = writer.access;
        String alias = other.access.memory() == write.memory()
                ? ""
                : " as '" + other.access.memory().name() + "'";
        return Refusal.at(
                requireNonNull(write.node().position()),
                "let its items depend on one another: item " + grid.describe(writer.item) + " writes "
                        + write.memory().name() + "[" + write.index() + "], which item " + grid.describe(other.item)
                        + (other.access.writes() ? " writes too" : " reads") + alias,
                "Write to a second array, accumulate as in a[k] += v without reading a[k] elsewhere, or use Atomics or Algorithms (sum, scan and the rest)");
    }
}
