package io.dotcompute.launch.internal;

import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.launch.KernelStatistics;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The statistics of one context's kernels, under a bounded number of names. */
public final class Ledger {
    private static final int MOST_NAMES = 512;

    private final Map<String, KernelRecord> records = new ConcurrentHashMap<>();

    public static Ledger of(DeviceContext context) {
        return context.part(Ledger.class, ignored -> new Ledger());
    }

    KernelRecord record(String name) {
        KernelRecord known = records.get(name);
        return known != null ? known : add(name);
    }

    private synchronized KernelRecord add(String name) {
        return records.computeIfAbsent(
                records.size() < MOST_NAMES || records.containsKey(name) ? name : "(other)", KernelRecord::new);
    }

    /** The statistics of several contexts by name, with the counts added up. */
    public static List<KernelStatistics> merge(List<Ledger> ledgers) {
        Set<String> names = new TreeSet<>();
        ledgers.forEach(ledger -> names.addAll(ledger.records.keySet()));
        return names.stream()
                .<KernelStatistics>map(name -> new Total(name, ledgers))
                .toList();
    }

    private record Total(String name, List<Ledger> ledgers) implements KernelStatistics {
        private Stream<KernelRecord> parts() {
            return ledgers.stream().flatMap(ledger -> Stream.ofNullable(ledger.records.get(name)));
        }

        private KernelRecord.Build build() {
            return parts().map(KernelRecord::build)
                    .max(Comparator.comparingLong(KernelRecord.Build::nanos))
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
            parts().forEach(part ->
                    part.races.forEach((size, race) -> choices.putIfAbsent(size, race.jvmLeads() ? "jvm" : "device")));
            return Collections.unmodifiableMap(choices);
        }

        @Override
        public String toString() {
            return name + ": " + launches() + " launches, " + failures() + " failed";
        }
    }
}
