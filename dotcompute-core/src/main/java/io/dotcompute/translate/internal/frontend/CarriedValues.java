package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The values that come round to the top of a loop, or pass to and from a recursive method. Each is assumed to stay as it
 * first is, except where its hint says otherwise. A hint is a value of an earlier pass, with only the parts that differed.
 */
final class CarriedValues {
    /** Where a number that varies is kept. */
    interface Storage {
        /** Makes room for a number, given its value on entry or any value of its type. */
        Node open(Node first);

        void carry(Node opened, Node next);
    }

    private static final int MAX_NESTING = 6;
    private static final int MAX_REFERENCES = 2000;
    private static final Value.Unusable GROWS = new Value.Unusable(
            "use a structure that grows in a loop or recursion, such as a linked list or a text",
            "Keep its elements in an array");

    private final Translation translation;
    private final Map<Integer, Value> hints;
    private final Storage storage;
    private final Predicate<Object> madeInside;
    private final Set<Node> varying = new LinkedHashSet<>();
    private final List<@Nullable Value> opened = new ArrayList<>();
    private int compared;

    /** {@code madeInside} tells whether the objects of an origin are made anew in each iteration. */
    CarriedValues(Translation translation, Map<Integer, Value> hints, Storage storage, Predicate<Object> madeInside) {
        this.translation = translation;
        this.hints = hints;
        this.storage = storage;
        this.madeInside = madeInside;
    }

    /**
     * The values as they are at any iteration.
     *
     * @param assigned the slots whose numbers are sure to vary, which spares most kernels a second pass
     */
    List<@Nullable Value> open(List<@Nullable Value> first, BitSet assigned) {
        Opener opener = new Opener();
        for (Value value : first) {
            int slot = opened.size();
            opened.add(
                    value == null
                            ? null
                            : assigned.get(slot) && value instanceof Value.Scalar scalar
                                    ? new Value.Scalar(vary(scalar.node()))
                                    : opener.merge(List.of(value, hints.getOrDefault(slot, Value.Absent.ABSENT))));
        }
        return opened;
    }

    private Node vary(Node first) {
        Node node = storage.open(first);
        varying.add(node);
        return node;
    }

    private final class Opener extends Merger {
        private final IdentityHashMap<Value, Value.Reference> objects = new IdentityHashMap<>();
        private boolean inChoice;

        Opener() {
            super(CarriedValues.this.translation);
        }

        @Override
        Node combine(List<@Nullable Node> nodes) {
            Node first = nodes.get(0);
            Node later = requireNonNull(nodes.get(1));
            return first != null ? vary(first) : later.isLeaf() ? later : vary(filler(later));
        }

        @Override
        boolean standsAlone(int path) {
            return path == 0;
        }

        @Override
        boolean isRepeatable() {
            return false;
        }

        /** Two references that stay on one object share its variables. */
        @Override
        Value.Reference ofOneKind(Value.@Nullable Reference[] paths, boolean isCase) {
            boolean outer = inChoice;
            inChoice |= isCase;
            boolean stays = !inChoice
                    && paths[0] instanceof Value.Instance
                    && paths[1] instanceof Value.Instance later
                    && later.parts().get(Value.Instance.ID) == Value.Absent.ABSENT
                    && Instances.isMutable(later.type());
            Value.Reference result = stays ? objects.get(paths[0]) : null;
            if (result == null) {
                result = super.ofOneKind(paths, isCase);
            }
            if (stays) {
                objects.put(paths[0], result);
            }
            inChoice = outer;
            return result;
        }
    }

