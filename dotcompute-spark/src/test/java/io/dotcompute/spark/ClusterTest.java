package io.dotcompute.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ClusterTest {
    private static final int PARTITIONS = 6;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path home;

    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void aClusterGivesTheSingleMachinesResultAlsoWhenAnExecutorIsKilled() throws Exception {
        List<Row> expected = onOneMachine();
        assertThat(expected).hasSize(30_000).anyMatch(row -> row.isNullAt(3)).anyMatch(row -> !row.isNullAt(3));

        try (Cluster cluster = new Cluster(home)) {
            SparkSession spark = cluster.start().getOrCreate();
            try {
                // The driver counts as one.
                await().atMost(Cluster.PATIENCE)
                        .until(() -> spark.sparkContext().statusTracker().getExecutorInfos().length == 3);
                assertThat(job(spark, null).collectAsList()).isEqualTo(expected);

                Path stalled = home.resolve("stalled");
                CompletableFuture<List<Row>> result =
                        CompletableFuture.supplyAsync(job(spark, stalled.toString())::collectAsList);
                await().atMost(Cluster.PATIENCE)
                        .until(() -> result.isDone() || stalled.toFile().length() > 0);
                assertThat(result).isNotDone();
                long pid = Long.parseLong(Files.readString(stalled));
                cluster.executors().stream()
                        .filter(executor -> executor.pid() == pid)
                        .findFirst()
                        .orElseThrow()
                        .destroyForcibly();
                assertThat(result.get()).isEqualTo(expected);

                List<ProcessHandle> survivors = cluster.executors();
                spark.stop();
                await().atMost(Cluster.PATIENCE).until(() -> survivors.stream().noneMatch(ProcessHandle::isAlive));
            } finally {
                spark.stop();
            }
            assertEachExecutorHadOneRuntimeOnItsGpu(cluster);
        }
    }

    private static void assertEachExecutorHadOneRuntimeOnItsGpu(Cluster cluster) throws IOException {
        int neverClosed = 0;
        for (int gpu = 0; gpu < 2; gpu++) {
            List<String> logs = cluster.executorLogs(gpu).stream()
                    .filter(log -> log.contains("Opened the runtime"))
                    .toList();
            assertThat(logs).isNotEmpty();
            for (String log : logs) {
                assertThat(log).containsOnlyOnce("Opened the runtime").contains("Opened the runtime on device " + gpu);
                if (log.contains("Closed the runtime on device " + gpu)) {
                    assertThat(log).containsPattern("Profile of device .*ClusterTest.job ran");
                } else {
                    neverClosed++;
                }
            }
        }
        assertThat(neverClosed)
                .as("only the killed executor leaves its runtime open")
                .isOne();
    }

    private static List<Row> onOneMachine() {
        SparkSession spark = Sessions.on("local[1]")
                .config("spark.dotcompute.device.type", "jvm")
                .getOrCreate();
        try {
            return job(spark, null).collectAsList();
        } finally {
            spark.stop();
        }
    }

    private static Dataset<Row> job(SparkSession spark, String stallFile) {
        float[] weights = {0.1f, -2.5f, 3.75f, 1e-3f};
        AtomicInteger batchesOfTask = new AtomicInteger();
        return SparkKernel.of(batch -> {
                    if (stallFile != null && batchesOfTask.incrementAndGet() > 8) {
                        stallOnce(stallFile);
                    }
                    float[] x = batch.input("x", float[].class);
                    float[][] v = batch.input("v", float[][].class);
                    float[] score = batch.output("score", float[].class);
                    float[][] scaled = batch.outputLike("scaled", float[][].class, "v");
                    return i -> {
                        for (int k = 0; k < v[i].length; k++) {
                            scaled[i][k] = v[i][k] / x[i];
                            score[i] += weights[k] * scaled[i][k];
                        }
                    };
                })
                .withBatchBytes(100_000)
                .applyTo(spark.range(0, 30_000, 1, PARTITIONS)
                        .selectExpr(
                                "id",
                                "if(id % 97 = 0, null, float(id / 7)) as x",
                                "slice(array(float(id), 2F, float(id / 3), -1F), 1, int(id % 4) + 1) as v"));
    }

    /** Halts the first attempt at one partition, when some of its rows have been computed, and says which process has it. */
    private static void stallOnce(String file) {
        TaskContext task = TaskContext.get();
        if (task.partitionId() == PARTITIONS / 2 && task.attemptNumber() == 0) {
            try {
                Files.writeString(
                        Path.of(file), Long.toString(ProcessHandle.current().pid()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            while (!task.isInterrupted()) {
                LockSupport.parkNanos(100_000_000);
            }
        }
    }
}
