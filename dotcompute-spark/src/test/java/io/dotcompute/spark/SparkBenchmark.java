package io.dotcompute.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;

/**
 * Times one method as a kernel and as a Java UDF. It runs only when named: {@code -Dtest=SparkBenchmark}.
 *
 * <p>It runs two tasks in local mode, warms up twice, and checks that both sides give the same checksum.
 * {@code -Dsteps} and {@code -Drows} set the work.
 */
class SparkBenchmark {
    private static final long ROWS = Long.getLong("rows", 2_000_000);
    private static final int WARM_UPS = 2;
    private static final int RUNS = 5;

    /** A logistic map: each step is three float operations, and needs the one before. */
    private static float iterate(float x, int steps) {
        for (int step = 0; step < steps; step++) {
            x = 3.9f * x * (1 - x);
        }
        return x;
    }

    @Test
    void kernelBesideUdf() {
        SparkSession spark = Sessions.on("local[*]").getOrCreate();
        try {
            Dataset<Row> rows = spark.range(ROWS).selectExpr("float((id + 1) / " + (ROWS + 1) + ") as x");
            for (String steps : System.getProperty("steps", "1,1000").split(",", -1)) {
                compare(rows, Integer.parseInt(steps));
            }
            System.out.printf(
                    "%d rows, %d tasks, %s%n",
                    ROWS,
                    spark.sparkContext().defaultParallelism(),
                    ExecutorRuntimes.open().get(0).device());
        } finally {
            spark.stop();
        }
    }

    private static void compare(Dataset<Row> rows, int steps) {
        Dataset<Row> kernel = SparkKernel.of(batch -> {
                    float[] x = batch.input("x", float[].class);
                    float[] y = batch.output("y", float[].class);
                    return i -> y[i] = iterate(x[i], steps);
                })
                .applyTo(rows);
        Dataset<Row> udf = rows.withColumn(
                "y",
                udf((UDF1<Float, Float>) x -> iterate(x, steps), DataTypes.FloatType)
                        .apply(col("x")));
        List<Long> kernelMillis = new ArrayList<>();
        List<Long> udfMillis = new ArrayList<>();
        for (int run = 0; run < WARM_UPS + RUNS; run++) {
            assertThat(checksum(kernel, kernelMillis)).isEqualTo(checksum(udf, udfMillis));
        }
        System.out.printf("%d steps: kernel %s, UDF %s%n", steps, describe(kernelMillis), describe(udfMillis));
    }

    private static long checksum(Dataset<Row> result, List<Long> millis) {
        long start = System.nanoTime();
        long sum = result.selectExpr("sum(hash(x, y))").first().getLong(0);
        millis.add((System.nanoTime() - start) / 1_000_000);
        return sum;
    }

    private static String describe(List<Long> millis) {
        List<Long> sorted = millis.stream().skip(WARM_UPS).sorted().toList();
        return sorted.get(RUNS / 2) + " ms (" + sorted.get(0) + " to " + sorted.get(RUNS - 1) + ")";
    }
}
