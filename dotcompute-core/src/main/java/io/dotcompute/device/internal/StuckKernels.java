package io.dotcompute.device.internal;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The work on a device that goes on after its caller has given up. */
public final class StuckKernels {
    private static final Logger LOG = LoggerFactory.getLogger(StuckKernels.class);

    private static final class Abandoned {
        final String name;
        final long since = System.nanoTime();
        volatile boolean stuck;

        Abandoned(String name) {
            this.name = name;
        }
    }

    private final DeviceContext context;
    private final Set<Abandoned> abandoned = ConcurrentHashMap.newKeySet();

    StuckKernels(DeviceContext context) {
        this.context = context;
    }

    /**
     * Follows work that nobody waits for any more. Returns what to call when it ends.
     *
     * @param graceNanos long enough for all work ahead of it to end, or to be given up too. After that it counts as stuck
     */
    public Runnable follow(String name, long graceNanos) {
        Abandoned work = new Abandoned(name);
        abandoned.add(work);
        Future<?> timer = context.schedule(() -> report(work, graceNanos), graceNanos);
        return () -> {
            timer.cancel(false);
            abandoned.remove(work);
            if (work.stuck) {
                context.announceChange();
            }
        };
    }

    private void report(Abandoned work, long graceNanos) {
        work.stuck = true;
        if (abandoned.contains(work)) {
            LOG.error(
                    "{} has not ended on {}, {} after its caller gave up. If it never does, only a restart frees the device",
                    work.name,
                    context.device(),
                    Waits.describe(graceNanos));
            context.announceChange();
        }
    }

    List<String> names() {
        return names(work -> work.stuck);
    }

    /** The work that was given up at least this long ago, whether or not it counts as stuck yet. */
    public List<String> abandonedFor(long nanos) {
        long now = System.nanoTime();
        return names(work -> now - work.since >= nanos);
    }

    private List<String> names(Predicate<Abandoned> test) {
        return abandoned.stream().filter(test).map(work -> work.name).sorted().toList();
    }
}
