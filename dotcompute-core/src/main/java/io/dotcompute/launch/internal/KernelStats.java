package io.dotcompute.launch.internal;

import io.dotcompute.program.internal.BuiltProgram;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** What one context has seen of the kernels of one name. */
final class KernelStats {
    record Build(String source, String log, long nanos) {
        static Build of(BuiltProgram program) {
            return new Build(program.source(), program.buildLog(), program.buildNanos());
        }
    }

    final String name;
    final LongAdder launches = new LongAdder();
    final LongAdder failures = new LongAdder();
    final LongAdder jvmLaunches = new LongAdder();
    final Map<Long, PlacementSelector> selectors = new ConcurrentHashMap<>();
    private volatile Build build = new Build("", "", 0);

    KernelStats(String name) {
        this.name = name;
    }

    Build build() {
        return build;
    }

    void count(boolean onJvm, boolean failed) {
        launches.increment();
        if (onJvm) {
            jvmLaunches.increment();
        }
        if (failed) {
            failures.increment();
        }
    }

    void use(Build latest) {
        if (!build.equals(latest)) {
            build = latest;
        }
    }
}
