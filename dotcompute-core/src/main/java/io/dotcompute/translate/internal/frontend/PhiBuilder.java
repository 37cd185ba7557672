package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.host.RecordLayout;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Joins the values that a variable has on several paths, with a phi for each number in them. */
final class PhiBuilder {
    private static final Value.Unusable MISMATCH = new Value.Unusable(
            "choose at run time between different objects, lambdas or kinds of array, or between one and null",
            "Move the code that uses them into the branches, or choose before the launch");

    private final Translation translation;

    PhiBuilder(Translation translation) {
        this.translation = translation;
    }

    Value join(List<Value> values, Block block) {
        if (values.stream().distinct().count() == 1) {
            return values.get(0);
        }
        return zip(
                values,
                nodes -> nodes.stream().distinct().count() == 1 ? nodes.get(0) : phi(nodes, block),
                () -> MISMATCH);
    }

    /** The value of a variable at the top of a loop that assigns it. */
    Value open(Value first, Block header) {
        return zip(List.of(first), nodes -> phi(nodes, header), () -> MISMATCH);
    }

    /** Adds the value at the end of an iteration to the phis that {@link #open} made. */
    void close(Value opened, Value next, int allocationsBefore) {
        zip(
                List.of(opened, next),
                nodes -> {
                    if (nodes.get(1).targets().stream()
                            .anyMatch(memory -> translation.allocations.isSince(memory, allocationsBefore))) {
                        throw translation.refuse(
                                "keep an array that it made in a loop for the next iteration",
                                "Make the arrays before the loop, and swap or copy them");
                    }
                    nodes.get(0).inputs().add(nodes.get(1));
                    return nodes.get(0);
                },
                () -> {
                    throw translation.misuse(next instanceof Value.Unusable ? next : MISMATCH);
                });
    }

    private Node phi(List<Node> inputs, Block block) {
        return block.insert(0, new Node(Op.PHI, inputs.get(0).type(), null, inputs).at(translation.position()));
    }

    private Value zip(List<Value> given, Function<List<Node>, Node> combine, Supplier<Value> mismatch) {
        List<Value> values = sameKind(given);
        Value first = values.get(0);
        if (values.stream().anyMatch(value -> !fits(first, value))) {
            return mismatch.get();
        }
        if (first instanceof Value.Scalar) {
            return new Value.Scalar(combine.apply(parts(values, Value.Scalar.class, Value.Scalar::node)));
        }
        if (first instanceof Value.Boxed boxed) {
            return new Value.Boxed(
                    boxed.primitive(), combine.apply(parts(values, Value.Boxed.class, Value.Boxed::node)));
        }
        if (first instanceof Value.ArrayRef array) {
            return new Value.ArrayRef(
                    combine.apply(parts(values, Value.ArrayRef.class, Value.ArrayRef::pointer)),
                    combine.apply(parts(values, Value.ArrayRef.class, Value.ArrayRef::row)),
                    columns(parts(values, Value.ArrayRef.class, Value.ArrayRef::lengths), combine),
                    array.type());
        }
        if (first instanceof Value.Struct struct) {
            boolean same = parts(values, Value.Struct.class, Value.Struct::identity).stream()
                            .distinct()
                            .count()
                    == 1;
            return new Value.Struct(
                    struct.type(),
                    columns(
                            parts(values, Value.Struct.class, Value.Struct::fields),
                            column -> zip(column, combine, mismatch)),
                    combine.apply(parts(values, Value.Struct.class, Value.Struct::present)),
                    same ? struct.identity() : new Object());
        }
        if (first instanceof Value.Closure closure) {
            return new Value.Closure(
                    closure.target(),
                    closure.context(),
                    closure.type(),
                    columns(
                            parts(values, Value.Closure.class, Value.Closure::captured),
                            column -> zip(column, combine, mismatch)));
        }
        return first;
    }

    /** Expands host records, and turns a null that is merged with a record into an absent record of that type. */
    private List<Value> sameKind(List<Value> given) {
        List<Value> values =
                given.stream().map(translation.hostValues::concrete).toList();
        for (Value value : values) {
            if (value instanceof Value.Struct struct && RecordLayout.supports(struct.type())) {
                return values.stream()
                        .map(other -> other instanceof Value.Null ? translation.records.absent(struct.type()) : other)
                        .toList();
            }
        }
        return values;
    }

    private static boolean fits(Value a, Value b) {
        if (a instanceof Value.Scalar x && b instanceof Value.Scalar y) {
            return x.node().type() == y.node().type();
        }
        if (a instanceof Value.Boxed x && b instanceof Value.Boxed y) {
            return x.primitive() == y.primitive();
        }
        if (a instanceof Value.ArrayRef x && b instanceof Value.ArrayRef y) {
            return x.type() == y.type()
                    && x.pointer().target().space() == y.pointer().target().space();
        }
        if (a instanceof Value.Struct x && b instanceof Value.Struct y) {
            return x.type() == y.type();
        }
        if (a instanceof Value.Closure x && b instanceof Value.Closure y) {
            return x.target().equals(y.target())
                    && x.captured().size() == y.captured().size();
        }
        return a.equals(b);
    }

    private static <V, T> List<T> parts(List<Value> values, Class<V> kind, Function<V, T> part) {
        return values.stream().map(kind::cast).map(part).toList();
    }

    private static <T> List<T> columns(List<List<T>> rows, Function<List<T>, T> combine) {
        return IntStream.range(0, rows.get(0).size())
                .mapToObj(
                        i -> combine.apply(rows.stream().map(row -> row.get(i)).toList()))
                .toList();
    }
}
