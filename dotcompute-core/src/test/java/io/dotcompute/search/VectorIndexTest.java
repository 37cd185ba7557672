package io.dotcompute.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.device.Context;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.error.ComputeException;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.rig.Rig;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class VectorIndexTest {
    /** Small enough that a few thousand vectors take several segments. */
    private static final int BUDGET = 4 << 20;

    private static ComputeRuntime small(Runtimes kind) {
        return kind.builder().maxMemoryBytes(BUDGET).build();
    }

    private static VectorIndex<Item> items(ComputeRuntime compute, Precision precision) {
        return VectorIndex.create(compute, "items", precision, Item::vector);
    }

    static void assertNearest(
            List<Match<Item>> matches, Collection<Item> allowed, float[] query, int k, Precision precision) {
        double tolerance = precision == Precision.HALF ? 1e-3 : 1e-5;
        List<Double> best = allowed.stream()
                .map(item -> item.cosine(query))
                .sorted(Comparator.reverseOrder())
                .limit(k)
                .toList();
        assertThat(matches).hasSameSizeAs(best).extracting(Match::entry).doesNotHaveDuplicates();
        for (int rank = 0; rank < best.size(); rank++) {
            Match<Item> match = matches.get(rank);
            assertThat(allowed.contains(match.entry()))
                    .as("%s is allowed", match)
                    .isTrue();
            assertThat((double) match.score())
                    .isCloseTo(best.get(rank), within(tolerance))
                    .isCloseTo(match.entry().cosine(query), within(tolerance));
        }
    }

    @ParameterizedTest
    @CsvSource({"JVM, FLOAT, 131", "JVM, HALF, 200", "OPENCL, FLOAT, 128", "OPENCL, HALF, 257"})
    void randomUpdatesAndSearchesAgreeWithALoop(Runtimes kind, Precision precision, int dimensions) {
        Random random = new Random(dimensions);
        Set<Item> held = new LinkedHashSet<>();
        try (ComputeRuntime compute = small(kind)) {
            try (VectorIndex<Item> index = items(compute, precision)) {
                for (int step = 0; step < 40; step++) {
                    double share = new double[] {0, 0, 0.01, 0.1, 0.6}[random.nextInt(5)];
                    List<Item> removed = held.stream()
                            .filter(item -> random.nextDouble() < share)
                            .toList();
                    int first = random.nextInt(3000);
                    List<Item> added = Item.range(first, first + new int[] {0, 1, 30, 1300}[step % 4], dimensions);
                    index.update(removed, added);
                    removed.forEach(held::remove);
                    held.addAll(added);

                    float[] query = new Item(-1 - step, dimensions).vector();
                    int k = new int[] {1, 10, 10, 70, Integer.MAX_VALUE}[random.nextInt(5)];
                    Predicate<Item> filter = new Item.MultipleOf(2 + random.nextInt(2) * 500);
                    assertNearest(index.search(query, k, null), held, query, k, precision);
                    assertNearest(
                            index.search(query, k, filter),
                            held.stream().filter(filter).toList(),
                            query,
                            k,
                            precision);
                    assertThat(index.statistics().vectors()).isEqualTo(held.size());
                }
            }
            Rig.eventually(() ->
                    assertThat(compute.memoryPool().statistics().liveBytes()).isZero());
        }
    }

    @ParameterizedTest
    @EnumSource
    void memoryFollowsTheVectorsAsTheyComeAndGo(Precision precision) {
        int dimensions = 256;
        List<Item> all = Item.range(0, 12_000, dimensions);
        try (ComputeRuntime compute =
                        Runtimes.JVM.builder().maxMemoryBytes(32 << 20).build();
                VectorIndex<Item> index = items(compute, precision)) {
            Runnable check = () -> assertThat(compute.memoryPool().statistics().liveBytes())
                    .isLessThanOrEqualTo(
                            (long) (1.3 * index.statistics().vectors() * dimensions * precision.bytes) + (256 << 10));
            for (int at = 0; at < all.size(); at += 200) {
                index.update(List.of(), all.subList(at, at + 200));
                check.run();
            }
            for (int residue = 0; residue < 40; residue++) {
                int gone = residue;
                index.update(all.stream().filter(i -> i.number() % 40 == gone).toList(), List.of());
                check.run();
            }
            assertThat(compute.memoryPool().statistics().liveBytes()).isZero();
        }
    }

    @Test
    void addingOneVectorUploadsOneEvenWhenTheArrayGrows() {
        try (ComputeRuntime compute = Runtimes.OPENCL.builder().build();
                VectorIndex<Item> index = items(compute, Precision.FLOAT)) {
            index.update(List.of(), Item.range(0, 5000, 64));
            long deviceBytes = index.statistics().deviceBytes();
            long uploaded = compute.transferStatistics().uploadedBytes();

            index.update(List.of(), Item.range(5000, 5001, 64));

            assertThat(index.statistics().deviceBytes()).isGreaterThan(deviceBytes);
            assertThat(compute.transferStatistics().uploadedBytes() - uploaded).isEqualTo(64 * Float.BYTES);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFullIndexRefusesMoreButCanBeSearchedAndMakesRoomFromDeletes(Runtimes kind) {
        List<Item> held = new ArrayList<>();
        try (ComputeRuntime compute = small(kind);
                VectorIndex<Item> index = items(compute, Precision.FLOAT)) {
            assertThatExceptionOfType(RequestTooLargeException.class)
                    .isThrownBy(() -> {
                        while (true) {
                            List<Item> more = Item.range(held.size(), held.size() + 50, 128);
                            index.update(List.of(), more);
                            held.addAll(more);
                        }
                    })
                    .withMessageContainingAll("device is full", "items", BUDGET + " bytes");
            assertThat(held.size() * 128 * Float.BYTES).isGreaterThan(BUDGET * 2 / 3);

            List<Item> some = held.stream().filter(new Item.MultipleOf(20)).toList();
            index.update(some, List.of());
            index.update(List.of(), some);

            float[] query = held.get(40).vector();
            assertNearest(index.search(query, 10, null), held, query, 10, Precision.FLOAT);
        }
    }

    @Test
    void aBadVectorOrAFailedCommitChangesNothing() {
        Map<String, float[]> vectors = new HashMap<>(Map.of(
                "east", new float[] {3e38f, 0},
                "north", new float[] {0, Float.MIN_VALUE},
                "west", new float[] {-1, 0},
                "long", new float[] {1, 2, 3},
                "nan", new float[] {1, Float.NaN},
                "infinite", new float[] {Float.NEGATIVE_INFINITY, 1},
                "zero", new float[] {0, -0f},
                "empty", new float[0]));
        Map<String, String> causes = Map.of(
                "long", "has 3 dimensions, but the index's vectors have 2",
                "nan", "has NaN at position 1",
                "infinite", "has -Infinity at position 0",
                "zero", "is all zeros",
                "empty", "has 0 dimensions");
        try (ComputeRuntime compute = small(Runtimes.JVM);
                VectorIndex<String> index = VectorIndex.create(compute, "compass", Precision.FLOAT, vectors::get)) {
            index.update(List.of(), List.of("north", "east"));
            long bytes = compute.memoryPool().statistics().liveBytes();

            causes.forEach((name, cause) -> {
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> index.update(List.of("east"), List.of("west", name)))
                        .withMessageStartingWith("The vector of " + name + " " + cause);
                assertThatIllegalArgumentException()
                        .isThrownBy(() -> index.search(vectors.get(name), 1, null))
                        .withMessageStartingWith("The query " + cause);
            });
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> index.update(List.of(), List.of("west", "west")))
                    .withMessageContaining("adds west twice");
            assertThatIllegalStateException()
                    .isThrownBy(() -> index.update(
                            List.of("east"), List.of("west"), () -> index.update(List.of("north"), List.of())))
                    .withMessageContaining("within its own update");

            assertThat(index.search(new float[] {2, 0}, 5, null)).hasToString("[east (1.0), north (0.0)]");
            assertThat(compute.memoryPool().statistics().liveBytes()).isEqualTo(bytes);
        }
    }

    @ParameterizedTest
    @EnumSource
    void spareRowsAreNeverFound(Runtimes kind) {
        float[] west = {-1, 0};
        try (VectorIndex<Integer> index =
                VectorIndex.create(kind.shared(), "spare", Precision.FLOAT, n -> n < 0 ? west : new float[] {1, n})) {
            index.update(List.of(), IntStream.rangeClosed(1, 1025).boxed().toList());
            // Every entry scores less than a row of zeros.
            assertThat(index.search(new float[] {0, -1}, 2, null))
                    .extracting(Match::entry)
                    .containsExactly(1, 2);

            assertThatIllegalStateException()
                    .isThrownBy(() -> index.update(List.of(), List.of(-1), () -> {
                        throw new IllegalStateException("not committed");
                    }));

            assertThat(index.search(west, 1, null)).extracting(Match::entry).containsExactly(1025);
            assertThat(index.search(west, 1, n -> n != 1025))
                    .extracting(Match::entry)
                    .containsExactly(1024);
        }
    }

    @Test
    void anEmptiedIndexTakesOtherDimensions() {
        try (VectorIndex<Item> index = items(Runtimes.JVM.shared(), Precision.FLOAT)) {
            index.update(Item.range(0, 3, 4), Item.range(0, 3, 4));
            index.update(Item.range(0, 3, 4), List.of());
            assertThat(index.search(new float[] {1}, 5, null)).isEmpty();

            index.update(List.of(), Item.range(0, 2, 9));

            assertThat(index.statistics().dimensions()).isEqualTo(9);
            assertThat(index.search(new Item(1, 9).vector(), 0, null)).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void tiesGoToTheFirstAddedAcrossSegmentsAndCompactions(Runtimes kind) {
        float[] same = new Item(1, 128).vector();
        List<Item> all = Item.range(0, 3000, 128);
        try (ComputeRuntime compute = small(kind);
                VectorIndex<Item> index = VectorIndex.create(compute, "ties", Precision.FLOAT, item -> same)) {
            index.update(List.of(), all);
            Predicate<Item> kept = new Item.MultipleOf(3);
            index.update(all.stream().filter(kept.negate()).toList(), List.of());

            assertThat(index.search(same, 900, null))
                    .extracting(Match::entry)
                    .isEqualTo(all.stream().filter(kept).limit(900).toList());
        }
    }

    @Test
    void aRepeatedFilterSeesOnlyNewEntriesAndNoDeletedOne() {
        AtomicInteger tests = new AtomicInteger();
        Predicate<Item> filter = item -> tests.incrementAndGet() > 0 && item.number() % 7 == 0;
        float[] query = new Item(-1, 2).vector();
        try (VectorIndex<Item> index = items(Runtimes.JVM.shared(), Precision.FLOAT)) {
            index.update(List.of(), Item.range(0, 70_000, 2));
            index.update(Item.range(0, 7, 2), List.of());
            assertThat(index.search(query, 20_000, filter)).hasSize(9999);
            assertThat(tests.getAndSet(0)).isEqualTo(69_993);

            index.update(Item.range(7, 21, 2), Item.range(70_000, 70_003, 2));

            assertThat(index.search(query, 20_000, filter)).hasSize(9998);
            assertThat(tests).hasValue(3);
        }
    }

    @ParameterizedTest
    @EnumSource
    void afterADeviceLossTheNextUseLoadsTheLiveVectorsAgain(Runtimes kind) {
        List<Item> all = Item.range(0, 5000, 128);
        AtomicInteger reads = new AtomicInteger();
        float[] query = all.get(5).vector();
        try (ComputeRuntime compute = ComputeRuntime.builder()
                        .device(kind.device())
                        .maxMemoryBytes(BUDGET)
                        .build();
                VectorIndex<Item> index = VectorIndex.create(compute, "items", Precision.FLOAT, item -> {
                    reads.incrementAndGet();
                    return item.vector();
                })) {
            index.update(List.of(), all);
            index.update(all.subList(0, 10), List.of());
            reads.set(0);

            lose(compute.context());
            assertNearest(index.search(query, 10, null), all.subList(10, 5000), query, 10, Precision.FLOAT);
            assertThat(reads).hasValue(4990);

            lose(compute.context());
            index.update(List.of(), all.subList(0, 10));
            assertNearest(index.search(query, 10, null), all, query, 10, Precision.FLOAT);
        }
    }

    private static void lose(Context context) {
        DeviceContext.of(context).session().lose(new ComputeException("unplugged"));
        Rig.eventually(() -> assertThat(context.state()).isEqualTo(Context.State.READY));
    }

    @Test
    void aClosedIndexRefusesUse() {
        VectorIndex<Item> index = items(Runtimes.JVM.shared(), Precision.FLOAT);
        index.close();
        index.close();

        assertThatIllegalStateException()
                .isThrownBy(() -> index.search(new float[] {1}, 1, null))
                .withMessage("The index items is closed");
        assertThatIllegalStateException().isThrownBy(() -> index.update(List.of(), Item.range(0, 1, 1)));
    }
}
