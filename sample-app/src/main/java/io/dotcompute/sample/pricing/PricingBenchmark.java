package io.dotcompute.sample.pricing;

import io.dotcompute.ComputeRuntime;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.springframework.stereotype.Component;

/** Runs the load test in each mode, for each number of callers. */
@Component
public final class PricingBenchmark {
    private final PricingLoad load;
    private final String device;
    private final List<Integer> callerCounts;
    private final Duration time;

    PricingBenchmark(PricingLoad load, ComputeRuntime compute, PricingProperties properties) {
        this.load = load;
        this.device = compute.device().name();
        this.callerCounts = properties.benchmarkCallers();
        this.time = properties.benchmarkTime();
    }

    /**
     * Returns the report.
     *
     * @throws IllegalStateException if an answer is not plain Java's
     */
    public String run() throws InterruptedException {
        StringBuilder report = new StringBuilder(String.format(
                Locale.ROOT,
                """
                Device:   %s, beside %d cores
                Request:  %d options in %d scenarios. Every answer is checked against plain Java's
                Callers  Mode    Requests/s  Median ms     p99 ms  Requests/launch
                """,
                device,
                Runtime.getRuntime().availableProcessors(),
                Workload.OPTIONS,
                MarketData.SCENARIOS));
        for (int callers : callerCounts) {
            for (PricingLoad.Mode mode : PricingLoad.Mode.values()) {
                // A whole run comes first, since the build for merging may outlast a run's own warm-up.
                load.run(mode, callers, time);
                PricingLoad.Result result = load.run(mode, callers, time);
                report.append(String.format(
                        Locale.ROOT,
                        "%7d  %-6s  %10.0f  %9.3f  %9.3f  %15.1f%n",
                        callers,
                        mode.name().toLowerCase(Locale.ROOT),
                        result.requestsPerSecond(),
                        result.medianMillis(),
                        result.p99Millis(),
                        result.requestsPerLaunch()));
            }
        }
        return report.toString();
    }
}
