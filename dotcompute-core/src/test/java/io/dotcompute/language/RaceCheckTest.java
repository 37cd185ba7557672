package io.dotcompute.language;

import static io.dotcompute.Runtimes.indices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.error.DataRaceException;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.Int4;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.SubGroup;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.KernelLauncher;
import io.dotcompute.launch.LaunchOptions;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
@ParameterizedClass
@EnumSource
record RaceCheckTest(Runtimes runtimes) {
    private static final LaunchOptions CHECKED = LaunchOptions.defaults().withRaceCheck(true);
    private static final int N = 128;
    private static final ExecutionConfiguration TWO_GROUPS =
            ExecutionConfiguration.create1D(N, 64).withCooperativeGroups(true);

    record Point(int x, double y) {}

    static final class Named {
        @Kernel
        static void raceCopy(int[] from, int[] to) {
            int i = WorkItem.globalId(0);
            to[i] = from[i];
        }

        /** Each item writes its element, waits in the given way, and reads that of the item at {@code i ^ flip}. */
        @Kernel
        static void raceExchange(int[] shared, int[] out, int wait, int flip) {
            int i = WorkItem.globalId(0);
            shared[i] = i;
            if (wait == 1) {
                out[i] = SubGroup.ballot(true);
            } else if (wait == 2) {
                SubGroup.barrier();
            } else if (wait == 3) {
                WorkItem.barrier();
            }
            out[i] = shared[i ^ flip];
        }

        @Kernel
        static void raceGrid(int[] shared, int[] out, boolean again) {
            int i = WorkItem.globalId(0);
            shared[i] = i + 1;
            WorkItem.gridBarrier();
            out[i] = shared[N - 1 - i];
            if (again) {
                shared[i] = 0;
            }
        }

        @Kernel
        static void raceTile(int[] out, boolean waits) {
            Point[] tile = LocalMemory.records(new Point(0, 0), 64);
            int lane = WorkItem.localId(0);
            tile[lane] = new Point(WorkItem.globalId(0), 0);
            WorkItem.barrier();
            int mirrored = tile[63 - lane].x();
            if (waits) {
                WorkItem.barrier();
            }
            tile[lane] = new Point(mirrored, 0);
            out[WorkItem.globalId(0)] = tile[lane].x();
        }

        /** Every lane reads an element that one of them writes after a shuffle. */
        @Kernel
        static void raceBroadcast(int[] shared, int[] out) {
            int i = WorkItem.globalId(0);
            out[i] = SubGroup.shuffle(shared[0], 0);
            if (i == 0) {
                shared[0] = 1;
            }
        }

        @Kernel
        static void raceScratch(int[] out) {
            int[] kept = new int[2048];
            WorkItem.gridBarrier();
            out[0] += kept[WorkItem.localId(0)];
        }

        @Kernel
        static void raceTiles2D(int[] shared, int[] targets) {
            int i = WorkItem.globalId(1) * 8 + WorkItem.globalId(0);
            WorkItem.barrier();
            shared[targets[i]] = i;
        }
    }

    private KernelLauncher checked() {
        return runtimes.shared().with(CHECKED);
    }

    private KernelLauncher named() {
        ComputeRuntime compute = runtimes.shared();
        compute.compiler().compileAll(Named.class);
        return compute.with(CHECKED);
    }

    private static void assertRace(Runnable launch, String... parts) {
        assertThatExceptionOfType(DataRaceException.class)
                .isThrownBy(launch::run)
                .withMessageContainingAll(parts);
    }

    /** Each item has an element of its own, but for one that takes another's. */
    private static int[] distinctBut(int length, int item, int element) {
        int[] targets = indices(length);
        targets[item] = element;
        return targets;
    }

    @Test
    void reportsTheElementBothItemsAndBothLinesAtAnySizeAndWritesNothing() {
        for (int n : new int[] {2, 1000, 1 << 22}) {
            int[] d = new int[n + 1];
            int[] from = new int[n];
            from[n - 1] = n - 1;
            int line = new Throwable().getStackTrace()[0].getLineNumber();
            Runnable launch = () -> checked().forEach(n, i -> {
                int parent = d[from[i]];
                d[i + 1] = parent + 1;
            });
            assertRace(
                    launch,
                    "item " + (n - 2) + " writes d[" + (n - 1) + "] at RaceCheckTest.java:" + (line + 3),
                    "item " + (n - 1) + " reads d[" + (n - 1) + "] at RaceCheckTest.java:" + (line + 2));
            assertThat(Arrays.stream(d).max()).hasValue(0);

            from[n - 1] = 0;
            launch.run();
            assertThat(Arrays.stream(d).sum()).isEqualTo(n);
        }
    }

