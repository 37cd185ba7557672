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
 *
 * <p>An input widens if nothing is lost; cast decimals first. A {@code binary} column is a {@code byte[][]}. Strings
 * compare as in Java, whatever the column's collation, and no output can be a string. A batch makes one launch for each
 * combination of input lengths, so if many rows differ, use {@link Batch#inputAsIs}. An output that is like such an
 * input still costs a launch for each length.
 *
 * <p>The body may capture serializable objects, or call {@code value()} on a {@code Broadcast}. What the kernel uses of
 * them is copied for each launch, so raise {@link #withBatchBytes} for a large model. A write to one, or an output that
 * is never written, is refused on the driver. A fault in a row fails its task with Java's exception.
 *
 * <h2>Executors, GPUs and settings</h2>
 *
 * <p>An executor opens one runtime for each device that its tasks use, builds each kernel once, and closes the runtimes
 * when it ends.
 *
 * <pre>{@code
 * spark-submit \
 *   --conf spark.executor.resource.gpu.amount=1 --conf spark.task.resource.gpu.amount=0.25 \
 *   --conf spark.executor.resource.gpu.discoveryScript=getGpusResources.sh \
 *   --conf spark.dotcompute.device.name=nvidia --conf spark.dotcompute.memory.max-size=8GB \
 *   scoring.jar
 * }</pre>
 *
 * <p>A task takes the first {@code gpu} address that Spark assigned to it, as an index among the GPUs that fit
 * {@code device.name}. Set that name on hosts with GPUs of two vendors. If the address is listed in
 * {@code CUDA_VISIBLE_DEVICES}, its position there is the index. Spark's script numbers GPUs as {@code nvidia-smi}
 * does, so on a host with different models check the "Opened the runtime" line of the executor's log. If the assigned
 * GPU is absent the task fails, and {@code device.index} is refused when Spark assigns one. With no assignment, the
 * device is chosen as in a service.
 *
 * <p>The properties {@code fallback}, {@code placement}, {@code device.*}, {@code queue.*}, {@code memory.*},
 * {@code merging.*}, {@code kernels.timeout}, {@code kernels.race-check}, {@code profiling.enabled},
 * {@code rebuild.initial-delay} and {@code rebuild.max-delay} apply, with the starter's values and defaults. Any other
 * is logged as having no effect. {@code spark-submit} needs the prefix {@code spark.dotcompute}, since it drops other
 * keys; the session's builder takes {@code dotcompute} too. They are fixed when the application starts, and a later
 * change is refused. Budgets are per runtime, so set them when executors share a device. With profiling on, an executor
 * logs its totals after each task.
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
        return RowMapping.apply(rows, new PartitionKernel(body, layout, settings, batchBytes, fastMath));
    }
}
