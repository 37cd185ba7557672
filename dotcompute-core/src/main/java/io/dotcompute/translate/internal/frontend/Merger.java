package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.table.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one value of several, by combining the numbers that lie at the same place in each. For one merge. */
abstract class Merger {
    private static final Value.Unusable MISMATCH =
            new Value.Unusable("use a variable that holds a number on one path and an object on another", "Use two");

    final Translation translation;
    private final Map<List<Identity>, Value> done = new HashMap<>();

    private record Identity(Value value) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Identity identity && Values.same(identity.value, value);
        }

        @Override
        public int hashCode() {
            return value instanceof Value.Scalar || value instanceof Value.Host
                    ? value.hashCode()
                    : System.identityHashCode(value);
        }
    }

    Merger(Translation translation) {
        this.translation = translation;
    }

    /** @param nodes null where there is no such number; at least one is not */
    abstract Node combine(List<@Nullable Node> nodes);

    /** Whether the value of this path can stand for all, if the others have none. */
    abstract boolean standsAlone(int path);

    /** Whether merging the same values again gives the same result. */
    boolean isRepeatable() {
        return true;
    }

    /** Chooses between two values that are both at hand. */
    static Value select(Translation translation, Node test, Value ifTrue, Value ifFalse) {
        if (test.isConstant()) {
            return test.isConstant(0) ? ifFalse : ifTrue;
        }
        return new Merger(translation) {
            @Override
            Node combine(List<@Nullable Node> nodes) {
                return translation.builder.select(test, requireNonNull(nodes.get(0)), requireNonNull(nodes.get(1)));
            }

            @Override
            boolean standsAlone(int path) {
                return true;
            }
        }.merge(List.of(ifTrue, ifFalse));
    }

    /** A number of the same type as the example, for a path on which it does not matter. */
    final Node filler(Node example) {
        return example.type() == Type.POINTER
                ? translation.graph.array(example.target())
                : translation.graph.constant(example.type(), 0);
    }

    final Value merge(List<Value> values) {
        int first = 0;
        while (first < values.size() - 1 && values.get(first) == Value.Absent.ABSENT) {
            first++;
        }
        Value example = values.get(first);
        boolean complete = first == 0;
        boolean alike = true;
        for (Value value : values.subList(first, values.size())) {
            if (value instanceof Value.Unusable) {
                return value;
            }
            complete &= value != Value.Absent.ABSENT;
            alike &= value == Value.Absent.ABSENT || Values.same(value, example);
        }
        if (example == Value.Absent.ABSENT || (alike && (complete || standsAlone(first)))) {
            return example;
        }
        List<Identity> key = values.stream().map(Identity::new).toList();
        Value merged = done.get(key);
        if (merged == null) {
            merged = example instanceof Value.Scalar scalar ? numbers(values, scalar.node()) : references(values);
            if (isRepeatable()) {
                done.put(key, merged);
            }
        }
        return merged;
    }

    private Value numbers(List<Value> values, Node example) {
        List<@Nullable Node> nodes = new ArrayList<>();
        for (Value value : values) {
            Node node = value instanceof Value.Scalar scalar ? scalar.node() : null;
            if (node == null ? value != Value.Absent.ABSENT : node.type() != example.type()) {
                return MISMATCH;
            }
            nodes.add(node);
        }
        return new Value.Scalar(combine(nodes));
    }

    private Value references(List<Value> given) {
        if (given.stream()
                .anyMatch(value -> value != Value.Absent.ABSENT && value.cases().isEmpty())) {
            return MISMATCH;
        }
        List<Value> values = translation.hostValues.alignedWithEachOther(given);
        Map<Object, Value.@Nullable Reference[]> byKind = new LinkedHashMap<>();
        for (int path = 0; path < values.size(); path++) {
            if (values.get(path) instanceof Value.Unusable unusable) {
                return unusable;
            }
            for (Value.Reference reference : values.get(path).cases()) {
                byKind.computeIfAbsent(reference.kind(), unused -> new Value.Reference[values.size()])[path] =
                        reference;
            }
        }
        List<Value.Reference> cases = new ArrayList<>();
        // Only one case holds, so those in one table share one row number.
        Map<Place, List<Value>> rows = new HashMap<>();
        for (Value.@Nullable Reference[] paths : byKind.values()) {
            cases.add(
                    exampleOf(paths) instanceof Value.Row row
                            ? row.with(
                                    rows.computeIfAbsent(row.place().table(), table -> rowIn(table, values)), Set.of())
                            : ofOneKind(paths, byKind.size() > 1));
        }
        if (cases.size() == 1) {
            return cases.get(0);
        }
        List<Value> tags = values.stream()
                .map(value ->
                        value == Value.Absent.ABSENT ? value : new Value.Scalar(translation.references.tag(value)))
                .toList();
        return new Value.Choice(((Value.Scalar) merge(tags)).node(), cases);
    }

    private static Value.Reference exampleOf(Value.@Nullable Reference[] paths) {
        return Stream.of(paths).flatMap(Stream::ofNullable).findFirst().orElseThrow();
    }

    private List<Value> rowIn(Place table, List<Value> values) {
        return List.of(merge(values.stream()
                .map(value -> value.cases().stream()
                        .filter(each -> each instanceof Value.Row row
                                && row.place().table().equals(table))
                        .map(row -> row.parts().get(0))
                        .filter(number -> number != Value.Absent.ABSENT)
                        .findFirst()
                        .orElse(Value.Absent.ABSENT))
                .toList()));
    }

    /** @param isCase whether the result is one case of a choice */
    Value.Reference ofOneKind(Value.@Nullable Reference[] paths, boolean isCase) {
        Value.Reference example = exampleOf(paths);
        Set<Value.Origin> origins = new LinkedHashSet<>();
        for (Value.Reference path : paths) {
            if (path != null) {
                origins.addAll(path.origins());
            }
        }
        List<Value> parts = new ArrayList<>();
        for (int part = 0; part < example.parts().size(); part++) {
            List<Value> column = new ArrayList<>(paths.length);
            for (Value.Reference path : paths) {
                column.add(path == null ? Value.Absent.ABSENT : path.parts().get(part));
            }
            parts.add(merge(column));
        }
        return example.with(parts, origins);
    }
}
