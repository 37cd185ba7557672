package io.dotcompute.spring.ai.autoconfigure;

import io.dotcompute.batch.BatchStatistics;
import io.dotcompute.device.Context;
import io.dotcompute.search.IndexStatistics;
import io.dotcompute.spring.ai.DotComputeVectorStore;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/** Down while a store's device is lost. A store that is not yet reloaded is up, since the next search reloads it. */
record StoresHealthIndicator(Stores stores) implements HealthIndicator {
    @Override
    public Health health() {
        List<DotComputeVectorStore> all = stores.all();
        // The application's stores may all be of other kinds, about which this knows nothing.
        Health.Builder health = all.isEmpty() ? Health.unknown() : Health.up();
        for (DotComputeVectorStore store : all) {
            IndexStatistics index = store.statistics();
            Context context = store.runtime().context();
            List<BatchStatistics> own = store.runtime().batchStatistics().stream()
                    .filter(batches -> batches.name().equals(index.name()))
                    .toList();
            Map<String, Object> details = new LinkedHashMap<>();
            details.put("device", context.device().name());
            details.put("documents", index.vectors());
            details.put("dimensions", index.dimensions());
            details.put("precision", index.precision());
            details.put("deviceBytes", index.deviceBytes());
            details.put(
                    "searches",
                    own.stream().mapToLong(BatchStatistics::requests).sum());
            details.put(
                    "batches", own.stream().mapToLong(BatchStatistics::batches).sum());
            Context.State state = context.state();
            if (state != Context.State.READY) {
                health.down();
                details.put("state", state);
            }
            health.withDetail(index.name(), details);
        }
        return health.build();
    }
}
