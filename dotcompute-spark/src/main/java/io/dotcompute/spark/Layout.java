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
    /** In a shape, the length of a null array. */
    static final int NULL_LENGTH = -1;

    /**
     * Takes the column at a place in the source's rows.
     *
     * @param asIs whether the kernel gets its nulls
     * @param oneLength whether its arrays have one length in each launch
     */
    record Input(String name, ColumnType type, int place, boolean asIs, boolean oneLength) implements Serializable {
        Input withOneLength() {
            return new Input(name, type, place, asIs, true);
        }

        /** 1 for a cell that is no array. */
        int lengthOf(@Nullable Object cell) {
            return cell == null ? NULL_LENGTH : type.isArray() ? ColumnType.lengthOf(cell) : 1;
        }
    }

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

    /** The size of a row's inputs and outputs in a launch. A shape holds each input's length, or 0 where lengths may differ. */
    long bytesPerRow(@Nullable Object[] cells, List<Integer> shape) {
        long bytes = 0;
        for (Input input : inputs) {
            Object cell = cells[input.place()];
            // Objects are copied twice, to the batch's arrays and then to the kernel's columns.
            bytes += input.asIs() || input.type().element() == Element.STRING
                    ? HeapSizes.of(cell)
                    : (long) input.lengthOf(cell) * input.type().element().bytes;
        }
        for (Output output : outputs) {
            bytes += (long) Math.max(0, output.lengthFor(shape)) * output.type().element().bytes;
        }
        return bytes;
    }
}
