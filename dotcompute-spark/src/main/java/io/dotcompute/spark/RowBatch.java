package io.dotcompute.spark;

import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.launch.KernelLauncher;
import io.dotcompute.spark.Layout.Input;
import io.dotcompute.spark.Layout.Output;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one launch, which have one shape. A row is the cells of the result, which start as the source's. */
final class RowBatch implements Batch {
    private final Layout layout;
    private final List<Integer> shape;
    private final List<@Nullable Object[]> rows;
    private final List<Object> outputs = new ArrayList<>();
    private int inputs;

    private RowBatch(Layout layout, List<Integer> shape, List<@Nullable Object[]> rows) {
        this.layout = layout;
        this.shape = shape;
        this.rows = rows;
    }

    /** Runs the kernel, and puts its outputs in the rows. */
    static void compute(
            SparkKernel.Body body,
            KernelLauncher launcher,
            Layout layout,
            List<Integer> shape,
            List<@Nullable Object[]> rows) {
        RowBatch batch = new RowBatch(layout, shape, rows);
        ItemKernel kernel = body.bind(batch);
        checkAsOnDriver(batch.outputs.size() == layout.outputs().size(), "fewer outputs");
        launcher.forEach(rows.size(), kernel);
        for (int i = 0; i < batch.outputs.size(); i++) {
            Output output = layout.outputs().get(i);
            Object array = batch.outputs.get(i);
            boolean isNull = output.lengthFor(shape) == Layout.NULL_LENGTH;
            for (int row = 0; row < rows.size(); row++) {
                rows.get(row)[output.place()] = isNull ? null : output.type().get(array, row);
            }
        }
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
        for (int row = 0; row < rows.size(); row++) {
            input.type().set(array, row, rows.get(row)[input.place()]);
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
