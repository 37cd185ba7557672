package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import java.util.List;
import java.util.stream.Stream;

/** Nested array literals. javac makes each row as an array of its own; the rows are then copied into one flat array. */
final class NestedLiterals {
    private final Translation translation;

    NestedLiterals(Translation translation) {
        this.translation = translation;
    }

    Value start(Class<?> type, Node length) {
        return new Value.Literal(type, length, List.of(), translation.allocations.count());
    }

    /** Gives the finished array after the last row. */
    Value withRow(Value.Literal literal, Value value) {
        // A copy would hide writes through another reference, so the row must be new.
        if (!(value instanceof Value.ArrayRef row)
                || !row.pointer().is(Op.ARRAY)
                || !translation.allocations.isSince(row.pointer().target(), literal.allocationsBefore())
                || literal.rows().stream().anyMatch(other -> !other.lengths().equals(row.lengths()))) {
            throw translation.misuse(literal);
        }
        List<Value.ArrayRef> rows =
                Stream.concat(literal.rows().stream(), Stream.of(row)).toList();
        return literal.length().isConstant(rows.size())
                ? flatten(literal, rows)
                : new Value.Literal(literal.type(), literal.length(), rows, translation.allocations.count());
    }

    private Value flatten(Value.Literal literal, List<Value.ArrayRef> rows) {
        Builder builder = translation.builder;
        Graph graph = translation.graph;
        Value.ArrayRef flat = translation.allocations.privateArray(
                literal.type(),
                Stream.concat(Stream.of(literal.length()), rows.get(0).lengths().stream())
                        .<Value>map(Value.Scalar::new)
                        .toList());
        int length = rows.get(0).pointer().target().length();
        for (int i = 0; i < rows.size(); i++) {
            Node row = rows.get(i).pointer();
            int start = i * length;
            builder.loop(
                    graph.constant(0),
                    graph.constant(length),
                    graph.constant(1),
                    k -> builder.store(flat.pointer(), builder.binary(Op.ADD, k, start), builder.load(row, k)));
        }
        return flat;
    }
}
