package io.dotcompute.spark;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.launch.LaunchOptions;
import java.io.Serializable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * A Java kernel that computes new columns of a {@code Dataset}, on each executor's device. Immutable.
 *
 * <pre>{@code
 * Dataset<Row> scaled = SparkKernel.of(batch -> {
 *     float[] x = batch.input("x", float[].class);
 *     float[] y = batch.output("y", float[].class);
 *     return i -> y[i] = a * x[i];
 * }).applyTo(points);
 * }</pre>
 */
public final class SparkKernel {
    private static final long DEFAULT_BATCH_BYTES = 32L << 20;
    private static final long MAX_BATCH_BYTES = 1L << 30;

    /** Takes a batch's arrays, and gives the kernel that runs for each of its rows. */
    @FunctionalInterface
    public interface Body extends Serializable {
        /**
         * Plain Java, which runs on the executors for each batch, and before that on the driver with placeholder rows of
         * zeros and empty strings, and of nulls in an input that is taken as is. It must ask for the same columns and lengths in the same order each time, and what it captures must be
         * serializable. The kernel's index is a place in the batch: which rows share one is not defined.
         */
        ItemKernel bind(Batch batch);
    }

    private final Body body;
    private final long batchBytes;
    private final boolean fastMath;

    private SparkKernel(Body body, long batchBytes, boolean fastMath) {
        this.body = body;
        this.batchBytes = batchBytes;
        this.fastMath = fastMath;
    }

    public static SparkKernel of(Body body) {
        return new SparkKernel(requireNonNull(body, "body"), DEFAULT_BATCH_BYTES, false);
    }

    /** About how much heap a task fills with rows and their arrays before it launches: 32 MiB, and at most 1 GiB. */
    public SparkKernel withBatchBytes(long bytes) {
        if (bytes < 1 || bytes > MAX_BATCH_BYTES) {
            throw new IllegalArgumentException(
                    "A batch must have from 1 byte to 1 GiB, but was given " + bytes + " bytes");
        }
        return new SparkKernel(body, bytes, fastMath);
    }

    /** As {@link LaunchOptions#withFastMath}. */
    public SparkKernel withFastMath(boolean fastMath) {
        return new SparkKernel(body, batchBytes, fastMath);
    }

    /**
     * The same rows, in the same partitions and order, with the kernel's outputs. It starts no job, and the driver needs
     * no device.
     *
     * @throws IllegalArgumentException if a column or a {@code dotcompute.*} setting is wrong, or the body cannot be
     *     serialized
     * @throws io.dotcompute.error.KernelTranslationException if the code cannot be a kernel
     */
    public Dataset<Row> applyTo(Dataset<?> dataset) {
        Dataset<Row> rows = dataset.toDF();
        RuntimeSettings settings = RuntimeSettings.of(SettingValues.of(rows.sparkSession()));
        boolean caseSensitive = Boolean.parseBoolean(
                rows.sparkSession().conf().get("spark.sql.caseSensitive").strip());
        Layout layout = DriverSideValidation.check(body, rows.schema(), caseSensitive);
        ExecutorRuntimes.closeWith(rows.sparkSession().sparkContext());
        return RowMapping.apply(
                rows, new PartitionKernel(body, layout, settings, batchBytes, fastMath), layout.result());
    }
}
