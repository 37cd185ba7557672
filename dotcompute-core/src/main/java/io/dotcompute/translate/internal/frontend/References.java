package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.jdk.Models;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Tests on references, whose kind may only be known at run time: for null and for a class. */
final class References {
    private final Translation translation;
    private final Builder builder;

    References(Translation translation) {
        this.translation = translation;
        builder = translation.builder;
    }

    List<Value.Reference> casesOf(Value value) {
        if (value.cases().isEmpty()) {
            throw translation.misuse(value);
        }
        return value.cases();
    }

    Node tag(Value value) {
        return value instanceof Value.Choice choice
                ? choice.tag()
                : translation.hints.tagOf(casesOf(value).get(0));
    }

    Node truth(boolean holds) {
        return translation.graph.constant(Type.BOOL, holds ? 1 : 0);
    }

    /** Whether the value is, at run time, one of the cases that match. */
    Node is(Value value, Predicate<Value.Reference> matches) {
        Map<Boolean, List<Value.Reference>> sides = casesOf(value).stream().collect(Collectors.partitioningBy(matches));
        List<Value.Reference> yes = requireNonNull(sides.get(true));
        List<Value.Reference> no = requireNonNull(sides.get(false));
        boolean negated = no.size() < yes.size() || no.equals(List.of(Value.Null.NULL));
        Node test = truth(false);
        for (Value.Reference reference : negated ? no : yes) {
            test = builder.binary(
                    Op.OR, test, builder.compare(tag(value), Relation.EQ, translation.hints.tagOf(reference)));
        }
        return negated ? builder.not(test) : test;
    }

    /** The value, given that it is one of the cases that match. */
    Value only(Value value, Predicate<Value.Reference> matches) {
        List<Value.Reference> kept = casesOf(value).stream().filter(matches).toList();
        if (kept.isEmpty()) {
            throw PathEnd.INSTANCE;
        }
        return kept.size() == 1
                ? kept.get(0)
                : kept.size() == value.cases().size() ? value : new Value.Choice(tag(value), kept);
    }

    /** Works something out for every case, without a branch, and gives the result of the case that holds. */
    Value select(Value value, Function<Value.Reference, Value> result) {
        List<Value.Reference> cases = casesOf(value);
        Value chosen = result.apply(cases.get(cases.size() - 1));
        for (int at = cases.size() - 2; at >= 0; at--) {
            Node holds = builder.compare(tag(value), Relation.EQ, translation.hints.tagOf(cases.get(at)));
            chosen = Merger.select(translation, holds, result.apply(cases.get(at)), chosen);
        }
        return chosen;
    }

    /** Translates an action once for each group of cases with the same key, in a branch of its own. */
    <K> Value dispatch(Value value, Function<Value.Reference, K> key, BiFunction<K, Value, Value> action) {
        Map<K, Set<Object>> groups = new LinkedHashMap<>();
        casesOf(value)
                .forEach(reference -> groups.computeIfAbsent(key.apply(reference), unused -> new HashSet<>())
                        .add(reference.kind()));
        List<Node> tests = new ArrayList<>();
        List<Supplier<Value>> arms = new ArrayList<>();
        groups.forEach((shared, kinds) -> {
            Predicate<Value.Reference> inGroup = reference -> kinds.contains(reference.kind());
            if (arms.size() < groups.size() - 1) {
                tests.add(is(value, inGroup));
            }
            arms.add(() -> action.apply(shared, only(value, inGroup)));
        });
        return translation.branches.firstOf(tests, arms);
    }

    Value forEachCase(Value value, Function<Value.Reference, Value> action) {
        return value instanceof Value.Reference reference
                ? action.apply(reference)
                : dispatch(value, Value.Reference::kind, (kind, one) -> action.apply((Value.Reference) one));
    }

    Node isNull(Value value) {
        casesOf(value).forEach(this::settleNullness);
        return is(value, Value.Null.class::isInstance);
    }

    void settleNullness(Value.Reference reference) {
        if (reference instanceof Value.Host host) {
            translation.hostValues.requireKnownNullness(host.path());
        } else if (reference instanceof Value.ArrayRef array) {
            pathsOf(array).forEach(translation.hostValues::requireKnownNullness);
        } else if (reference instanceof Value.Deferred deferred && !deferred.operation().exact) {
            throw translation.misuse(deferred);
        }
    }

