package io.dotcompute.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.HdrHistogram.Histogram;

/** Callers that each make one request after another for a while, on threads of their own. */
final class Load {
    private static final int DIGITS = 2;

    private final List<Double> rates = new ArrayList<>();
    private final Histogram latencies = new Histogram(DIGITS);
    private final List<Runnable> callers;
    private final int requestsPerCall;

    Load(List<Runnable> callers, int requestsPerCall) {
        this.callers = callers;
        this.requestsPerCall = requestsPerCall;
    }

    /** The time starts when every caller has finished a call. The rate counts those that end within it, and the latency all. */
    void run(int millis, boolean counts) {
        CountDownLatch warm = new CountDownLatch(callers.size());
        CountDownLatch go = new CountDownLatch(1);
        AtomicInteger phase = new AtomicInteger();
        ExecutorService threads = Executors.newFixedThreadPool(callers.size());
        try {
            LongAdder ended = new LongAdder();
            List<Future<Histogram>> results = callers.stream()
                    .map(caller -> threads.submit(() -> call(caller, go, warm, phase, ended)))
                    .toList();
            go.countDown();
            warm.await();
            long start = System.nanoTime();
            phase.set(1);
            Thread.sleep(millis);
            phase.set(2);
            long nanos = System.nanoTime() - start;
            for (Future<Histogram> result : results) {
                Histogram own = result.get();
                if (counts) {
                    latencies.add(own);
                }
            }
            if (counts) {
                rates.add(1e9 * ended.sum() * requestsPerCall / nanos);
            }
        } catch (InterruptedException | ExecutionException e) {
            throw new IllegalStateException("A timed call failed", e);
        } finally {
            phase.set(2);
            threads.shutdown();
        }
    }

    private static Histogram call(
            Runnable caller, CountDownLatch go, CountDownLatch warm, AtomicInteger phase, LongAdder ended)
            throws InterruptedException {
        Histogram own = new Histogram(DIGITS);
        go.await();
        try {
            caller.run();
        } finally {
            warm.countDown();
        }
        // Until all have started, the early ones must not keep the cores from the late ones.
        warm.await();
        long calls = 0;
        while (phase.get() < 2) {
            long start = System.nanoTime();
            caller.run();
            own.recordValue(System.nanoTime() - start);
            calls += phase.get() == 1 ? 1 : 0;
        }
        ended.add(calls);
        return own;
    }

    /** The median of the runs' requests a second, or NaN if there were none. */
    double rate() {
        return rates.isEmpty() ? Double.NaN : rates.stream().sorted().toList().get(rates.size() / 2);
    }

    /** The rate, and in brackets the median and 99th percentile of the latency. */
    String describe() {
        return rates.isEmpty()
                ? ""
                : Figures.number(rate()) + "/s (" + Figures.time(latencies.getValueAtPercentile(50) / 1e9) + ", "
                        + Figures.time(latencies.getValueAtPercentile(99) / 1e9) + ")";
    }
}
