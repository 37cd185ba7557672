package io.dotcompute.spark;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a body asks for, as the driver found them.
 *
 * @param result the schema with the outputs in it
 */
record Layout(StructType source, List<Input> inputs, List<Output> outputs, StructType result) implements Serializable {
    /** The length of a null array in a shape, which holds each input's length, or 0 where lengths may differ. */
    static final int NULL_LENGTH = -1;

    /**
     * Takes the column at a place in the source's rows.
     *
     * @param sql the column's own type, which may be narrower
     * @param asIs whether the kernel gets its nulls
     * @param oneLength whether its arrays have one length in each launch
     */
    record Input(String name, ColumnType type, DataType sql, int place, boolean asIs, boolean oneLength)
            implements Serializable {
        Input withOneLength() {
            return new Input(name, type, sql, place, asIs, true);
        }

        /** 1 for a cell that is no array. */
        int lengthIn(InternalRow row) {
            return row.isNullAt(place)
                    ? NULL_LENGTH
                    : type.isArray() ? ColumnType.arrayAt(row, place, sql).numElements() : 1;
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
        int lengthFor(int[] shape) {
            return like == null ? length : shape[like];
        }
    }

    /** The source's columns, and then the outputs. */
    StructType joined() {
        StructType joined = source;
        for (Output output : outputs) {
            joined = joined.add(result.apply(output.place()));
        }
        return joined;
    }

    int placeInJoined(int placeInResult) {
        return IntStream.range(0, outputs.size())
                .filter(i -> outputs.get(i).place() == placeInResult)
                .map(i -> source.size() + i)
                .findFirst()
                .orElse(placeInResult);
    }
}