    private static List<HostPath> pathsOf(Value.ArrayRef array) {
        return array.space() != Memory.Space.GLOBAL
                ? List.of()
                : array.origins().stream()
                        .map(origin -> ((Memory) origin.source()).path())
                        .filter(path -> !(path instanceof HostPath.Packed))
                        .toList();
    }

    /** Checks for null as the JVM does before it uses a reference. A captured null is refused at the launch. */
    Value nonNull(Value value) {
        if (!casesOf(value).contains(Value.Null.NULL)) {
            return value;
        }
        boolean isRecord = value.cases().stream()
                .anyMatch(reference -> reference instanceof Value.Instance object
                        && object.type().isRecord());
        translation.exceptions.checkNotZero(
                Fault.Kind.NULL, isRecord ? "A record is null" : "A reference is null", tag(value));
        return only(value, reference -> reference != Value.Null.NULL);
    }

    /** The class of a reference that is not null. For a lambda it is its interface. */
    Class<?> classOf(Value.Reference reference) {
        if (reference instanceof Value.Host host) {
            return translation.hostValues.exactClass(host);
        }
        if (reference instanceof Value.Deferred deferred && deferred.operation().exact) {
            return deferred.operation().type();
        }
        if (reference instanceof Value.Instance object) {
            return Models.represented(object.type());
        }
        if (reference instanceof Value.ArrayRef array) {
            return array.type();
        }
        if (reference instanceof Value.Row row) {
            return row.type();
        }
        if (reference instanceof Value.Closure closure) {
            return closure.types().get(0);
        }
        if (reference instanceof Value.Boxed boxed) {
            return boxed.type();
        }
        throw translation.misuse(reference);
    }

    /** For a reference that is not null. It assumes nothing about a captured object if its declared type decides. */
    boolean hasType(Value.Reference reference, Class<?> type) {
        Class<?> declared = reference instanceof Value.Host host
                ? host.type()
                : reference instanceof Value.Deferred deferred
                        ? deferred.operation().type()
                        : Object.class;
        if (type.isAssignableFrom(declared)
                || (reference instanceof Value.Closure closure
                        && closure.types().stream().anyMatch(type::isAssignableFrom))) {
            return true;
        }
        settleNullness(reference);
        Class<?> actual = classOf(reference);
        // A Java array may be passed where a device array of the same element type is declared.
        ElementType standsFor =
                declared == DeviceArray.class ? ElementType.ofPrimitive(actual.getComponentType()) : null;
        return type.isAssignableFrom(actual) || (standsFor != null && standsFor.deviceArray() == type);
    }

    Node isInstance(Value value, Class<?> type) {
        casesOf(value).forEach(this::settleNullness);
        return is(value, reference -> reference != Value.Null.NULL && hasType(reference, type));
    }

    Value cast(Value value, Class<?> type) {
        if (value instanceof Value.Unusable) {
            return value;
        }
        if (value instanceof Value.Deferred deferred
                && !deferred.operation().exact
                && !type.isAssignableFrom(deferred.operation().type())) {
            return translation.deferrals.cast(deferred, type);
        }
        Value checked = require(
                value,
                type,
                Fault.Kind.CAST,
                actual -> "class " + actual.getName() + " cannot be cast to class " + type.getName());
        boolean isArray = type.isArray() || ElementType.ofDeviceArray(type) != null;
        return !isArray || checked.cases().stream().noneMatch(Value.Host.class::isInstance)
                ? checked
                : select(
                        checked,
                        reference -> reference instanceof Value.Host host && !type.isAssignableFrom(host.type())
                                ? translation.hostValues.of(host.path(), type)
                                : reference);
    }

    /** Raises a fault unless the value is null or has this type. */
    Value require(Value value, Class<?> type, Fault.Kind fault, Function<Class<?>, String> message) {
        Predicate<Value.Reference> passes = reference -> reference == Value.Null.NULL || hasType(reference, type);
        for (Value.Reference reference : casesOf(value)) {
            if (!passes.test(reference)) {
                translation.exceptions.failIf(
                        is(value, other -> other.kind().equals(reference.kind())),
                        fault,
                        message.apply(classOf(reference)));
            }
        }
        return only(value, passes);
    }

    /** A lock does nothing if the item has made the object, since nobody else can take it. */
    void requireOwnLock(Value lock) {
        if (!casesOf(nonNull(lock)).stream().allMatch(Value.Instance.class::isInstance)) {
            throw translation.refuse("synchronize", "Use Atomics, or WorkItem.barrier()");
        }
    }
}
