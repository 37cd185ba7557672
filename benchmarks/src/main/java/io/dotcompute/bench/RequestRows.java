package io.dotcompute.bench;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.launch.TransferStatistics;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Whole saxpy requests, from host memory to host memory, with metrics on. */
final class RequestRows {
    private static final int THREADS = 16;
    private static final int SMALL = 1 << 10;
    private static final int MEDIUM = 1 << 20;
    private static final String UNPOOLED_JOCL = "JOCL, unpooled";

    private RequestRows() {}

    static List<Row> rows() {
        return List.of(
                new Row("requests.small", bench -> saxpy(bench, SMALL, 8)),
                new Row("requests.medium", bench -> saxpy(bench, bench.size(MEDIUM, MEDIUM, 1 << 12), 2.5)),
                new Row("requests.large", bench -> saxpy(bench, large(bench), 2.5)),
                new Row("requests.pinned", RequestRows::pinned),
                new Row("requests.threads", RequestRows::threads));
    }

    private static int large(Bench bench) {
        return bench.size(1 << 26, 1 << 24, 1 << 14);
    }

    private static Requests.Handler ours(Bench bench) {
        ComputeRuntime compute = Metered.of(bench).compute;
        return (x, y) -> Saxpy.launch(compute, Saxpy.A, x, y);
    }

    private static Outcome saxpy(Bench bench, int n, double target) {
        Contest contest = new Contest(bench, Figures.count(n));
        if (n <= MEDIUM) {
            contest.warmUpJit();
        }
        Requests requests = Requests.changing(n, 0);
        requests.enterSaxpy(contest, Contest.OURS, ours(bench), 0);
        if (bench.hasOpenCl()) {
            // Arrays of its own, or it could meet the same pair twice running and keep its buffers.
            bench.own(new AparapiRequests(bench.openCl(), n)).enter(contest, Contest.APARAPI, Requests.changing(n, 1));
            requests.enterSaxpy(
                    contest,
                    Contest.JOCL,
                    bench.own(new RawRequests(bench.openCl(), n)).pooled(),
                    0);
        }
        requests.enterSaxpy(contest, Contest.STREAM, (x, y) -> Saxpy.stream(Saxpy.A, x, y), 0);
        return contest.run().speedAtLeast(target, Contest.APARAPI);
    }

    private static Outcome pinned(Bench bench) {
        int n = large(bench);
        ComputeRuntime compute = Metered.of(bench).compute;
        float[] hostX = Loops.randomFloats(n, 1, 2, 1);
        float[] hostY = Loops.randomFloats(n, 1, 2, 2);
        float[] expected = Saxpy.expected(hostX, hostY);
        float[] actual = new float[n];
        FloatArray x = bench.own(compute.pinnedFloats(n));
        FloatArray y = bench.own(compute.pinnedFloats(n));
        x.edit(elements -> elements.put(0, hostX));
        Contest contest = new Contest(bench, Figures.count(n));
        contest.addRerun(Contest.OURS, () -> Saxpy.launch(compute, Saxpy.A, x, y, n), work -> {
            y.edit(elements -> elements.put(0, hostY));
            TransferStatistics moved = compute.transferStatistics();
            long uploaded = moved.uploadedBytes();
            long downloaded = moved.downloadedBytes();
            work.run();
            if (bench.hasOpenCl()) {
                WrongResult.unless(moved.uploadedBytes() - uploaded >= 8L * n, "an input stayed on the device");
                WrongResult.unless(moved.downloadedBytes() - downloaded >= 4L * n, "the result stayed on the device");
            }
            y.edit(elements -> elements.get(0, actual));
            WrongResult.unlessClose(expected, actual, 0);
        });
        String aparapi = "Aparapi, same arrays";
        if (bench.hasOpenCl()) {
            bench.own(new AparapiRequests(bench.openCl(), n)).enter(contest, aparapi, Requests.same(n));
            RawRequests raw = bench.own(new RawRequests(bench.openCl(), n));
            FloatBuffer rawY = raw.pinned(hostY);
            contest.addRerun("JOCL, pinned", raw.onPinned(raw.pinned(hostX), rawY), work -> {
                rawY.put(0, hostY);
                work.run();
                rawY.get(0, actual);
                WrongResult.unlessClose(expected, actual, 0);
            });
        }
        return contest.run().speedAtLeast(1.1, aparapi);
    }

    private static Outcome threads(Bench bench) {
        Contest contest = new Contest(bench, Figures.count(SMALL) + ", " + THREADS + " threads");
        contest.callFrom(THREADS);
        contest.warmUpJit();
        Requests.Handler ours = ours(bench);
        enterClients(contest, Contest.OURS, () -> ours);
        if (bench.hasOpenCl()) {
            enterClients(
                    contest,
                    UNPOOLED_JOCL,
                    () -> bench.own(new RawRequests(bench.openCl(), SMALL)).unpooled());
        }
        return contest.run().speedAtLeast(1.5, UNPOOLED_JOCL);
    }

    private record Client(Requests requests, Requests.Handler handler) {}

    /** Gives each calling thread arrays and a handler of its own. */
    private static void enterClients(Contest contest, String side, Supplier<Requests.Handler> handlers) {
        // One more for the thread that makes the first call.
        List<Client> clients = IntStream.rangeClosed(0, THREADS)
                .mapToObj(seed -> new Client(Requests.changing(SMALL, seed), handlers.get()))
                .toList();
        AtomicInteger taken = new AtomicInteger();
        ThreadLocal<Client> own = ThreadLocal.withInitial(() -> clients.get(taken.getAndIncrement()));
        contest.add(side, () -> own.get().requests().serve(own.get().handler()), () -> checkAtOnce(clients));
    }

    private static void checkAtOnce(List<Client> clients) {
        ExecutorService threads = Executors.newFixedThreadPool(clients.size());
        try {
            CompletableFuture.allOf(clients.stream()
                            .map(client -> CompletableFuture.runAsync(
                                    () -> {
                                        for (int i = 0; i < 16; i++) {
                                            client.requests().check(client.handler(), Saxpy::expected, 0);
                                        }
                                    },
                                    threads))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } finally {
            threads.shutdown();
        }
    }
}
