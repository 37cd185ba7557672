package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.ir.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks over the references within values. */
final class Values {
    private Values() {}

    /** Visits each reference, and goes on into its parts if the visitor says so. */
    static void visit(@Nullable Value value, Predicate<Value.Reference> visitor) {
        if (value != null) {
            for (Value.Reference reference : value.cases()) {
                if (visitor.test(reference)) {
                    reference.parts().forEach(part -> visit(part, visitor));
                }
            }
        }
    }

    /** The arrays in memory that these values lead to. */
    static List<Value.ArrayRef> arraysIn(List<@Nullable Value> values) {
        List<Value.ArrayRef> arrays = new ArrayList<>();
        Set<Value> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        values.forEach(value -> visit(value, reference -> {
            if (!seen.add(reference)) {
                return false;
            }
            if (reference instanceof Value.ArrayRef array) {
                arrays.add(array);
            }
            return !(reference instanceof Value.Deferred);
        }));
        return arrays;
    }

    /**
     * A function that rewrites each reference in a value, innermost first. What does not change stays the same object,
     * and so do copies that were one object. It does not enter deferred values, which hold the past.
     */
    static UnaryOperator<Value> rewriting(Function<Value.Reference, Value> rewrite) {
        IdentityHashMap<Value, Value> done = new IdentityHashMap<>();
        return value -> rewrite(value, rewrite, done);
    }

    private static Value rewrite(
            Value value, Function<Value.Reference, Value> rewrite, IdentityHashMap<Value, Value> done) {
        if (value.cases().isEmpty() || value instanceof Value.Deferred) {
            return value;
        }
        Value result = done.get(value);
        if (result == null) {
            List<? extends Value> children =
                    value instanceof Value.Reference reference ? reference.parts() : value.cases();
            List<Value> rewritten = new ArrayList<>(children.size());
            boolean changed = false;
            for (Value child : children) {
                Value next = rewrite(child, rewrite, done);
                rewritten.add(next);
                changed |= !same(next, child);
            }
            result = value instanceof Value.Reference reference
                    ? rewrite.apply(changed ? reference.with(rewritten, reference.origins()) : reference)
                    : changed ? choice(((Value.Choice) value).tag(), rewritten) : value;
            done.put(value, result);
        }
        return result;
    }

    /** A choice among the cases, or the first of them that is unusable. */
    static Value choice(Node tag, List<Value> cases) {
        return cases.stream()
                .filter(each -> !(each instanceof Value.Reference))
                .findFirst()
                .orElseGet(() -> new Value.Choice(
                        tag, cases.stream().map(Value.Reference.class::cast).toList()));
    }

    /** Cheaper than {@code equals}, which would compare a shared part once for each way to it. */
    @SuppressWarnings("ReferenceEquality")
    static boolean same(@Nullable Value a, @Nullable Value b) {
        return a == b || ((a instanceof Value.Scalar || a instanceof Value.Host) && a.equals(b));
    }

    /** The first part, at any depth, that is unusable. */
    static Value.@Nullable Unusable unusableIn(Value value) {
        if (value instanceof Value.Unusable unusable) {
            return unusable;
        }
        return value.cases().stream()
                .flatMap(reference -> reference.parts().stream())
                .flatMap(part -> Stream.ofNullable(unusableIn(part)))
                .findFirst()
                .orElse(null);
    }
}
