package io.dotcompute.sample.pricing;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.batch.BatchStatistics;
import io.dotcompute.kernel.Snapshot;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.launch.Resident;
import io.dotcompute.sample.web.Allowance;
import io.dotcompute.sample.web.Refusal;
import io.dotcompute.sample.web.Turns;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.ToLongFunction;
import org.HdrHistogram.Histogram;
import org.springframework.stereotype.Component;

/** Loads the pricing service from many threads of this process, so that no network is measured. */
@Component
class PricingLoad {
    private static final int MOST_CALLERS = 1024;
    private static final String MERGED_KERNEL = "Pricer.values";

    private final ComputeRuntime compute;
    private final Pricer merged;
    private final Pricer unmerged;
    private final Turns turns;

    PricingLoad(ComputeRuntime compute, Pricer pricer, Resident<Snapshot<List<Market>>> scenarios, Turns turns) {
        this.turns = turns;
        this.compute = compute;
        this.merged = pricer;
        this.unmerged = new Pricer(
                compute.with(LaunchOptions.defaults().withMerging(false).withName("Pricer.unmerged")), scenarios);
    }

    enum Mode {
        JAVA,
        DEVICE,
        MERGED
    }

    /** @param requestsPerLaunch how many requests shared a launch on average; 0 for plain Java */
    record Result(
            long requests, double requestsPerSecond, double medianMillis, double p99Millis, double requestsPerLaunch) {}

    Result run(Mode mode, int callers, Duration time) throws InterruptedException {
        if (callers < 1 || callers > MOST_CALLERS) {
            throw Refusal.badRequest("callers must be from 1 to " + MOST_CALLERS + ", but was " + callers + ".");
        }
        try (Allowance.Share turn = turns.alone();
                Callers threads = new Callers(callers)) {
            return measure(mode, threads, time);
        }
    }

    private Result measure(Mode mode, Callers callers, Duration time) throws InterruptedException {
        Workload workload = new Workload();
        Function<List<Option>, double[]> pricer = switch (mode) {
            case JAVA -> workload::inPlainJava;
            case DEVICE -> unmerged::values;
            case MERGED -> merged::values;
        };
        IntConsumer request = number -> workload.request(number, pricer);
        // The first call builds the kernel. The first crowd starts the build for merging, and warms the JVM up.
        request.accept(0);
        callers.run(time.dividedBy(3), request);

        long launchesBefore = total(BatchStatistics::batches);
        long requestsBefore = total(BatchStatistics::requests);
        Callers.Timings timings = callers.run(time, request);
        long launches = total(BatchStatistics::batches) - launchesBefore;
        double perLaunch = mode == Mode.MERGED && launches > 0
                ? (double) (total(BatchStatistics::requests) - requestsBefore) / launches
                : 1;
        Histogram latencies = timings.latencies();
        return new Result(
                latencies.getTotalCount(),
                latencies.getTotalCount() * 1e9 / timings.nanos(),
                latencies.getValueAtPercentile(50) / 1e6,
                latencies.getValueAtPercentile(99) / 1e6,
                mode == Mode.JAVA ? 0 : perLaunch);
    }

    private long total(ToLongFunction<BatchStatistics> count) {
        return compute.batchStatistics().stream()
                .filter(batches -> batches.name().equals(MERGED_KERNEL))
                .mapToLong(count)
                .sum();
    }
}
