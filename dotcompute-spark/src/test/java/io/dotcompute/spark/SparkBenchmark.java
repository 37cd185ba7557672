package io.dotcompute.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/** The sides of the {@code spark} rows of {@code bin/bench}, which runs this on Spark's class path. */
public final class SparkBenchmark {
    private SparkBenchmark() {}

    /** A logistic map: each step is three float operations, and needs the one before. */
    private static float iterate(float x, int steps) {
        for (int step = 0; step < steps; step++) {
            x = 3.9f * x * (1 - x);
        }
        return x;
    }

    /** Takes the device's name and the numbers of rows, steps, warm-ups and timed runs. Prints each side's median seconds. */
    public static void main(String[] args) {
        long count = Long.parseLong(args[1]);
        int warmUps = Integer.parseInt(args[3]);
        int runs = Integer.parseInt(args[4]);
        SparkSession spark = Sessions.on("local[*]")
                .config("spark.dotcompute.device.name", args[0])
                .getOrCreate();
        try {
            Dataset<Row> rows = spark.range(count).selectExpr("float((id + 1) / " + (count + 1) + ") as x");
            Map<String, Dataset<Row>> sides = sides(rows, Integer.parseInt(args[2]));
            Map<String, List<Double>> seconds = new LinkedHashMap<>();
            Set<Long> checksums = new TreeSet<>();
            for (int run = 0; run < warmUps + runs; run++) {
                sides.forEach((side, result) -> {
                    long start = System.nanoTime();
                    checksums.add(result.selectExpr("sum(hash(x, y))").first().getLong(0));
                    seconds.computeIfAbsent(side, key -> new ArrayList<>()).add((System.nanoTime() - start) / 1e9);
                });
            }
            assertThat(checksums).as("the sides' checksums").hasSize(1);
            seconds.forEach((side, all) -> System.out.println(
                    side + "\t" + all.stream().skip(warmUps).sorted().toList().get(runs / 2)));
        } finally {
            spark.stop();
        }
    }

    private static Map<String, Dataset<Row>> sides(Dataset<Row> rows, int steps) {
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
        Map<String, Dataset<Row>> sides = new LinkedHashMap<>();
        sides.put("DotCompute", kernel);
        sides.put("UDF", udf);
        sides.put(
                "UDF and an idle mapPartitions",
                udf.mapPartitions((MapPartitionsFunction<Row, Row>) all -> all, Encoders.row(udf.schema())));
        return sides;
    }
}
