package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.jdk.StringModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Gives the operands of deferred code the form in which the device records them for the host. */
final class RecordedValues {
    private static final int MAX_RECORDED_ELEMENTS = 12;

    private final Translation translation;

    RecordedValues(Translation translation) {
        this.translation = translation;
    }

    /** The value as it is now, in a form that the host can make again. */
    Value of(Value value) {
        if (value instanceof Value.Choice choice) {
            return translation.references.select(choice, this::of);
        }
        if (value instanceof Value.Closure) {
            return new Value.Unusable("show a lambda in an exception", "Leave it out");
        }
        if (value instanceof Value.ArrayRef array) {
            return of(array);
        }
        if (!(value instanceof Value.Instance object)) {
            return value;
        }
        if (Strings.isModel(object)) {
            if (object.number(Value.Instance.ID).isConstant(0)) {
                // Its length then need not be packed.
                return Strings.sourceOf(object);
            }
            return translation.deferrals.call(
                    Members.method(StringModel.class, "text", String.class, int.class, int.class),
                    Strings.textOf(object));
        }
        if (Throwable.class.isAssignableFrom(object.type())) {
            return object.parts().get(Instances.RECIPE);
        }
        List<Value> parts = new ArrayList<>(object.parts());
        parts.set(Value.Instance.ID, Value.Null.NULL);
        parts.replaceAll(this::of);
        return object.with(parts, Set.of());
    }

    private Value of(Value.ArrayRef array) {
        if (array.type().isArray()
                && array.space() == Memory.Space.GLOBAL
                && array.pointer().isLeaf()
                && array.row().isConstant(0)
                && array.lengths().size()
                        == translation.hostValues.dimensionsOf(array.pointer().target())) {
            return new Value.Host(array.pointer().target().path(), array.type());
        }
        if (array.space() != Memory.Space.PRIVATE
                || !array.length().isConstant()
                || array.length().bits() > MAX_RECORDED_ELEMENTS) {
            return new Value.Unusable(
                    "give an exception this array, or an object that holds it",
                    "Give it single elements, or a local array of at most " + MAX_RECORDED_ELEMENTS);
        }
        List<Value> parts = new ArrayList<>(List.of(Value.Null.NULL, new Value.Scalar(array.length())));
        for (int index = 0; index < array.length().bits(); index++) {
            parts.add(of(translation.elements.loadUnchecked(array, translation.graph.constant(index))));
        }
        return new Value.Instance(array.type(), parts, Set.of());
    }

    /** Whether the host has all of the value, and it leads to no array that the device may have changed. */
    boolean isSelfContained(Value value) {
        boolean[] fixed = {true};
        Value recorded = of(value);
        Values.visit(recorded, reference -> {
            fixed[0] &=
                    !(reference instanceof Value.Host host) || host.path().isConstant() || host.type() == String.class;
            fixed[0] &= !(reference instanceof Value.Row row)
                    || row.type() == String.class
                    || Enum.class.isAssignableFrom(row.type());
            return true;
        });
        return fixed[0] && Values.unusableIn(recorded) == null;
    }
}
