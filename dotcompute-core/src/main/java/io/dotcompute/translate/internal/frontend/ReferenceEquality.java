package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.host.Identities;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.table.Step;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates {@code ==} on references of any two kinds. */
final class ReferenceEquality {
    private static final Field ORDINAL = requireNonNull(Members.field(Enum.class, "ordinal"));
    private static final Step IDENTITY =
            new Step.Call("identity", Object.class, Members.method(Identities.class, "of", Object.class));

    private final Translation translation;
    private final Builder builder;
    private final References references;

    ReferenceEquality(Translation translation) {
        this.translation = translation;
        builder = translation.builder;
        references = translation.references;
    }

    Node areSame(Value left, Value right) {
        Stream.concat(references.casesOf(left).stream(), references.casesOf(right).stream())
                .forEach(references::settleNullness);
        Node sameKind = builder.compare(references.tag(left), Relation.EQ, references.tag(right));
        Node otherKind = references.truth(false);
        for (Value.Reference a : left.cases()) {
            for (Value.Reference b : right.cases()) {
                boolean alike = a.kind().equals(b.kind());
                Node same = alike ? areSameOfOneKind(a, b) : areSameOfTwoKinds(a, b);
                if (!same.isConstant(alike ? 1 : 0)) {
                    Node isA = references.is(left, reference -> reference.kind().equals(a.kind()));
                    Node isB =
                            references.is(right, reference -> reference.kind().equals(b.kind()));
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
            return Strings.isModel(a) ? areSameString(a, b) : areSameObject(x, y);
        }
        if (a instanceof Value.Row) {
            return areSameRow(a, b);
        }
        if (a instanceof Value.ArrayRef x && b instanceof Value.ArrayRef y) {
            return areSameArray(x, y);
        }
        if (a.parts().isEmpty() && !(a instanceof Value.Deferred)) {
            return references.truth(true);
        }
        throw cannotCompare();
    }

    private Node areSameOfTwoKinds(Value.Reference a, Value.Reference b) {
        if (a instanceof Value.Host x && b instanceof Value.Host y) {
            return areSameHost(x, y);
        }
        Value.Host host = a instanceof Value.Host x ? x : b instanceof Value.Host y ? y : null;
        Value.Reference other = a instanceof Value.Host ? b : a;
        if (other instanceof Value.Row && (host != null || b instanceof Value.Row)) {
            return areSameRow(a, b);
        }
        if (host != null && Strings.isModel(other) && references.hasType(host, String.class)) {
            return areSame(translation.rows.of(host), other);
        }
        if (a instanceof Value.Row != b instanceof Value.Row && a != Value.Null.NULL && b != Value.Null.NULL) {
            Value.Reference rest = a instanceof Value.Row ? b : a;
            if (references.classOf(a) == references.classOf(b) && rest instanceof Value.Instance object) {
                requireIdentity(object);
            } else if (references.classOf(a) == references.classOf(b)
                    && rest.origins().stream()
                            .anyMatch(origin -> ((Memory) origin.source()).space() == Memory.Space.GLOBAL)) {
                throw translation.refuse(
                        "compare an array in an object with a captured array of rows", "Compare their elements");
            }
        }
        if (host == null || other == Value.Null.NULL) {
            return references.truth(false);
        }
        if (other instanceof Value.Instance object) {
            if (host.type().isAssignableFrom(object.type())) {
                requireIdentity(object);
            }
            return references.truth(false);
        }
        if (!references.hasType(host, references.classOf(other))) {
            return references.truth(false);
        }
        if (other instanceof Value.ArrayRef array) {
            return areSame(translation.hostValues.concrete(host), array);
        }
        throw cannotCompare();
    }

    Node areSameObject(Value.Instance a, Value.Instance b) {
        if (Values.same(a, b)) {
            return references.truth(true);
        }
        if (Collections.disjoint(a.origins(), b.origins())) {
            return references.truth(false);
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
        Node same = Collections.disjoint(a.origins(), b.origins())
                ? references.truth(false)
                : areEqual(a.pointer(), b.pointer());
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

    private Node areSameHost(Value.Host a, Value.Host b) {
        if (a.path().isConstant() && b.path().isConstant()) {
            return references.truth(a.path().equals(b.path()));
        }
        // Enums are compared by number, so that one build serves every constant.
        Class<?> type = enumOf(a.type());
        if (type != null && type == enumOf(b.type())) {
            return areEqual(
                    translation.number(translation.hostValues.field(a, ORDINAL)),
                    translation.number(translation.hostValues.field(b, ORDINAL)));
        }
        return references.truth(translation.guards.areSame(a.path(), b.path()));
    }

    private static @Nullable Class<?> enumOf(Class<?> type) {
        Class<?> parent = type.getSuperclass();
        return type.isEnum() ? type : parent != null && parent.isEnum() ? parent : null;
    }

    /** For two captured objects, at least one of which is a row. */
    private Node areSameRow(Value.Reference a, Value.Reference b) {
        Class<?> type = references.classOf(a);
        if (Enum.class.isAssignableFrom(type)) {
            return type != references.classOf(b)
                    ? references.truth(false)
                    : areEqual(
                            translation.number(translation.instances.read(a, ORDINAL)),
                            translation.number(translation.instances.read(b, ORDINAL)));
        }
        if (type != references.classOf(b)) {
            return references.truth(false);
        }
        if (!Objects.equals(snapshotOf(a), snapshotOf(b))) {
            return areEqual(identityOf(rowOf(a)), identityOf(rowOf(b)));
        }
        translation.sharing.requireShared(type);
        return areEqual(rowOf(a).row(), rowOf(b).row());
    }

    /** A snapshot numbers its rows apart from the call's, so the host tells which objects are the same. */
    private Node identityOf(Value.Row object) {
        return translation.number(translation.rows.step(object.place(), IDENTITY, object.row()));
    }

    private static @Nullable HostPath snapshotOf(Value.Reference reference) {
        return reference instanceof Value.Row row ? row.place().snapshot() : null;
    }

    private Value.Row rowOf(Value.Reference reference) {
        Value.Reference row = translation.rows.asRow(reference);
        return (Value.Row) (Strings.isModel(row) ? Strings.sourceOf(row) : row);
    }

    private Node areSameString(Value.Reference a, Value.Reference b) {
        return builder.binary(
                Op.AND,
                areEqual(a.number(Value.Instance.ID), b.number(Value.Instance.ID)),
                areSame(Strings.sourceOf(a), Strings.sourceOf(b)));
    }

    private Node areEqual(Node a, Node b) {
        return a == b || (a.is(Op.ARRAY) && b.is(Op.ARRAY))
                ? references.truth(a == b)
                : builder.compare(a, Relation.EQ, b);
    }

    private Problem cannotCompare() {
        return translation.refuse("compare boxes or lambdas with ==", "Compare the primitives, or use equals");
    }
}
