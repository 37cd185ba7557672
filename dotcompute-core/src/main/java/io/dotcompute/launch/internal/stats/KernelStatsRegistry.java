package io.dotcompute.launch.internal.stats;

import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.NamedCounters;
import io.dotcompute.launch.KernelStatistics;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The statistics of one context's kernels, under a bounded number of names. */
public final class KernelStatsRegistry {
    private final NamedCounters<KernelStats> records = new NamedCounters<>(KernelStats::new);

    public static KernelStatsRegistry of(DeviceContext context) {
        return context.part(KernelStatsRegistry.class, ignored -> new KernelStatsRegistry());
    }

    public KernelStats record(String name) {
        return records.get(name);
    }

    /** The statistics of several contexts by name, with the counts added up. */
    public static List<KernelStatistics> merge(List<KernelStatsRegistry> registries) {
        Set<String> names = new TreeSet<>();
        registries.forEach(stats -> names.addAll(stats.records.asMap().keySet()));
        return names.stream()
                .<KernelStatistics>map(name -> new Total(name, registries))
                .toList();
    }

    private record Total(String name, List<KernelStatsRegistry> registries) implements KernelStatistics {
        private Stream<KernelStats> parts() {
            return registries.stream()
                    .flatMap(stats -> Stream.ofNullable(stats.records.asMap().get(name)));
        }

        private KernelStats.Build build() {
            return parts().map(KernelStats::build)
                    .max(Comparator.comparingLong(KernelStats.Build::nanos))
                    .orElseThrow();
        }

        @Override
        public long launches() {
            return parts().mapToLong(part -> part.launches.sum()).sum();
        }

        @Override
        public long failures() {
            return parts().mapToLong(part -> part.failures.sum()).sum();
        }

        @Override
        public long jvmLaunches() {
            return parts().mapToLong(part -> part.jvmLaunches.sum()).sum();
        }

        @Override
        public Duration buildTime() {
            return Duration.ofNanos(build().nanos());
        }

        @Override
        public String source() {
            return build().source();
        }

        @Override
        public String buildLog() {
            return build().log();
        }

        @Override
        public Map<Long, String> placements() {
            Map<Long, String> choices = new TreeMap<>();
            parts().forEach(part -> part.selectors.forEach(
                    (size, selector) -> choices.putIfAbsent(size, selector.jvmLeads() ? "jvm" : "device")));
            return Collections.unmodifiableMap(choices);
        }

        @Override
        public String toString() {
            return name + ": " + launches() + " launches, " + failures() + " failed";
        }
    }
}
