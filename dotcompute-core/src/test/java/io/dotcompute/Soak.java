package io.dotcompute;

import static io.dotcompute.launch.ExecutionConfiguration.create1D;

import io.dotcompute.device.DeviceSelector;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.memory.MemoryStatistics;
import io.dotcompute.queue.QueueProperties;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Mixed launches from 64 threads on 4 queues, in each queue mode, on the best OpenCL device. It fails on a wrong result,
 * or if resident memory or the thread count grows after warm-up. Its arguments are those of {@code bin/soak}.
 *
 * <p>Warm-up is the first four tenths. After it, resident memory may grow by 24 MiB and the thread count by 4. It needs
 * Linux.
 */
public final class Soak {
    private static final int THREADS = 64;
    private static final int QUEUES = 4;

    private static final int TABLE = 1024;

    private final ComputeRuntime compute;
    private final IntArray table;
    private final AtomicLong launches = new AtomicLong();

    private Soak(ComputeRuntime compute) {
        this.compute = compute;
        this.table = compute.upload(IntStream.range(0, TABLE).toArray());
        compute.compiler()
                .compileSource(
                        "kernel void copy(const global int* x, global int* y) { y[get_global_id(0)] = x[get_global_id(0)]; }");
        compute.addLaunchListener(name -> (device, failure) -> launches.incrementAndGet());
    }

    public static void main(String[] arguments) throws Exception {
        if (!String.join(" ", arguments).matches("([1-9][0-9_,]{0,14}( (in-order|out-of-order|merged))?)?")) {
            System.err.println("Usage: bin/soak [launches for each queue mode [in-order|out-of-order|merged]]");
            System.exit(2);
        }
        long count = arguments.length == 0 ? 1_000_000 : Long.parseLong(arguments[0].replaceAll("[_,]", ""));
        if (arguments.length == 2 && arguments[1].equals("merged")) {
            MergeSoak.run(count);
            return;
        }
        List<QueueProperties> modes = arguments.length < 2
                ? List.of(QueueProperties.inOrder(), QueueProperties.outOfOrder())
                : List.of(arguments[1].equals("in-order") ? QueueProperties.inOrder() : QueueProperties.outOfOrder());
        ExecutorService clients = Executors.newFixedThreadPool(THREADS);
        try {
            for (QueueProperties mode : modes) {
                try (ComputeRuntime compute = ComputeRuntime.builder()
                        .device(DeviceSelector.auto().fallback(DeviceSelector.Fallback.FAIL))
                        .maxQueues(QUEUES)
                        .queueProperties(mode)
                        .maxMemoryBytes(16 << 20)
                        .maxPinnedBytes(16 << 20)
                        .build()) {
                    System.out.println(compute.device() + ", " + mode);
                    new Soak(compute).run(clients, count);
                }
            }
        } finally {
            clients.shutdownNow();
        }
        System.out.println("Passed");
    }

    private void run(ExecutorService clients, long count) throws IOException, InterruptedException, ExecutionException {
        ResourceGrowth growth = new ResourceGrowth();
        for (int round = 1; round <= ResourceGrowth.ROUNDS; round++) {
            launchUntil(clients, count * round / ResourceGrowth.ROUNDS);
            growth.afterRound(round, launches.get());
        }
        table.close();
        // A cancelled launch may still be on the device.
        for (int i = 0; i < 500 && leases() > 0; i++) {
            Thread.sleep(10);
        }
        check(
                leases() == 0,
                "Leases are left: " + compute.streamPool().statistics() + ", "
                        + compute.memoryPool().statistics());
    }

    private long leases() {
        MemoryStatistics memory = compute.memoryPool().statistics();
        return compute.streamPool().statistics().activeQueues() + memory.liveBytes() + memory.pinnedLiveBytes();
    }

    private void launchUntil(ExecutorService clients, long goal) throws InterruptedException, ExecutionException {
        List<Callable<Boolean>> work = LongStream.range(goal, goal + THREADS)
                .<Callable<Boolean>>mapToObj(seed -> () -> {
                    SplittableRandom random = new SplittableRandom(seed);
                    while (launches.get() < goal) {
                        request(random);
                    }
                    return true;
                })
                .toList();
        for (Future<Boolean> client : clients.invokeAll(work)) {
            client.get();
        }
    }

    /** Every kind of request copies x to y in its own way. */
    private void request(SplittableRandom random) {
        int n = 256 * (random.nextInt(200) == 0 ? random.nextInt(1024, 1500) : random.nextInt(1, 9));
        int first = random.nextInt(1 << 20);
        int[] x = IntStream.range(first, first + n).toArray();
        int[] y = new int[n];
        IntArray identity = table;
        ItemKernel lookUp = i -> y[i] = identity.get(x[i] % TABLE) + x[i] / TABLE * TABLE;
        int kind = random.nextInt(9);
        switch (kind) {
            case 0 -> compute.execute("copy", create1D(n), x, y);
            case 1 -> compute.forEach(n, lookUp);
            case 2 -> compute.forEachAsync(n, lookUp).join();
            case 3 ->
                compute.inScope(scope -> {
                    IntArray zeros = scope.ints(n);
                    scope.forEach(n, i -> zeros.set(i, zeros.get(i) + x[i]));
                    scope.execute("copy", create1D(n), zeros, y);
                });
            case 4 -> {
                try (IntArray resident = compute.upload(x)) {
                    compute.executeAsync("copy", create1D(n), resident, y).join();
                }
            }
            case 5 -> {
                compute.forEachAsync(n, i -> y[i] = -1).cancel(true);
                compute.forEach(n, i -> y[i] = first + i);
            }
            case 6 -> deferring(n, lookUp, y);
            case 7 -> {
                check(faults(() -> deferring(n + 1, lookUp, y)), "A deferred index past the end threw nothing");
                check(Arrays.stream(y).allMatch(element -> element == 0), "A failed scope wrote its results");
                deferring(n, lookUp, y);
            }
            default -> {
                check(faults(() -> compute.forEach(n + 1, lookUp)), "An index past the end threw nothing");
                compute.forEach(n, lookUp);
            }
        }
        if (!Arrays.equals(x, y)) {
            throw new AssertionError(
                    "A request of kind " + kind + " gave a wrong element " + Arrays.mismatch(x, y) + " of " + n);
        }
    }

    /** Runs the kernel between launches that cancel out, with one wait for all. */
    private void deferring(int items, ItemKernel kernel, int[] y) {
        compute.with(LaunchOptions.defaults().withDeferredFaults(true)).inScope(scope -> {
            scope.forEach(y.length, i -> y[i] = -1);
            scope.forEach(items, kernel);
            for (int step = -1; step <= 1; step += 2) {
                int change = step;
                scope.forEach(y.length, i -> y[i] += change);
            }
        });
    }

    private static boolean faults(Runnable request) {
        try {
            request.run();
            return false;
        } catch (ArrayIndexOutOfBoundsException expected) {
            return true;
        }
    }

    private static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }
}
