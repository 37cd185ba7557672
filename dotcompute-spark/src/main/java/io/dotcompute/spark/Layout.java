package io.dotcompute.spark;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a body asks for, as the driver found them.
 *
 * @param result the schema with the outputs in it
 */
record Layout(List<Input> inputs, List<Output> outputs, StructType result) implements Serializable {
    /** Takes the column at a place in the source's rows. */
    record Input(String name, ColumnType type, int place) implements Serializable {}

    /**
     * Fills the column at a place in the result's rows.
     *
     * @param length of its arrays, unless they are like an input's
     * @param like the place of that input among the inputs
     */
    record Output(
            String name,
            ColumnType type,
            int place,
            int length,
            @Nullable Integer like) implements Serializable {
        int lengthFor(List<Integer> shape) {
            return like == null ? length : shape.get(like);
        }
    }

    /** The size of a row's inputs and outputs as primitives. A shape holds each input's length, which is 1 for a number. */
    long bytesPerRow(List<Integer> shape) {
        long bytes = 0;
        for (int i = 0; i < inputs.size(); i++) {
            bytes += (long) shape.get(i) * inputs.get(i).type().element().bytes;
        }
        for (Output output : outputs) {
            bytes += (long) output.lengthFor(shape) * output.type().element().bytes;
        }
        return bytes;
    }
}
