package io.dotcompute.spring.actuate;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.launch.KernelStatistics;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.springframework.boot.actuate.endpoint.OperationResponseBody;

/** One kernel in the endpoint's list. */
record KernelDescriptor(
        String name, long launches, long failures, long jvmLaunches, double buildMillis, Map<Long, String> placements) {
    static KernelDescriptor of(Detail kernel) {
        return new KernelDescriptor(
                kernel.name,
                kernel.launches,
                kernel.failures,
                kernel.jvmLaunches,
                kernel.buildMillis,
                kernel.placements);
    }

    /** The same with its texts, which are too long for the list. */
    record Detail(
            String name,
            long launches,
            long failures,
            long jvmLaunches,
            double buildMillis,
            Map<Long, String> placements,
            String source,
            String buildLog)
            implements OperationResponseBody {
        static List<Detail> allOf(ComputeRuntime runtime) {
            return runtime.kernelStatistics().stream()
                    .map(Detail::of)
                    .sorted(Comparator.comparing(Detail::name))
                    .toList();
        }

        private static Detail of(KernelStatistics kernel) {
            return new Detail(
                    kernel.name(),
                    kernel.launches(),
                    kernel.failures(),
                    kernel.jvmLaunches(),
                    kernel.buildTime().toNanos() / 1e6,
                    kernel.placements(),
                    kernel.source(),
                    kernel.buildLog());
        }
    }
}
