package io.dotcompute.translate.internal.analysis;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Traversals;
import io.dotcompute.translate.internal.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Proves that no two items update the same element of an array, so that the updates need not be atomic. It reads an
 * index as a number whose digits are ids, loop counters and the like: if the ids can be read back from it, two items
 * cannot agree on it. Safe from many threads.
 */
public final class OwnershipAnalysis {
    private static final int TRIAL_SIZE = 64;
    private static final int TRIAL_GROUP = 8;
    private static final long MODULUS = 1L << 32;

    /** A variable whose values differ by at most {@code width}. */
    private record Digit(long weight, long width, @Nullable ItemQuery id) {}

    private final GraphAnalyses analyses;
    private final MemoryEffects effects;
    private final Set<Memory> updated = new LinkedHashSet<>();

    /** The updates of each array, and the calls of {@code Atomics}, which a plain update must not meet either. */
    private final Map<Memory, List<Node>> accesses = new HashMap<>();

    public OwnershipAnalysis(GraphAnalyses analyses, MemoryEffects effects) {
        this.analyses = analyses;
        this.effects = effects;
        for (ElementUpdate update : ElementUpdate.findAll(analyses.graph)) {
            updated.addAll(update.targets());
            note(update.store());
        }
        analyses.graph.nodes().stream().filter(node -> node.op().isAtomic()).forEach(this::note);
    }

    private void note(Node access) {
        access.input(0)
                .targets()
                .forEach(memory -> accesses.computeIfAbsent(memory, unused -> new ArrayList<>())
                        .add(access));
    }

    /** The arrays that have plain updates. */
    public Set<Memory> updated() {
        return updated;
    }

    /** Whether the array has updates of any kind. */
    public boolean isUpdated(Memory memory) {
        return accesses.containsKey(memory);
    }

    /**
     * The arguments that nearly every launch will find shared, since an index of theirs ignores an id or comes from data.
     *
     * @param dimensions the number of dimensions of every launch, or 0 if it varies
     */
    public Set<Memory> likelyShared(int dimensions) {
        int used = analyses.graph.leaves(Op.ITEM).stream()
                .mapToInt(leaf -> leaf.detail(ItemQuery.class).dimension() + 1)
                .reduce(Math.max(dimensions, 1), Math::max);
        int[] size = {TRIAL_SIZE, used > 1 ? TRIAL_SIZE : 1, used > 2 ? TRIAL_SIZE : 1};
        Grid trial = new Grid(
                used,
                size[0],
                size[1],
                size[2],
                TRIAL_GROUP,
                Math.min(size[1], TRIAL_GROUP),
                Math.min(size[2], TRIAL_GROUP),
                0);
        RangeAnalysis ranges = new RangeAnalysis(analyses, InputRanges.of(trial, leaf -> Range.exactly(TRIAL_SIZE)));
        return updated.stream()
                .filter(memory -> memory.space() == Memory.Space.GLOBAL
                        && !reachable(List.of(memory), ranges).stream().allMatch(access -> {
                            Set<Object> variables = new IndexTerms(analyses, ranges, access)
                                    .index()
                                    .weights()
                                    .keySet();
                            return identifyItem(id -> variables.contains(leafOf(id)), List.of(access), ranges);
                        }))
                .collect(Collectors.toSet());
    }

    /**
     * Whether no two items of a launch update the same element.
     *
     * @param aliases one array, or several arguments that are the same array
     */
    public boolean isOwned(List<Memory> aliases, InputRanges launch) {
        RangeAnalysis ranges = new RangeAnalysis(analyses, launch);
        List<Node> updates = reachable(aliases, ranges);
        if (updates.isEmpty()) {
            return true;
        }
        Set<ItemQuery> known;
        try {
            known = idsKnownFrom(digitsOf(updates, ranges));
        } catch (ArithmeticException tooWide) {
            known = Set.of();
        }
        return identifyItem(known::contains, updates, ranges);
    }

    private List<Node> reachable(List<Memory> arrays, RangeAnalysis ranges) {
        return arrays.stream()
                .flatMap(memory -> accesses.getOrDefault(memory, List.of()).stream())
                .filter(access -> ranges.mayReach(access.block()))
                .toList();
    }

    /** Whether these ids, and those that have only one value at the updates, single out an item. */
    private boolean identifyItem(Predicate<ItemQuery> known, List<Node> updates, RangeAnalysis ranges) {
        Predicate<ItemQuery> fixed =
                id -> known.test(id) || rangeOf(leafOf(id), updates, ranges).isExact();
        return IntStream.range(0, 3)
                .allMatch(d -> fixed.test(new ItemQuery(ItemQuery.Kind.GLOBAL_ID, d))
                        || (fixed.test(new ItemQuery(ItemQuery.Kind.LOCAL_ID, d))
                                && (isLocal(updates) || fixed.test(new ItemQuery(ItemQuery.Kind.GROUP_ID, d)))));
    }

