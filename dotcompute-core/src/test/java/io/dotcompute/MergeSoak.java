package io.dotcompute;

import static io.dotcompute.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dotcompute.batch.BatchStatistics;
import io.dotcompute.device.Context;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.error.DeviceLostException;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.launch.KernelLauncher;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.launch.Resident;
import io.dotcompute.memory.MemoryStatistics;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.rig.Rig;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * Requests of mixed sizes from many threads, with faults, deadlines, cancellations and device losses among them. Each
 * must get its own answer or its own exception, and nothing may be written after an exception.
 */
final class MergeSoak implements AutoCloseable {
    private static final int TABLE = 1024;
    private static final int UNWRITTEN = -1;

    private final Rig rig = new Rig();
    private final int threads;
    private final ExecutorService clients;
    private final ComputeRuntime compute;
    private final Resident<IntArray> table;
    private final AtomicLong requests = new AtomicLong();
    private final Map<String, LongAdder> outcomes = new ConcurrentHashMap<>();
    private volatile boolean losing;

    MergeSoak(int threads, QueueProperties mode) {
        this.threads = threads;
        this.clients = Executors.newFixedThreadPool(threads);
        this.compute = rig.own(ComputeRuntime.builder()
                .context(rig.context)
                .maxQueues(4)
                .queueProperties(mode)
                .maxMemoryBytes(32 << 20)
                .maxPinnedBytes(16 << 20)
                .build());
        this.table = rig.own(compute.resident(
                () -> compute.upload(IntStream.range(0, TABLE).map(i -> 3 * i).toArray())));
    }

    static void run(long count) throws Exception {
        try (MergeSoak soak = new MergeSoak(256, QueueProperties.inOrder())) {
            System.out.println(soak.compute.device() + ", merged");
            ResourceGrowth growth = new ResourceGrowth();
            for (int round = 1; round <= ResourceGrowth.ROUNDS; round++) {
                soak.round(round, count / ResourceGrowth.ROUNDS, round == 2 || round == 7);
                growth.afterRound(round, soak.requests.get());
            }
            System.out.println(soak.outcomes() + ", " + soak.statistics());
        }
        System.out.println("Passed");
    }

    Map<String, LongAdder> outcomes() {
        return new TreeMap<>(outcomes);
    }

    BatchStatistics statistics() {
        return compute.batchStatistics().get(0);
    }

    /** The seed decides each thread's requests, though not how they meet. */
    void round(long seed, long count, boolean losesDevice) throws Exception {
        long start = requests.get();
        losing = losesDevice;
        List<Future<?>> running = IntStream.range(0, threads)
                .<Future<?>>mapToObj(id -> clients.submit(() -> {
                    SplittableRandom random = new SplittableRandom(seed * threads + id);
                    while (requests.get() < start + count) {
                        outcomes.computeIfAbsent(request(random), outcome -> new LongAdder())
                                .increment();
                    }
                }))
                .toList();
        if (losesDevice) {
            while (requests.get() < start + count / 2 && running.stream().noneMatch(Future::isDone)) {
                Thread.sleep(1);
            }
            long losses = rig.context.losses();
            rig.driver.loseDevice();
            eventually(() -> assertThat(rig.context.losses()).isGreaterThan(losses));
            rig.driver.heal();
        }
        for (Future<?> client : running) {
            client.get();
        }
        eventually(() -> assertThat(rig.context.state()).isEqualTo(Context.State.READY));
    }

    private String request(SplittableRandom random) {
        int n = 1 + random.nextInt(1 << random.nextInt(random.nextInt(20) == 0 ? 15 : 10));
        int add = random.nextInt(1 << 20);
        int[] keys = random.ints(n, 0, TABLE).toArray();
        int[] out = new int[n];
        Arrays.fill(out, UNWRITTEN);
        int bad = random.nextInt(10) == 0 ? random.nextInt(n) : -1;
        if (bad >= 0) {
            keys[bad] = TABLE + add;
        }
        int kind = random.nextInt(20);
        Throwable thrown = catchThrowable(() -> {
            try (Resident.Lease<IntArray> lease = table.lease()) {
                IntArray values = lease.get();
                launch(kind, n, i -> out[i] = values.get(keys[i]) + add, random.nextInt(1, 3000));
            }
        });
        Throwable failure = thrown instanceof CompletionException ? thrown.getCause() : thrown;
        int[] seen = out.clone();
        String outcome = failure == null ? "right" : failure.getClass().getSimpleName();
        if (failure instanceof DeviceLostException && losing) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        } else {
            requests.incrementAndGet();
            if (failure instanceof ArrayIndexOutOfBoundsException) {
                assertThat(failure).hasMessageContainingAll("Index " + (TABLE + add) + " ", "item " + bad + " of");
            } else if (!(failure == null && bad < 0)
                    && !(failure instanceof ComputeTimeoutException && kind < 2)
                    && !(failure instanceof CancellationException && kind == 2)) {
                throw new AssertionError(
                        "A request of kind " + kind + " with the bad item " + bad + " ended as " + outcome, failure);
            }
        }
        if (failure != null) {
            // Gives a late write the time to happen.
            LockSupport.parkNanos(TimeUnit.MICROSECONDS.toNanos(500));
        }
        for (int i = 0; i < n; i++) {
            boolean right = bad < 0 && out[i] == 3 * keys[i] + add;
            if (out[i] != seen[i] || !(right || (failure != null && out[i] == UNWRITTEN))) {
                throw new AssertionError(
                        "Element " + i + " of " + n + " is " + out[i] + " after the outcome " + outcome);
            }
        }
        return outcome;
    }

    private void launch(int kind, int items, ItemKernel kernel, int micros) {
        KernelLauncher launcher = kind < 2
                ? compute.with(LaunchOptions.defaults().withDeadline(Duration.ofNanos(1000L * micros)))
                : compute;
        if (kind == 0 || kind > 6) {
            launcher.forEach(items, kernel);
            return;
        }
        CompletableFuture<Void> future = launcher.forEachAsync(items, kernel);
        if (kind == 2) {
            LockSupport.parkNanos(1000L * micros);
            future.cancel(true);
        }
        future.join();
    }

    @Override
    public void close() throws Exception {
        clients.shutdownNow();
        table.close();
        eventually(() -> {
            MemoryStatistics memory = compute.memoryPool().statistics();
            assertThat(compute.streamPool().statistics().activeQueues() + memory.liveBytes() + memory.pinnedLiveBytes())
                    .as("leases left")
                    .isZero();
        });
        rig.close();
    }
}
