package io.dotcompute.spark;

import io.dotcompute.launch.KernelLauncher;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.spark.Layout.Input;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.util.TaskCompletionListener;

/** What a task does: it reads rows up to the batch size, launches once for each shape among them, and hands them on. */
record PartitionKernel(
        SparkKernel.Body body, Layout layout, RuntimeSettings settings, long batchBytes, boolean fastMath)
        implements Serializable {
    /** The heap that a run takes, with its place in the queue. */
    private static final int RUN_BYTES = 32;

    /** Consecutive rows of one shape. */
    private static final class Run {
        final RowBatch batch;
        int rows;

        Run(RowBatch batch) {
            this.batch = batch;
        }
    }

    /** From the source's {@code UnsafeRow}s to rows of {@link Layout#joined}, each valid until the next is asked for. */
    Iterator<Object> apply(Iterator<Object> source) {
        if (settings.queues().profiling()) {
            TaskContext.get()
                    .addTaskCompletionListener((TaskCompletionListener) task -> ExecutorRuntimes.logProfiles());
        }
        return new Iterator<>() {
            private final Queue<Run> ready = new ArrayDeque<>();

            @Override
            public boolean hasNext() {
                return !ready.isEmpty() || source.hasNext();
            }

            @Override
            public Object next() {
                if (ready.isEmpty()) {
                    computeBatch(source, ready);
                }
                Run run = ready.element();
                if (--run.rows == 0) {
                    ready.remove();
                }
                return run.batch.nextResult();
            }
        };
    }

    private void computeBatch(Iterator<Object> source, Queue<Run> inOrder) {
        Map<List<Integer>, RowBatch> byShape = new LinkedHashMap<>();
        int[] shape = new int[layout.inputs().size()];
        RowBatch skipped = new RowBatch(layout, shape);
        Run run = null;
        for (long bytes = 0; bytes < batchBytes && source.hasNext(); ) {
            UnsafeRow row = (UnsafeRow) source.next();
            long inputBytes = measure(row, shape);
            RowBatch batch;
            if (inputBytes == ColumnType.REFUSED) {
                batch = skipped;
            } else {
                batch = run != null && run.batch != skipped && run.batch.hasShape(shape)
                        ? run.batch
                        : byShape.computeIfAbsent(
                                Arrays.stream(shape).boxed().toList(), key -> new RowBatch(layout, shape));
                bytes += inputBytes + batch.outputBytesPerRow();
            }
            if (run == null || run.batch != batch) {
                run = new Run(batch);
                inOrder.add(run);
                bytes += RUN_BYTES;
            }
            run.rows++;
            batch.add(row);
            bytes += RowBuffer.bytesFor(row);
        }
        if (!byShape.isEmpty()) {
            KernelLauncher launcher = ExecutorRuntimes.forTask(settings, TaskContext.get())
                    .with(LaunchOptions.defaults().withFastMath(fastMath));
            byShape.values().forEach(batch -> batch.compute(body, launcher));
        }
    }

    /** Puts the lengths of a row's inputs in the shape. The answer is that of {@link ColumnType#heapBytes}, for them all. */
    private long measure(UnsafeRow row, int[] shape) {
        long total = 0;
        for (int i = 0; i < shape.length; i++) {
            Input input = layout.inputs().get(i);
            long bytes = input.type().heapBytes(row, input.place(), input.sql(), input.asIs());
            if (bytes == ColumnType.REFUSED) {
                return bytes;
            }
            total += bytes;
            shape[i] = input.oneLength() ? input.lengthIn(row) : 0;
        }
        return total;
    }
}