    /** One set of digits that describes all of the indices, or none if they use the ids differently. */
    private List<Digit> digitsOf(List<Node> updates, RangeAnalysis ranges) {
        Map<Object, Integer> common = null;
        List<Map<Long, Range>> others = new ArrayList<>();
        List<Long> constants = new ArrayList<>();
        for (Node update : updates) {
            IndexTerms terms = new IndexTerms(analyses, ranges, update);
            IndexTerms.Sum index = terms.index();
            Map<Object, Integer> ofItem = new HashMap<>();
            Map<Long, Range> byWeight = new HashMap<>();
            index.weights().forEach((variable, weight) -> {
                if (variable instanceof Node node && (node.is(Op.ITEM) || isUniform(node, isLocal(updates)))) {
                    ofItem.put(node, weight);
                } else {
                    byWeight.merge(
                            Math.abs((long) weight),
                            RangeArithmetic.apply(
                                    Op.MUL, Type.LONG, terms.rangeOf(variable), Range.exactly(Integer.signum(weight))),
                            (a, b) -> RangeArithmetic.apply(Op.ADD, Type.LONG, a, b));
                }
            });
            if (common != null && !common.equals(ofItem)) {
                return List.of();
            }
            common = ofItem;
            others.add(byWeight);
            constants.add((long) index.constant());
        }
        List<Digit> digits = new ArrayList<>();
        long least = Collections.min(constants);
        long spacing = constants.stream().map(each -> each - least).reduce(0L, Range::gcd);
        digits.add(new Digit(spacing, (Collections.max(constants) - least) / Math.max(spacing, 1), null));
        others.stream().flatMap(each -> each.keySet().stream()).distinct().forEach(weight -> {
            Range all = others.stream()
                    .map(each -> each.getOrDefault(weight, Range.exactly(0)))
                    .reduce(Range.EMPTY, Range::union);
            digits.add(new Digit(weight, widthOf(all), null));
        });
        requireNonNull(common).forEach((variable, weight) -> {
            Node node = (Node) variable;
            if (!isUniform(node, isLocal(updates))) {
                digits.add(new Digit(
                        Math.abs((long) weight),
                        widthOf(rangeOf(node, updates, ranges)),
                        node.detail(ItemQuery.class)));
            }
        });
        digits.removeIf(digit -> digit.width == 0);
        digits.sort(Comparator.comparingLong(Digit::weight));
        return digits;
    }

    /** An id can be read back if the lower digits cannot carry into it, and it cannot carry into the higher ones. */
    private static Set<ItemQuery> idsKnownFrom(List<Digit> digits) {
        long[] below = new long[digits.size() + 1];
        for (int i = 0; i < digits.size(); i++) {
            below[i + 1] = Math.addExact(below[i], Math.multiplyExact(digits.get(i).weight, digits.get(i).width));
        }
        Set<ItemQuery> known = new HashSet<>();
        // What the weights of the higher digits that cannot be read back have in common, or 0 if there are none.
        long higher = 0;
        for (int i = digits.size() - 1; i >= 0 && below[digits.size()] < MODULUS; i--) {
            Digit digit = digits.get(i);
            if (digit.weight <= below[i] || (higher != 0 && higher <= below[i + 1])) {
                higher = Range.gcd(higher, digit.weight);
            } else if (digit.id != null) {
                known.add(digit.id);
            }
        }
        return known;
    }

    /** Whether a value is the same for all items that can see the array. */
    private boolean isUniform(Node value, boolean withinGroup) {
        return Traversals.reachable(List.of(value), Node::inputs, node -> true).stream()
                .allMatch(node -> node.detail() instanceof ItemQuery query
                        ? !query.kind().isId() || (withinGroup && query.kind() == ItemQuery.Kind.GROUP_ID)
                        : node.isLeaf()
                                || node.op().kind() == Op.Kind.PURE
                                || (node.is(Op.LOAD)
                                        && node.input(0).targets().stream()
                                                .allMatch(memory -> memory.space() == Memory.Space.GLOBAL
                                                        && !effects.writes(memory))));
    }

    private static boolean isLocal(List<Node> updates) {
        return updates.get(0).input(0).target().space() == Memory.Space.LOCAL;
    }

    private Node leafOf(ItemQuery id) {
        return analyses.graph.item(id.kind(), id.dimension());
    }

    private static Range rangeOf(Node value, List<Node> updates, RangeAnalysis ranges) {
        return updates.stream().map(update -> ranges.of(value, update.block())).reduce(Range.EMPTY, Range::union);
    }

    private static long widthOf(Range range) {
        return range.isEmpty() ? 0 : Math.subtractExact(range.high(), range.low());
    }
}
