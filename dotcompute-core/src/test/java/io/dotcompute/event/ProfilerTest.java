package io.dotcompute.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.jayway.jsonpath.DocumentContext;
import com.jayway.jsonpath.JsonPath;
import io.dotcompute.event.internal.Command;
import io.dotcompute.event.internal.ProfileRecorder;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.queue.QueueHandle;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.queue.internal.CommandList;
import io.dotcompute.rig.Rig;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProfilerTest {
    private final ProfileRecorder profiler = new ProfileRecorder();

    private void kernel(String name, String queue, long start, long end) {
        profiler.record(new Command(name, CommandKind.KERNEL, queue, 0, 1, 0), start - 10, start - 5, start, end);
    }

    @Test
    void theSummaryHasTotalsPercentilesAndBandwidth() {
        for (int i = 1; i <= 100; i++) {
            kernel("blur", "q", 0, i * 1000L);
        }
        profiler.record(new Command("upload", CommandKind.WRITE, "q", 10_100_000, 0, 0), 0, 0, 0, 15_150_000);
        CommandSummary upload = profiler.summary().commands().get(0);
        CommandSummary blur = profiler.summary().commands().get(1);
        assertThat(upload.bytesPerSecond()).isCloseTo(2e9 / 3, within(1.0));
        assertThat(blur)
                .extracting("name", "count", "totalNanos", "share", "waitNanos")
                .containsExactly("blur", 100L, 5_050_000L, 0.25, 1000L);
        assertThat(blur.medianNanos()).isCloseTo(50_000, within(500L));
        assertThat(blur.p95Nanos()).isCloseTo(95_000, within(950L));
        assertThat(blur.p99Nanos()).isCloseTo(99_000, within(990L));
    }

    @Test
    void busyTimeAndOverlapMatchACountOfEveryNanosecond() {
        Random random = new Random(1);
        int[][] running = new int[2][3100];
        for (int i = 0; i < 80; i++) {
            int start = random.nextInt(3000);
            int end = start + random.nextInt(100);
            kernel(i % 2 == 0 ? "a" : "b", "q", start, end);
            for (int t = start; t < end; t++) {
                running[i % 2][t]++;
            }
        }
        ProfileSummary summary = profiler.summary();
        assertThat(summary.busyNanos())
                .isEqualTo(IntStream.range(0, 3100)
                        .filter(t -> running[0][t] + running[1][t] > 0)
                        .count());
        assertThat(summary.overlapNanos())
                .isEqualTo(IntStream.range(0, 3100)
                        .filter(t -> running[0][t] + running[1][t] > 1)
                        .count());
        assertThat(summary.overlaps())
                .extracting("first", "second", "nanos")
                .contains(tuple(
                        "a",
                        "b",
                        IntStream.range(0, 3100)
                                .mapToLong(t -> (long) running[0][t] * running[1][t])
                                .sum()));
    }

    @Test
    void memoryIsBoundedAndTotalsStayWhole() {
        for (int i = 0; i < 20_000; i++) {
            kernel("k" + i, "q", i, i + 1);
        }
        assertThat(profiler.records())
                .hasSize(16_384)
                .last()
                .extracting(CommandRecord::name)
                .isEqualTo("k19999");
        assertThat(profiler.summary().droppedRecords()).isEqualTo(20_000 - 16_384);
        assertThat(profiler.summary().commands())
                .hasSize(257)
                .first()
                .extracting("name", "count")
                .containsExactly("(other)", 20_000L - 256);
        profiler.reset();
        assertThat(profiler.summary()).extracting("commands", "busyNanos").containsExactly(List.of(), 0L);
    }

    @Test
    void namesStayTextInTheExports() throws IOException {
        String name = "=a\t\"b\"\n</script>\\é";
        kernel(name, "queue-1", 1000, 3500);
        StringBuilder rows = new StringBuilder();
        profiler.writeTabSeparated(rows);
        assertThat(rows).hasToString("queue-1\t1000\t3500\t'=a \"b\" </script>\\é\n");
        assertThat(trace().<List<String>>read("$.traceEvents[?(@.ph == 'X')].name"))
                .containsExactly(name);
    }

    @Test
    void theTraceGivesOverlappingCommandsOfOneQueueTracksOfTheirOwn() throws IOException {
        kernel("a", "q", 1000, 3500);
        kernel("b", "q", 2000, 5000);
        kernel("c", "q", 4000, 4001);
        DocumentContext trace = trace();
        assertThat(trace.<List<Map<String, Object>>>read("$.traceEvents[?(@.ph == 'X')]"))
                .extracting("name", "tid", "ts", "dur")
                .containsExactly(tuple("a", 1, 0.0, 2.5), tuple("b", 2, 1.0, 3.0), tuple("c", 1, 3.0, 0.001));
        assertThat(trace.<List<String>>read("$.traceEvents[?(@.ph == 'M')].args.name"))
                .containsExactly("q", "q (2)");
    }

    private DocumentContext trace() throws IOException {
        StringBuilder json = new StringBuilder();
        profiler.writeChromeTrace(json);
        return JsonPath.parse(json.toString());
    }

    @Test
    void everyCommandOfASequenceIsRecordedByTheTimeItEnds() throws Exception {
        try (Rig rig = new Rig()) {
            Profiler real = Profiler.of(rig.context);
            assertThat(real.enabled()).isFalse();
            StreamPool queues = rig.queues(pool ->
                    pool.minQueues(0).properties(QueueProperties.outOfOrder().withProfiling(true)));
            assertThat(real.enabled()).isTrue();
            Buffer buffer = Buffer.of(rig.own(rig.memory().acquire(2048)).buffer());
            try (QueueHandle lease = queues.acquire();
                    CommandList commands = CommandList.on(lease.queue())) {
                commands.fill("first", buffer, 0, 1024, 1, 1)
                        .copy("second", buffer, 0, buffer, 1024, 512)
                        .submit()
                        .await(Rig.PATIENCE);
            }
            assertThat(real.records())
                    .extracting("name", "kind", "bytes")
                    .containsExactly(tuple("first", CommandKind.FILL, 1024L), tuple("second", CommandKind.COPY, 512L));
            assertThat(real.summary().overlapNanos()).isZero();
        }
    }
}
