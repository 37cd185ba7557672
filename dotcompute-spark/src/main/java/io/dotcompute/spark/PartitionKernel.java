package io.dotcompute.spark;

import io.dotcompute.launch.KernelLauncher;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.spark.Layout.Input;
import io.dotcompute.spark.Layout.Output;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** What a task does: it reads rows up to the batch size, launches once for each shape among them, and hands them on. */
record PartitionKernel(
        SparkKernel.Body body, Layout layout, RuntimeSettings settings, long batchBytes, boolean fastMath)
        implements MapPartitionsFunction<Row, Row> {
    @Override
    public Iterator<Row> call(Iterator<Row> source) {
        if (settings.queues().profiling()) {
            TaskContext.get()
                    .addTaskCompletionListener((TaskCompletionListener) task -> ExecutorRuntimes.logProfiles());
        }
        return new Iterator<>() {
            private final Queue<@Nullable Object[]> ready = new ArrayDeque<>();

            @Override
            public boolean hasNext() {
                return !ready.isEmpty() || source.hasNext();
            }

            @Override
            public Row next() {
                if (ready.isEmpty()) {
                    computeBatch(source, ready);
                }
                return RowFactory.create(ready.remove());
            }
        };
    }

    private void computeBatch(Iterator<Row> source, Queue<@Nullable Object[]> inOrder) {
        Map<List<Integer>, List<@Nullable Object[]>> byShape = new LinkedHashMap<>();
        List<Integer> shape = new ArrayList<>();
        int width = layout.result().size();
        for (long bytes = 0; bytes < batchBytes && source.hasNext(); ) {
            Row row = source.next();
            @Nullable Object[] cells = new Object[width];
            for (int place = 0; place < row.length(); place++) {
                cells[place] = row.get(place);
            }
            inOrder.add(cells);
            bytes += HeapSizes.ofRow(cells);
            if (measure(cells, shape)) {
                List<@Nullable Object[]> alike = byShape.get(shape);
                if (alike == null) {
                    alike = new ArrayList<>();
                    byShape.put(List.copyOf(shape), alike);
                }
                alike.add(cells);
                bytes += layout.bytesPerRow(cells, shape);
            } else {
                for (Output output : layout.outputs()) {
                    cells[output.place()] = null;
                }
            }
        }
        if (!byShape.isEmpty()) {
            KernelLauncher launcher = ExecutorRuntimes.forTask(settings, TaskContext.get())
                    .with(LaunchOptions.defaults().withFastMath(fastMath));
            byShape.forEach((lengths, rows) -> RowBatch.compute(body, launcher, layout, lengths, rows));
        }
    }

    /** Puts the lengths of a row's inputs in the shape, or answers false if they hold a null that the kernel is not to get. */
    private boolean measure(@Nullable Object[] cells, List<Integer> shape) {
        shape.clear();
        for (Input input : layout.inputs()) {
            Object cell = cells[input.place()];
            if (!input.type().accepts(cell, input.asIs())) {
                return false;
            }
            shape.add(input.oneLength() ? input.lengthOf(cell) : 0);
        }
        return true;
    }
}
