package io.dotcompute.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.launch.KernelStatistics;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.Metadata;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SparkKernelTest {
    private static final SparkKernel TWICE = SparkKernel.of(batch -> {
        double[] x = batch.input("x", double[].class);
        double[] y = batch.output("y", double[].class);
        return i -> y[i] = 2 * x[i];
    });
    private static SparkSession spark;

    @BeforeAll
    static void start() {
        spark = Sessions.on("local[2]").getOrCreate();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    private static Dataset<Row> rows(int count, String... columns) {
        return spark.range(0, count, 1, 3).selectExpr(columns);
    }

    private static void assertSameRows(Dataset<Row> actual, Dataset<Row> expected) {
        assertThat(actual.columns()).isEqualTo(expected.columns());
        assertThat(actual.collectAsList()).isNotEmpty().isEqualTo(expected.collectAsList());
    }

    @Test
    void nullsAndOrderAreKeptAtAnyBatchSize() {
        Dataset<Row> rows = rows(200, "id", "if(id % 7 = 0 or id > 150, null, id / 3) as x")
                .orderBy(col("id").desc());
        for (long bytes : new long[] {1, 1000, 1 << 20}) {
            assertSameRows(TWICE.withBatchBytes(bytes).applyTo(rows), rows.selectExpr("*", "2 * x as y"));
        }
    }

    @Test
    void everyPrimitiveGoesInAndComesOut() {
        Dataset<Row> rows = rows(
                50,
                "id % 3 = 0 as z",
                "tinyint(id - 25) as b",
                "smallint(id * -600) as s",
                "int(id * 40000000) as n",
                "id + 9007199254740993 as l",
                "float(id / 3) as f",
                "id / 7 as d");
        SparkKernel negate = SparkKernel.of(batch -> {
            boolean[] z = batch.input("z", boolean[].class);
            byte[] b = batch.input("b", byte[].class);
            short[] s = batch.input("s", short[].class);
            int[] n = batch.input("n", int[].class);
            long[] l = batch.input("l", long[].class);
            float[] f = batch.input("f", float[].class);
            double[] d = batch.input("d", double[].class);
            boolean[] z2 = batch.output("z", boolean[].class);
            byte[] b2 = batch.output("b", byte[].class);
            short[] s2 = batch.output("s", short[].class);
            int[] n2 = batch.output("n", int[].class);
            long[] l2 = batch.output("l", long[].class);
            float[] f2 = batch.output("f", float[].class);
            double[] d2 = batch.output("d", double[].class);
            return i -> {
                z2[i] = !z[i];
                b2[i] = (byte) -b[i];
                s2[i] = (short) -s[i];
                n2[i] = -n[i];
                l2[i] = -l[i];
                f2[i] = -f[i];
                d2[i] = -d[i];
            };
        });
        assertSameRows(
                negate.applyTo(rows),
                rows.selectExpr("not z as z", "-b as b", "-s as s", "-n as n", "-l as l", "-f as f", "-d as d"));
    }

    @Test
    void arraysOfAnyLengthWorkAndThoseWithNullsGiveNulls() {
        Dataset<Row> rows = rows(
                100,
                "case when id % 11 = 0 then null when id % 13 = 0 then array(1, null) else slice(sequence(int(id), int(id) + 9), 1, int(id % 5)) end as v");
        SparkKernel kernel = SparkKernel.of(batch -> {
            long[][] v = batch.input("v", long[][].class);
            long[][] squares = batch.outputLike("squares", long[][].class, "v");
            long[][] stats = batch.output("stats", long[][].class, 2);
            return i -> {
                for (int k = 0; k < v[i].length; k++) {
                    squares[i][k] = v[i][k] * v[i][k];
                    stats[i][0] += v[i][k];
                }
                stats[i][1] = v[i].length;
            };
        });
        String unlessNull = "if(v is null or exists(v, e -> e is null), null, ";
        assertSameRows(
                kernel.applyTo(rows),
                rows.selectExpr(
                        "v",
                        unlessNull + "transform(v, e -> bigint(e * e))) as squares",
                        unlessNull + "array(aggregate(v, 0L, (sum, e) -> sum + e), size(v))) as stats"));
    }

    @Test
    void stringsAndBinaryValuesGoInAndThoseWithNullsGiveNulls() {
        Dataset<Row> rows = rows(
                        60,
                        "if(id % 7 = 0, null, repeat('ż😀', int(id % 4)) || id) as text",
                        "array('a' || id, if(id % 5 = 0, null, 'b'), 'a3') as words",
                        "cast(string(id) as binary) as raw")
                .selectExpr("text collate UTF8_LCASE as text", "words", "raw");
        SparkKernel kernel = SparkKernel.of(batch -> {
            String[] text = batch.input("text", String[].class);
            String[][] words = batch.input("words", String[][].class);
            byte[][] raw = batch.input("raw", byte[][].class);
            int[] y = batch.output("y", int[].class);
            return i -> y[i] = text[i].codePointCount(0, text[i].length())
                    + (words[i][0].equals(words[i][2]) ? 100 : 0)
                    + 1000 * raw[i][0];
        });
        assertSameRows(
                kernel.applyTo(rows),
                rows.selectExpr(
                        "*",
                        "if(words[1] is null, null, length(text) + if(words[0] = words[2], 100, 0) + 1000 * ascii(string(raw))) as y"));
    }

    private static SparkKernel describe() {
        return SparkKernel.of(batch -> {
            String[] text = batch.inputAsIs("text", String[].class);
            Long[] n = batch.inputAsIs("n", Long[].class);
            double[][] v = batch.inputAsIs("v", double[][].class);
            Integer[][][] deep = batch.inputAsIs("deep", Integer[][][].class);
            long[] y = batch.output("y", long[].class);
            int[] size = batch.output("size", int[].class);
            return i -> {
                long sum = (text[i] == null ? -1 : text[i].length()) + (n[i] == null ? -10 : n[i]);
                for (int k = 0; v[i] != null && k < v[i].length; k++) {
                    sum += (long) v[i][k];
                }
                for (Integer[] part : deep[i]) {
                    for (Integer each : part) {
                        sum += each == null ? 1000 : each;
                    }
                }
                y[i] = sum;
                size[i] = size.length;
            };
        });
    }

    @Test
    void inputsTakenAsIsKeepTheirNullsAndShareALaunchAtAnyLengths() {
        Dataset<Row> rows = rows(
                90,
                "if(id % 7 = 0, null, repeat('x', int(id))) as text",
                "if(id % 4 = 0, null, int(id)) as n",
                "if(id % 11 = 0, null, array_repeat(float(id), int(id % 9))) as v",
                "array(array_repeat(2, int(id % 3)), array(if(id % 2 = 0, null, 5))) as deep");
        assertSameRows(
                describe().applyTo(rows),
                rows.selectExpr(
                        "*",
                        "nvl(length(text), -1) + nvl(n, -10) + nvl(aggregate(v, 0L, (sum, e) -> sum + bigint(e)), 0) + 2 * size(deep[0]) + nvl(deep[1][0], 1000) as y",
                        "30 as size"));
    }

    @Test
    void anOutputLikeANullArrayIsNullAndANullAmongPrimitivesSkipsItsRow() {
        Dataset<Row> rows = rows(
                30,
                "case when id % 5 = 0 then null when id % 7 = 0 then array(1L, null) else array_repeat(id, int(id % 3)) end as v");
        SparkKernel kernel = SparkKernel.of(batch -> {
            long[][] v = batch.inputAsIs("v", long[][].class);
            long[][] twice = batch.outputLike("twice", long[][].class, "v");
            boolean[] absent = batch.output("absent", boolean[].class);
            return i -> {
                absent[i] = v[i] == null;
                for (int k = 0; k < twice[i].length; k++) {
                    twice[i][k] += 2 * v[i][k];
                }
            };
        });
        String unlessSkipped = "if(exists(v, e -> e is null), null, ";
        assertSameRows(
                kernel.applyTo(rows),
                rows.selectExpr(
                        "v",
                        unlessSkipped + "transform(v, e -> 2 * e)) as twice",
                        unlessSkipped + "v is null) as absent"));
    }

    enum Side {
        SHORT,
        LONG
    }

    record Rule(String prefix, Side side, Rule next) implements Serializable {
        int match(String text) {
            return text.startsWith(prefix) ? (side == Side.LONG ? 2 : 1) : next == null ? 0 : 10 * next.match(text);
        }
    }

    record Model(Rule rules, Map<String, Integer> bonus) implements Serializable {
        int score(String text) {
            return rules.match(text) + bonus.getOrDefault(text, 0);
        }
    }

    @Test
    void aModelOfObjectsMayBeCapturedOrBroadcast() {
        Model model = new Model(new Rule("1", Side.LONG, new Rule("2", Side.SHORT, null)), Map.of("7", 70, "21", 5));
        Broadcast<Model> shared =
                JavaSparkContext.fromSparkContext(spark.sparkContext()).broadcast(model);
        SparkKernel kernel = SparkKernel.of(batch -> {
            Model received = shared.value();
            String[] text = batch.input("text", String[].class);
            int[] y = batch.output("y", int[].class);
            return i -> y[i] = model.score(text[i]) + 1000 * received.score(text[i]);
        });
        assertThat(kernel.applyTo(rows(40, "string(id) as text")).collectAsList())
                .hasSize(40)
                .allSatisfy(row -> assertThat(row.getInt(1)).isEqualTo(1001 * model.score(row.getString(0))));
    }

    @Test
    void otherColumnsPassThroughUnchanged() {
        Metadata comment = Metadata.fromJson("{\"comment\": \"kept\"}");
        Dataset<Row> rows = rows(
                        5,
                        "int(id) as X",
                        "'żółć' || id as `a.b`",
                        "id as twin",
                        "-id as twin",
                        "date'1582-10-10' as day",
                        "timestamp'1582-10-10 01:02:03.456789' as time",
                        "1.25BD as price",
                        "map('k', array(id)) as m",
                        "named_struct('p', id, 'q', null) as s",
                        "x'00ff' as raw",
                        "parse_json('{\"a\":1}') as variant")
                .withMetadata("X", comment);
        Dataset<Row> result = TWICE.applyTo(rows);

        assertThat(result.drop("y").schema()).isEqualTo(rows.schema());
        assertThat(result.toJSON().collectAsList())
                .isEqualTo(rows.selectExpr("*", "2D * X as y").toJSON().collectAsList());
    }

    @Test
    void laterOperatorsGetTheRightRowsWithAndWithoutGeneratedCode() {
        Dataset<Row> rows = rows(
                300,
                "id",
                "id / 4 as x",
                "named_struct('p', id, 'q', 'q' || id, 'r', array(named_struct('a', -id, 'b', id * 3))) as s");
        List<UnaryOperator<Dataset<Row>>> queries = List.of(
                result -> result.selectExpr("s.q", "s.r.b", "y"),
                result -> result.where("y > 100 and s.p % 2 = 0").selectExpr("s.r[0].a"),
                result -> result.join(rows(9, "double(id) as y").hint("merge"), "y", "left_semi"),
                result -> result.as("a").join(result.as("b"), expr("a.y = b.x")).selectExpr("a.id", "b.s.q"),
                result -> result.groupBy(expr("id % 5").as("k")).agg(expr("sum(y)"), expr("max(s.q)")),
                result -> result.repartition(2).union(result).select("id", "y"));
        try {
            for (boolean generated : new boolean[] {true, false}) {
                spark.conf().set("spark.sql.codegen.wholeStage", generated);
                for (UnaryOperator<Dataset<Row>> query : queries) {
                    assertThat(query.apply(TWICE.withBatchBytes(5000).applyTo(rows))
                                    .collectAsList())
                            .isNotEmpty()
                            .containsExactlyInAnyOrderElementsOf(query.apply(rows.selectExpr("*", "2 * x as y"))
                                    .collectAsList());
                }
            }
        } finally {
            spark.conf().unset("spark.sql.codegen.wholeStage");
        }
    }

    @Test
    void kernelsChainOverRowsOfAnySize() {
        Dataset<Row> rows = rows(60, "id / 4 as x", "repeat(string(id), if(id % 9 = 4, 200000, int(id))) as text");
        Dataset<Row> once = TWICE.applyTo(rows).selectExpr("y as x", "text");
        assertSameRows(TWICE.applyTo(once), rows.selectExpr("2 * x as x", "text", "4 * x as y"));
        assertSameRows(TWICE.applyTo(TWICE.applyTo(rows)), rows.selectExpr("*", "2 * x as y"));
    }

    @Test
    void everyNarrowerNumberWidens() {
        Dataset<Row> rows = rows(
                40,
                "tinyint(id - 25) as b",
                "smallint(id * -600) as s",
                "int(id * 40000001) as n",
                "float(id / 3) as f",
                "array(cast(string(id) as binary)) as raw");
        SparkKernel kernel = SparkKernel.of(batch -> {
            short[] b = batch.input("b", short[].class);
            float[] s = batch.input("s", float[].class);
            long[] n = batch.input("n", long[].class);
            double[] real = batch.input("n", double[].class);
            double[] f = batch.input("f", double[].class);
            int[][][] raw = batch.inputAsIs("raw", int[][][].class);
            double[][] y = batch.output("y", double[][].class, 6);
            return i -> {
                y[i][0] = b[i];
                y[i][1] = s[i];
                y[i][2] = (double) n[i];
                y[i][3] = real[i];
                y[i][4] = f[i];
                y[i][5] = raw[i][0][0];
            };
        });
        assertSameRows(
                kernel.applyTo(rows).select("y"),
                rows.selectExpr("array(double(b), s, n, n, f, ascii(string(raw[0]))) as y"));
    }

    @Test
    void typedAndEmptyDatasetsWork() {
        Dataset<Double> typed = spark.createDataset(List.of(1.5, -4.0), Encoders.DOUBLE())
                .toDF("x")
                .as(Encoders.DOUBLE());
        assertThat(TWICE.applyTo(typed).collectAsList())
                .extracting(row -> row.getDouble(1))
                .containsExactly(3.0, -8.0);
        assertThat(TWICE.applyTo(typed.limit(0)).count()).isZero();
    }

    @Test
    void aStreamWorks(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("x.csv"), "1.5\n-4\n");
        var query = TWICE.applyTo(spark.readStream().schema("x double").csv(folder.toString()))
                .writeStream()
                .format("memory")
                .queryName("twice")
                .start();
        query.processAllAvailable();
        query.stop();
        assertThat(spark.table("twice").collectAsList())
                .extracting(row -> row.getDouble(1))
                .containsExactly(3.0, -8.0);
    }

    private static SparkKernel lookUp(int[] table) {
        return SparkKernel.of(batch -> {
            long[] key = batch.input("id", long[].class);
            int[] value = batch.output("value", int[].class);
            return i -> value[i] = table[(int) key[i]];
        });
    }

    @Test
    void jobsShareOneRuntimeAndOneBuildAndLaunchOncePerPartition() {
        int[] table = new Random(1).ints(30_000).toArray();
        Dataset<Row> rows = rows(table.length, "id");
        assertThat(lookUp(new int[table.length])
                        .applyTo(rows)
                        .where("value = 0")
                        .count())
                .isEqualTo(table.length);
        ComputeRuntime runtime = ExecutorRuntimes.open().get(0);
        KernelStatistics first = statistics(runtime);
        long launches = first.launches();
        Duration build = first.buildTime();

        assertThat(lookUp(table).applyTo(rows).collectAsList().stream()
                        .mapToInt(row -> row.getInt(1))
                        .toArray())
                .isEqualTo(table);

        assertThat(ExecutorRuntimes.open()).containsExactly(runtime);
        assertThat(statistics(runtime).launches()).isEqualTo(launches + 3);
        assertThat(statistics(runtime).jvmLaunches()).isZero();
        assertThat(statistics(runtime).buildTime()).isPositive().isEqualTo(build);
        assertThat(runtime.memoryPool().statistics().liveBytes()).isZero();
    }

    private static KernelStatistics statistics(ComputeRuntime runtime) {
        return runtime.kernelStatistics().stream()
                .filter(kernel -> kernel.name().equals("SparkKernelTest.lookUp"))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void wideColumnsThatOnlyPassThroughMakeBatchesSmaller() {
        SparkKernel batchSize = SparkKernel.of(batch -> {
                    int[] size = batch.output("size", int[].class);
                    return i -> size[i] = size.length;
                })
                .withBatchBytes(100_000);
        assertThat(batchSize.applyTo(rows(300, "id")).collectAsList()).allMatch(row -> row.getInt(1) == 100);
        assertThat(batchSize
                        .applyTo(rows(300, "array(named_struct('text', repeat('x', 10000)))"))
                        .collectAsList())
                .hasSize(300)
                .allMatch(row -> row.getInt(1) == 10);
    }

    @Test
    void aFaultFailsTheJobWithJavasException() {
        assertThatThrownBy(() -> lookUp(new int[2]).applyTo(rows(3, "id")).collectAsList())
                .hasCauseInstanceOf(ArrayIndexOutOfBoundsException.class)
                .hasMessageContaining("SparkKernelTest.java");
    }

    @Test
    void aBodyWhoseColumnsDependOnTheDataFailsTheJob() {
        SparkKernel kernel = SparkKernel.of(batch -> {
            long[][] v = batch.input("v", long[][].class);
            long[][] w = batch.output("w", long[][].class, v[0].length);
            return i -> w[i][0] = v[i][0];
        });
        assertThatThrownBy(() -> kernel.applyTo(rows(1, "array(id) as v")).collectAsList())
                .hasMessageContainingAll("arrays of 1 in output 'w'", "use outputLike");
    }

    @Test
    void aSettingMadeAfterTheStartIsRefused() {
        SparkSession later = spark.newSession();
        later.conf().set("dotcompute.device.type", "jvm");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TWICE.applyTo(later.range(1).selectExpr("1D as x")))
                .withMessageContainingAll("dotcompute.device.type", "after the application started");
    }

    @Test
    void applyingChecksTheColumnsWithoutAJob() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TWICE.applyTo(rows(1, "id")))
                .withMessageContaining("no column 'x'");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TWICE.withBatchBytes(0))
                .withMessageContaining("0 bytes");
    }
}
