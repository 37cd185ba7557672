package io.dotcompute.spark;

import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.launch.KernelLauncher;
import io.dotcompute.spark.Layout.Input;
import io.dotcompute.spark.Layout.Output;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Rows of one shape. They are added, computed in one launch, and then read with their outputs. */
final class RowBatch implements Batch {
    private final Layout layout;
    private final int[] shape;
    private final long outputBytesPerRow;
    private final RowBuffer rows;
    private final RowBuffer.Cursor unread;
    private final List<Object> outputs = new ArrayList<>();
    private final InternalRow outputCells;
    private final JoinedRow result = new JoinedRow();
    private int inputs;
    private int read;

    RowBatch(Layout layout, int[] shape) {
        this.layout = layout;
        this.shape = shape.clone();
        this.outputBytesPerRow = layout.outputs().stream()
                .mapToLong(output -> (long) Math.max(0, output.lengthFor(shape))
                        * output.type().element().bytes)
                .sum();
        this.rows = new RowBuffer(layout.source().size());
        this.unread = rows.cursor();
        this.outputCells = new SpecificInternalRow(new StructType(layout.outputs().stream()
                .map(output -> layout.result().apply(output.place()))
                .toArray(StructField[]::new)));
        IntStream.range(0, outputCells.numFields()).forEach(outputCells::setNullAt);
    }

    boolean hasShape(int[] other) {
        return Arrays.equals(shape, other);
    }

    long outputBytesPerRow() {
        return outputBytesPerRow;
    }

    void add(UnsafeRow row) {
        rows.add(row);
    }

    void compute(SparkKernel.Body body, KernelLauncher launcher) {
        ItemKernel kernel = body.bind(this);
        checkAsOnDriver(outputs.size() == layout.outputs().size(), "fewer outputs");
        launcher.forEach(rows.size(), kernel);
    }

    /** The next row and its outputs, which are null if the batch was not computed. Valid until the next call. */
    InternalRow nextResult() {
        for (int i = 0; i < outputs.size(); i++) {
            Output output = layout.outputs().get(i);
            if (output.lengthFor(shape) != Layout.NULL_LENGTH) {
                output.type().write(outputs.get(i), read, outputCells, i);
            }
        }
        read++;
        return result.apply(unread.next(), outputCells);
    }

    @Override
    public <A> A input(String column, Class<A> type) {
        return nextInput(column, type, false);
    }

    @Override
    public <A> A inputAsIs(String column, Class<A> type) {
        return nextInput(column, type, true);
    }

    private <A> A nextInput(String column, Class<A> type, boolean asIs) {
        checkAsOnDriver(inputs < layout.inputs().size(), "input '" + column + "'");
        Input input = layout.inputs().get(inputs++);
        checkAsOnDriver(
                input.name().equals(column)
                        && input.asIs() == asIs
                        && input.type().equals(ColumnType.ofAny(column, type)),
                "input '" + column + "'");
        Object array = input.type().allocate(rows.size());
        RowBuffer.Cursor cursor = rows.cursor();
        for (int row = 0; row < rows.size(); row++) {
            input.type().read(cursor.next(), input.place(), input.sql(), array, row);
        }
        return type.cast(array);
    }

    @Override
    public <A> A output(String column, Class<A> type) {
        return allocate(nextOutput(column, type), type);
    }

    @Override
    public <A> A output(String column, Class<A> type, int length) {
        Output output = nextOutput(column, type);
        checkAsOnDriver(
                output.like() == null && output.length() == length,
                "arrays of " + length + " in output '" + column + "'");
        return allocate(output, type);
    }

    @Override
    public <A> A outputLike(String column, Class<A> type, String input) {
        return allocate(nextOutput(column, type), type);
    }

    private Output nextOutput(String column, Class<?> type) {
        checkAsOnDriver(outputs.size() < layout.outputs().size(), "output '" + column + "'");
        Output output = layout.outputs().get(outputs.size());
        checkAsOnDriver(
                output.name().equals(column) && output.type().equals(ColumnType.ofOutput(column, type)),
                "output '" + column + "'");
        return output;
    }

    private <A> A allocate(Output output, Class<A> type) {
        A array = type.cast(output.type().zeros(rows.size(), Math.max(0, output.lengthFor(shape))));
        outputs.add(array);
        return array;
    }

    private static void checkAsOnDriver(boolean same, String request) {
        if (!same) {
            throw new IllegalStateException(
                    "The body asked for " + request
                            + ", unlike on the driver. It must ask for the same columns and lengths, in the same order, whatever the data. For arrays as long as an input's, use outputLike.");
        }
    }
}