    @Test
    void storesConflictUnlessAllHaveOneValue() {
        boolean[] flags = new boolean[2];
        float[] first = {0, 0};
        float[] last = {1, 1};
        float[] out = new float[1];
        int[] key = new int[2];
        Runnable launch = () -> checked().forEach(2, i -> {
            flags[key[i]] = true;
            if (first[i] != 0) {
                out[key[i]] = first[i];
            }
            out[key[i]] = last[i];
        });
        launch.run();
        assertThat(flags).containsExactly(true, false);
        assertThat(out).containsExactly(1);

        last[1] = 2;
        assertRace(launch, "item 0 writes out[0]", "item 1 writes out[0]");
        last[1] = 1;
        first[0] = 3;
        assertRace(launch, "item 0 writes out[0]", "item 1 writes out[0]");
    }

    @Test
    void updatesConflictWithPlainAccessesAndOtherOperations() {
        int[] key = new int[N];
        int[] action = new int[N];
        int[] counts = new int[1];
        int[] seen = new int[N];
        Runnable launch = () -> checked().forEach(N, i -> {
            switch (action[i]) {
                case 0 -> counts[key[i]]++;
                case 1 -> Atomics.add(counts, key[i], 1);
                case 2 -> Atomics.max(counts, key[i], 0);
                case 3 -> counts[key[i]] |= 1;
                case 4 -> seen[i] = counts[key[i]];
                default -> counts[key[i]] = 0;
            }
        });
        action[5] = 1;
        launch.run();
        assertThat(counts).containsExactly(N);

        String[] conflicts = {"updates counts[0] (max)", "updates counts[0] (or)", "reads counts[0]", "writes counts[0]"
        };
        for (int other = 0; other < conflicts.length; other++) {
            action[9] = 2 + other;
            assertRace(launch, "updates counts[0] (add)", "item 9 " + conflicts[other]);
        }
        Arrays.setAll(action, i -> 1 + i % 2);
        launch.run();
        assertThat(counts).containsExactly(N + N / 2);
        action[0] = 4;
        assertRace(launch, "item 0 reads counts[0]", "item 1 updates counts[0] (max)");
    }

    @Test
    void namesElementsOfNestedArraysAndRecordsAndItemsOfEveryDimension() {
        int[][][] cube = new int[2][3][4];
        int[] column = distinctBut(4, 3, 1);
        assertRace(
                () -> checked().forEach(4, 3, 2, (x, y, z) -> cube[z][y][y == 2 && z == 1 ? column[x] : x] = x),
                "item (1, 2, 1) writes cube[1][2][1]",
                "item (3, 2, 1) writes cube[1][2][1]");

        Point[] points = IntStream.range(0, N).mapToObj(i -> new Point(i, i)).toArray(Point[]::new);
        int[] from = distinctBut(N, 7, 90);
        assertRace(
                () -> checked().forEach(N, i -> points[i] = new Point(0, points[from[i]].y())),
                "item 7 reads points[90]",
                "item 90 writes points[90]");
        assertThat(points[1]).isEqualTo(new Point(1, 1));

        int[] targets = distinctBut(32, 29, 11);
        assertRace(
                () -> named().execute("raceTiles2D", ExecutionConfiguration.create2D(8, 4, 4, 2), new int[32], targets),
                "item (3, 1) writes shared[11]",
                "item (5, 3) writes shared[11]");
    }

    @Test
    void followsAliasesChosenArraysAndVectors() {
        int[] a = new int[4 * N];
        int[] alias = a;
        int[] other = new int[4 * N];
        int[] from = distinctBut(N, 20, 3);
        assertRace(
                () -> checked()
                        .forEach(
                                N,
                                i -> a[4 * i + 2] = Int4.load(i < 10 ? other : alias, 4 * from[i])
                                        .z()),
                "item 3 writes a[14]",
                "item 20 reads alias[14]",
                "the same element");
    }

    @Test
    void readsDeviceArraysAndComparesTheirSlices() {
        ExecutionConfiguration half = ExecutionConfiguration.create1D(N / 2);
        try (IntArray values = runtimes.shared().upload(indices(N));
                IntArray targets = runtimes.shared().upload(distinctBut(N, 100, 70))) {
            IntArray upper = targets.slice(N / 2, N);
            assertRace(
                    () -> checked().forEach(N / 2, i -> values.set(upper.get(i), i)),
                    "item 6 writes values[70]",
                    "item 36 writes values[70]");
            assertRace(
                    () -> named().execute("raceCopy", half, values.slice(1, 65), values.slice(64, N)),
                    "item 0 writes to[0]",
                    "item 63 reads from[63]");
            assertThat(values.download()).isEqualTo(indices(N));

            named().execute("raceCopy", half, values.slice(0, 64), values.slice(64, N));
            assertThat(values.download()).endsWith(indices(64));
        }
    }

