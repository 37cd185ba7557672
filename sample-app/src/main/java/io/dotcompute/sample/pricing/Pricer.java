package io.dotcompute.sample.pricing;

import io.dotcompute.kernel.Snapshot;
import io.dotcompute.launch.KernelLauncher;
import io.dotcompute.launch.Resident;
import java.util.List;
import org.springframework.stereotype.Service;

/** Values a portfolio in every scenario. The scenarios stay on the device, and concurrent calls share a launch. */
@Service
class Pricer {
    private final KernelLauncher compute;
    private final Resident<Snapshot<List<Market>>> scenarios;

    Pricer(KernelLauncher compute, Resident<Snapshot<List<Market>>> scenarios) {
        this.compute = compute;
        this.scenarios = scenarios;
    }

    double[] values(List<Option> portfolio) {
        try (var lease = scenarios.lease()) {
            Snapshot<List<Market>> markets = lease.get();
            double[] values = new double[markets.get().size()];
            compute.forEach(values.length, i -> values[i] = markets.get().get(i).value(portfolio));
            return values;
        }
    }
}