    /** Carries these values to the next iteration, and learns where they do not fit. */
    void close(List<@Nullable Value> next) {
        Map<Node, Node> carried = new HashMap<>();
        for (int slot = 0; slot < opened.size(); slot++) {
            Value before = opened.get(slot);
            Value after = next.get(slot);
            compared = 0;
            Value difference = before == null || after == null ? Value.Absent.ABSENT : compare(before, after, carried);
            if (difference != Value.Absent.ABSENT) {
                Value hint = widened(hints.getOrDefault(slot, Value.Absent.ABSENT), difference);
                hints.put(slot, isBounded(hint, new ArrayList<>(), new int[1]) ? hint : GROWS);
                translation.hints.learned(true);
            }
        }
        varying.forEach(node -> storage.carry(node, carried.getOrDefault(node, node)));
    }

    /** The parts of the next value for which the opened one has no room. */
    private Value compare(Value before, Value next, Map<Node, Node> carried) {
        // A hint of refused code would outlive its refusal, and keep later passes from meeting that again.
        if (next == Value.Absent.ABSENT
                || next.equals(Value.Unusable.REPORTED)
                || before instanceof Value.Unusable
                || Values.same(before, next)) {
            return Value.Absent.ABSENT;
        }
        if (before instanceof Value.Scalar number && next instanceof Value.Scalar later) {
            if (varying.contains(number.node())
                    && number.node().type() == later.node().type()) {
                carried.putIfAbsent(number.node(), later.node());
                return Value.Absent.ABSENT;
            }
            return later;
        }
        // A shared object is met once for each way to it, which can be exponentially many.
        if (++compared > MAX_REFERENCES) {
            return GROWS;
        }
        Value after = translation.hostValues.alignedWith(next, List.of(before));
        if (after.cases().isEmpty()) {
            return after;
        }
        Map<Object, Value.Reference> known = new HashMap<>();
        before.cases().forEach(reference -> known.put(reference.kind(), reference));
        Node tag = translation.references.tag(after);
        boolean differs = before.cases().isEmpty()
                || (before instanceof Value.Choice choice
                        && compare(new Value.Scalar(choice.tag()), new Value.Scalar(tag), carried)
                                != Value.Absent.ABSENT);
        List<Value.Reference> cases = new ArrayList<>();
        for (Value.Reference reference : after.cases()) {
            Value.Reference old = known.get(reference.kind());
            Set<Value.Origin> origins = aged(reference.origins());
            List<Value> parts = new ArrayList<>();
            for (Value part : reference.parts()) {
                parts.add(
                        compare(old == null ? Value.Absent.ABSENT : old.parts().get(parts.size()), part, carried));
            }
            differs |= old == null
                    || !old.origins().containsAll(origins)
                    || parts.stream().anyMatch(part -> part != Value.Absent.ABSENT);
            cases.add(reference.with(parts, origins));
        }
        return !differs ? Value.Absent.ABSENT : cases.size() == 1 ? cases.get(0) : new Value.Choice(tag, cases);
    }

    private Set<Value.Origin> aged(Set<Value.Origin> origins) {
        return origins.stream()
                .map(origin -> origin.source() instanceof Site && madeInside.test(origin.source())
                        ? new Value.Origin(origin.source(), true)
                        : origin)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private Value widened(Value hint, Value difference) {
        return new Merger(translation) {
            /** Any node that is not a leaf stands for a number that varies. */
            @Override
            Node combine(List<@Nullable Node> nodes) {
                Node known = requireNonNull(nodes.get(0));
                return known.isLeaf() ? new Node(Op.PHI, known.type(), null, List.of(known)) : known;
            }

            @Override
            boolean standsAlone(int path) {
                return true;
            }
        }.merge(List.of(hint, difference));
    }

    private static boolean isBounded(Value value, List<Object> enclosing, int[] count) {
        for (Value.Reference reference : value.cases()) {
            enclosing.add(reference.kind());
            if (++count[0] > MAX_REFERENCES
                    || Collections.frequency(enclosing, reference.kind()) > MAX_NESTING
                    || !reference.parts().stream().allMatch(part -> isBounded(part, enclosing, count))) {
                return false;
            }
            enclosing.remove(enclosing.size() - 1);
        }
        return true;
    }
}
