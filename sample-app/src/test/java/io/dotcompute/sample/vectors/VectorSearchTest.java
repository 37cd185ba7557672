package io.dotcompute.sample.vectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.sample.web.Allowance;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.util.unit.DataSize;

/** With a budget so small that two sets nearly fill it. */
class VectorSearchTest {
    private static final int BUDGET = 8 << 20;
    private static final int DIMENSION = 32;
    private static final int LARGEST_COUNT = BUDGET * 2 / 5 / Float.BYTES / DIMENSION;

    @AutoClose
    private final ComputeRuntime compute =
            ComputeRuntime.builder().maxMemoryBytes(BUDGET).build();

    @AutoClose("shutdownNow")
    private final ExecutorService threads = Executors.newCachedThreadPool();

    @Test
    void largestSetsReplaceOneAnotherWhileManySearch() throws Exception {
        try (VectorSearch index = new VectorSearch(compute, properties(Duration.ofMinutes(2)))) {
            load(index, 1);
            List<Future<Object>> loads = IntStream.rangeClosed(2, 9)
                    .mapToObj(best -> threads.<Object>submit(() -> load(index, best)))
                    .toList();
            List<Future<Object>> searches = IntStream.range(0, 32)
                    .mapToObj(searcher -> threads.submit(() -> {
                        do {
                            List<float[]> queries = Stream.generate(() -> axis(0))
                                    .limit(1 + searcher % 8)
                                    .toList();
                            List<List<VectorSearch.Match>> results = index.search(queries, 1000);
                            assertThat(results).containsOnly(results.get(0));
                            assertThat(results.get(0).get(0).index()).isBetween(1, 9);
                        } while (!loads.stream().allMatch(Future::isDone));
                        return null;
                    }))
                    .toList();

            assertThat(loads).allSatisfy(load -> assertThat(load).succeedsWithin(Duration.ofMinutes(3)));
            assertThat(searches).allSatisfy(search -> assertThat(search).succeedsWithin(Duration.ofMinutes(3)));
        }
        assertThat(compute.memoryPool().statistics().liveBytes()).isZero();
    }

    @Test
    void loadThatWaitsTooLongForAnotherIsRefused() throws IOException {
        try (VectorSearch index = new VectorSearch(compute, properties(Duration.ZERO))) {
            VectorSearch.Summary first = index.replace(file -> {
                assertThatThrownBy(() -> load(index, 0)).hasMessageContainingAll("503", "Another set");
                file.add(axis(0));
            });
            assertThat(first.count()).isOne();
        }
    }

    @Test
    void thirdSetWaitsForTheFirstToLeave() {
        SetBudget budget = new SetBudget(compute, properties(Duration.ZERO));
        try (Allowance.Share first = budget.admitSet();
                Allowance.Share second = budget.admitSet()) {
            assertThatThrownBy(budget::admitSet).hasMessageContainingAll("503", "earlier set");
        }
    }

    @Test
    void setThatFitsButCouldNotBeSearchedIsRefused() {
        try (ComputeRuntime large = ComputeRuntime.create()) {
            SetBudget budget = new SetBudget(large, properties(Duration.ZERO));

            assertThatThrownBy(() -> budget.checkSet(Runtime.getRuntime().maxMemory() / 256, 1))
                    .hasMessageContainingAll("413", "the memory to search");
        }
    }

    private static VectorSearch.Summary load(VectorSearch index, int best) throws IOException {
        return index.replace(file -> {
            for (int i = 0; i < LARGEST_COUNT; i++) {
                file.add(axis(i == best ? 0 : 1));
            }
        });
    }

    private static float[] axis(int along) {
        float[] vector = new float[DIMENSION];
        vector[along] = 1;
        return vector;
    }

    private static VectorProperties properties(Duration patience) {
        return new VectorProperties(DataSize.ofGigabytes(4), patience, 1, 1);
    }
}
