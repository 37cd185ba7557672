package io.dotcompute.launch.internal.stats;

import io.dotcompute.launch.internal.jvm.PlacementSelector;
import io.dotcompute.program.internal.BuiltProgram;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** What one context has seen of the kernels of one name. */
public final class KernelStats {
    public record Build(String source, String log, long nanos) {
        public static Build of(BuiltProgram program) {
            return new Build(program.source(), program.buildLog(), program.buildNanos());
        }
    }

    public final String name;
    final LongAdder launches = new LongAdder();
    final LongAdder failures = new LongAdder();
    final LongAdder jvmLaunches = new LongAdder();
    public final Map<Long, PlacementSelector> selectors = new ConcurrentHashMap<>();
    private volatile Build build = new Build("", "", 0);

    KernelStats(String name) {
        this.name = name;
    }

    public Build build() {
        return build;
    }

    public void count(boolean onJvm, boolean failed) {
        launches.increment();
        if (onJvm) {
            jvmLaunches.increment();
        }
        if (failed) {
            failures.increment();
        }
    }

    public void use(Build latest) {
        if (!build.equals(latest)) {
            build = latest;
        }
    }
}