    @Test
    void seesWhatEarlierLaunchesOfAScopeWrote() {
        int[][] targets = new int[1][N];
        int[] out = new int[N];
        for (int modulus : new int[] {N, 100}) {
            Runnable scope = () -> checked().inScope(launches -> {
                launches.forEach(N, i -> targets[0][i] = i % modulus);
                launches.forEach(N, i -> out[targets[0][i]] += out[targets[0][i]] + i);
            });
            if (modulus == N) {
                scope.run();
            } else {
                assertRace(scope, "item 0 updates out[0]", "item 100 reads out[0]");
            }
            assertThat(out).isEqualTo(indices(N));
            assertThat(targets[0]).isEqualTo(indices(N));
        }
    }

    @Test
    void eachBarrierOrdersOnlyTheItemsThatItJoins() {
        KernelLauncher compute = named();
        // By kind of wait: none, a vote, a sub-group's barrier and a group's.
        int[] reach = {1, 1, 32, 64};
        for (int wait = 0; wait < reach.length; wait++) {
            for (int flip : new int[] {0, 1, 32, 64}) {
                int[] out = new int[N];
                Object[] arguments = {new int[N], out, wait, flip};
                if (flip < reach[wait]) {
                    compute.execute("raceExchange", TWO_GROUPS, arguments);
                    assertThat(out[0]).isEqualTo(flip);
                } else {
                    assertRace(
                            () -> compute.execute("raceExchange", TWO_GROUPS, arguments),
                            "writes shared[",
                            "reads shared[");
                }
            }
        }
        assertRace(
                () -> compute.execute(
                        "raceBroadcast", ExecutionConfiguration.create1D(32, 32), new int[1], new int[32]),
                "reads shared[0]",
                "item 0 writes shared[0]");
    }

    @Test
    void localMemoryBelongsToOneGroup() {
        int[] out = new int[N];
        named().execute("raceTile", TWO_GROUPS, out, true);
        assertThat(out).startsWith(63, 62).endsWith(65, 64);
        assertRace(
                () -> named().execute("raceTile", TWO_GROUPS, out, false),
                "item 31 writes tile[31]",
                "item 32 reads tile[31]");
    }

    @Test
    void aGridBarrierOrdersAllGroups() {
        int[] out = new int[N];
        named().execute("raceGrid", TWO_GROUPS, new int[N], out, false);
        assertThat(out).startsWith(N, N - 1);
        assertRace(
                () -> named().execute("raceGrid", TWO_GROUPS, new int[N], out, true),
                "item 63 writes shared[63]",
                "item 64 reads shared[63]");
    }

    @Test
    void aRuntimeChecksEveryLaunchAndAFutureGetsTheReport() {
        int[] out = new int[N];
        int[] targets = distinctBut(N, 9, 2);
        try (ComputeRuntime compute = runtimes.builder().raceCheck(true).build()) {
            assertThat(compute.forEachAsync(N, i -> out[targets[i]] = i))
                    .failsWithin(Duration.ofMinutes(1))
                    .withThrowableThat()
                    .havingCause()
                    .isInstanceOf(DataRaceException.class)
                    .withMessageContaining("item 9 writes out[2]");
        }
    }

    @Test
    void aFaultIsTheUsualException() {
        int[] out = new int[N];
        int[] targets = distinctBut(N, 9, -4);
        assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                .isThrownBy(() -> checked().forEach(N, i -> out[targets[i]] = i))
                .withMessageContainingAll("Index -4 out of bounds for length 128 at RaceCheckTest.java:", "item 9");
    }

    @Test
    void anEndlessCheckStopsAtItsDeadline() {
        int[] step = {1};
        long[] out = new long[1];
        for (Duration deadline : new Duration[] {Duration.ofMinutes(1), Duration.ofMillis(200)}) {
            Runnable launch =
                    () -> runtimes.shared().with(CHECKED.withDeadline(deadline)).forEach(1, i -> {
                        long sum = 0;
                        for (int k = 0, by = step[0]; k < 4; k += by) {
                            sum += k;
                        }
                        out[i] = sum;
                    });
            if (step[0] == 1) {
                launch.run();
                step[0] = 0;
            } else {
                assertThatExceptionOfType(ComputeTimeoutException.class).isThrownBy(launch::run);
            }
            assertThat(out).containsExactly(6);
        }
    }

    @Test
    void aCheckOverTheLimitIsRefused() {
        int[] out = new int[1];
        assertThatExceptionOfType(RequestTooLargeException.class)
                .isThrownBy(() -> checked().forEach(1 << 16, 1 << 16, (x, y) -> out[0] |= x))
                .withMessageContaining("more than 2147483647 items");
        // Each item would keep 8 KB across the barrier.
        assertThatExceptionOfType(RequestTooLargeException.class)
                .isThrownBy(() -> named().execute(
                                "raceScratch",
                                ExecutionConfiguration.create1D(1 << 22, 64).withCooperativeGroups(true),
                                out))
                .withMessageContainingAll("raceScratch", "half of the heap");
    }
}
