package io.dotcompute.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.batch.BatchStatistics;
import io.dotcompute.launch.LaunchListener;
import io.dotcompute.rig.Rig;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ConcurrentSearchTest {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    @AutoClose("shutdownNow")
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** Holds back the start of batches, so that later searches queue. */
    private static final class Gate implements LaunchListener {
        final CompletableFuture<Void> open = new CompletableFuture<>();
        final AtomicInteger held = new AtomicInteger();

        @Override
        public Ending started(String kernel) {
            return (device, failure) -> {};
        }

        @Override
        public void batchStarted(String name, long[] queuedNanos) {
            if (name.equals("items")) {
                held.incrementAndGet();
                open.join();
            }
        }
    }

    private static BatchStatistics batches(ComputeRuntime compute) {
        return compute.batchStatistics().stream()
                .filter(batches -> batches.name().equals("items"))
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @EnumSource
    void queuedSearchesShareABatchAndSeeTheUpdateThatCameMeanwhile(Runtimes kind) throws Exception {
        Gate gate = new Gate();
        List<Item> all = Item.range(0, 700, 48);
        try (ComputeRuntime compute = kind.builder().launchListener(gate).build();
                VectorIndex<Item> index = VectorIndex.create(compute, "items", Precision.FLOAT, Item::vector)) {
            index.update(List.of(), all.subList(0, 600));
            List<Future<List<Match<Item>>>> searches = IntStream.range(0, 40)
                    .mapToObj(i -> threads.submit(() -> index.search(all.get(i).vector(), 1 + 3 * i, filter(i))))
                    .toList();
            Rig.eventually(() -> assertThat(gate.held).hasValue(2));
            Future<?> failing =
                    threads.submit(() -> index.search(all.get(0).vector(), 1, item -> 1 / (650 - item.number()) > 0));
            Rig.eventually(() -> assertThat(batches(compute).waiting()).isEqualTo(39));

            index.update(all.subList(0, 20), all.subList(600, 700));
            gate.open.complete(null);

            for (int i = 0; i < searches.size(); i++) {
                Predicate<Item> filter = filter(i) == null ? item -> true : filter(i);
                VectorIndexTest.assertNearest(
                        searches.get(i).get(),
                        all.stream().skip(20).filter(filter).toList(),
                        all.get(i).vector(),
                        1 + 3 * i,
                        Precision.FLOAT);
            }
            assertThat(failing)
                    .failsWithin(PATIENCE)
                    .withThrowableOfType(ExecutionException.class)
                    .withCauseInstanceOf(ArithmeticException.class);
            assertThat(batches(compute).largestBatch()).isEqualTo(39);
        }
    }

    private static Predicate<Item> filter(int search) {
        return search % 4 == 0 ? null : new Item.MultipleOf(1 + search % 9);
    }

    @Test
    void aSearchSeesAllOfAnUpdateOrNoneOfIt() {
        int size = 1200;
        AtomicBoolean writing = new AtomicBoolean(true);
        try (ComputeRuntime compute =
                        Runtimes.OPENCL.builder().maxMemoryBytes(4 << 20).build();
                VectorIndex<Item> index = VectorIndex.create(compute, "items", Precision.FLOAT, Item::vector)) {
            index.update(List.of(), Item.range(0, size, 128));
            List<Future<Object>> readers = IntStream.range(0, 6)
                    .mapToObj(reader ->
                            threads.submit(() -> {
                                int stride = 1 + reader % 3;
                                float[] query = new Item(reader, 128).vector();
                                do {
                                    int[] found = index
                                            .search(query, 2 * size, stride == 1 ? null : new Item.MultipleOf(stride))
                                            .stream()
                                            .mapToInt(match -> match.entry().number())
                                            .sorted()
                                            .toArray();
                                    assertThat(found[0] % 60).isZero();
                                    assertThat(found)
                                            .isEqualTo(IntStream.range(0, size / stride)
                                                    .map(i -> found[0] + i * stride)
                                                    .toArray());
                                } while (writing.get());
                                return null;
                            }))
                    .toList();
            try {
                for (int first = 0; first < 6000; first += 60) {
                    index.update(Item.range(first, first + 60, 128), Item.range(first + size, first + size + 60, 128));
                }
            } finally {
                writing.set(false);
            }
            assertThat(readers).allSatisfy(reader -> assertThat(reader).succeedsWithin(PATIENCE));
        }
    }
}
