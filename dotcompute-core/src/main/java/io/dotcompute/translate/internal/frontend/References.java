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
import java.util.Collections;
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
import java.util.stream.Stream;

/** Tests on references, whose kind may only be known at run time: for null, for a class and for identity. */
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

    private void settleNullness(Value.Reference reference) {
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

    Node areSame(Value left, Value right) {
        Stream.concat(casesOf(left).stream(), casesOf(right).stream()).forEach(this::settleNullness);
        Node sameKind = builder.compare(tag(left), Relation.EQ, tag(right));
        Node otherKind = truth(false);
        for (Value.Reference a : left.cases()) {
            for (Value.Reference b : right.cases()) {
                boolean alike = a.kind().equals(b.kind());
                Node same = alike ? areSameOfOneKind(a, b) : areSameOfTwoKinds(a, b);
                if (!same.isConstant(alike ? 1 : 0)) {
                    Node isA = is(left, reference -> reference.kind().equals(a.kind()));
                    Node isB = is(right, reference -> reference.kind().equals(b.kind()));
                    if (alike) {
                        sameKind = builder.binary(Op.AND, sameKind, builder.binary(Op.OR, builder.not(isA), same));
                    } else {
                        otherKind = builder.binary(
                                Op.OR, otherKind, builder.binary(Op.AND, builder.binary(Op.AND, isA, isB), same));
                    }
                }
            }
        }
        return builder.binary(Op.OR, sameKind, otherKind);
    }

    private Node areSameOfOneKind(Value.Reference a, Value.Reference b) {
        if (a instanceof Value.Instance x && b instanceof Value.Instance y) {
            return Strings.isModel(a) ? Strings.areSame(translation, a, b) : areSameObject(x, y);
        }
        if (a instanceof Value.Row) {
            return translation.rows.areSame(a, b);
        }
        if (a instanceof Value.ArrayRef x && b instanceof Value.ArrayRef y) {
            return areSameArray(x, y);
        }
        if (a.parts().isEmpty() && !(a instanceof Value.Deferred)) {
            return truth(true);
        }
        throw cannotCompare();
    }

    private Node areSameOfTwoKinds(Value.Reference a, Value.Reference b) {
        if (a instanceof Value.Host x && b instanceof Value.Host y) {
            return translation.hostValues.areSame(x, y);
        }
        Value.Host host = a instanceof Value.Host x ? x : b instanceof Value.Host y ? y : null;
        Value.Reference other = a instanceof Value.Host ? b : a;
        if (other instanceof Value.Row && (host != null || b instanceof Value.Row)) {
            return translation.rows.areSame(a, b);
        }
        if (host != null && Strings.isModel(other) && hasType(host, String.class)) {
            return areSame(translation.rows.of(host), other);
        }
        if (a instanceof Value.Row != b instanceof Value.Row && a != Value.Null.NULL && b != Value.Null.NULL) {
            Value.Reference rest = a instanceof Value.Row ? b : a;
            if (classOf(a) == classOf(b) && rest instanceof Value.Instance object) {
                requireIdentity(object);
            } else if (classOf(a) == classOf(b)
                    && rest.origins().stream()
                            .anyMatch(origin -> ((Memory) origin.source()).space() == Memory.Space.GLOBAL)) {
                throw translation.refuse(
                        "compare an array in an object with a captured array of rows", "Compare their elements");
            }
        }
        if (host == null || other == Value.Null.NULL) {
            return truth(false);
        }
        if (other instanceof Value.Instance object) {
            if (host.type().isAssignableFrom(object.type())) {
                requireIdentity(object);
            }
            return truth(false);
        }
        if (!hasType(host, classOf(other))) {
            return truth(false);
        }
        if (other instanceof Value.ArrayRef array) {
            return areSame(translation.hostValues.concrete(host), array);
        }
        throw cannotCompare();
    }

    Node areSameObject(Value.Instance a, Value.Instance b) {
        if (Values.same(a, b)) {
            return truth(true);
        }
        if (Collections.disjoint(a.origins(), b.origins())) {
            return truth(false);
        }
        requireIdentity(a);
        requireIdentity(b);
        return areEqual(a.number(Value.Instance.ID), b.number(Value.Instance.ID));
    }

    private void requireIdentity(Value.Instance object) {
        if (object.parts().get(Value.Instance.ID) instanceof Value.Unusable unknown) {
            translation.hints.learned(!translation.hints.keepsRecords);
            translation.hints.keepsRecords = true;
            throw translation.misuse(unknown);
        }
    }

    private Node areSameArray(Value.ArrayRef left, Value.ArrayRef right) {
        Value.ArrayRef a = translation.rows.alignedWith(left, right);
        Value.ArrayRef b = translation.rows.alignedWith(right, left);
        Node same = Collections.disjoint(a.origins(), b.origins()) ? truth(false) : areEqual(a.pointer(), b.pointer());
        for (Value.Origin first : a.space() == Memory.Space.GLOBAL ? a.origins() : Set.<Value.Origin>of()) {
            for (Value.Origin second : b.origins()) {
                Memory x = (Memory) first.source();
                Memory y = (Memory) second.source();
                if (x != y && Rows.poolsOf(a).isEmpty() && translation.guards.areSame(x.path(), y.path())) {
                    Node both = builder.binary(
                            Op.AND,
                            areEqual(a.pointer(), translation.graph.array(x)),
                            areEqual(b.pointer(), translation.graph.array(y)));
                    same = builder.binary(Op.OR, same, both);
                }
            }
        }
        return builder.binary(
                Op.AND, same, builder.binary(Op.AND, areEqual(a.start(), b.start()), areEqual(a.row(), b.row())));
    }

    Node areEqual(Node a, Node b) {
        return a == b || (a.is(Op.ARRAY) && b.is(Op.ARRAY)) ? truth(a == b) : builder.compare(a, Relation.EQ, b);
    }

    private Problem cannotCompare() {
        return translation.refuse("compare boxes or lambdas with ==", "Compare the primitives, or use equals");
    }
}
