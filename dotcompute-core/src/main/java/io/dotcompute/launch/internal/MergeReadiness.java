package io.dotcompute.launch.internal;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.dotcompute.device.internal.DaemonThreads;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.error.DeviceLostException;
import io.dotcompute.launch.internal.kernel.KernelBuilds;
import io.dotcompute.translate.internal.JavaKernel;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Knows which kernels can be merged just now. A kernel needs a second build first, which runs in the background so that it
 * holds up no call, and one whose merged launches keep overrunning is left out for a while.
 */
final class MergeReadiness implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(MergeReadiness.class);
    private static final long PAUSE_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final int OVERRUNS_BEFORE_PAUSE = 2;

    /** It must not refer to the kernel, which is its weak key. */
    private static final class Progress {
        final AtomicBoolean building = new AtomicBoolean();
        final AtomicInteger overruns = new AtomicInteger();
        volatile boolean built;
        volatile long pausedUntil = System.nanoTime();
    }

    private final DeviceContext context;
    private final ExecutorService builder = DaemonThreads.pool("dotcompute-builder", 1, Integer.MAX_VALUE);

    /** For exact and for fast math. */
    private final Cache<JavaKernel, List<Progress>> kernels =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    MergeReadiness(DeviceContext context) {
        this.context = context;
    }

    private Progress progress(JavaKernel kernel, boolean fastMath) {
        return kernels.get(kernel, unused -> List.of(new Progress(), new Progress()))
                .get(fastMath ? 1 : 0);
    }

    /** Starts the build if need be. */
    boolean isReady(JavaKernel kernel, boolean fastMath) {
        Progress progress = progress(kernel, fastMath);
        if (System.nanoTime() - progress.pausedUntil < 0) {
            return false;
        }
        if (!progress.built && progress.building.compareAndSet(false, true)) {
            try {
                builder.execute(() -> build(kernel, fastMath, progress));
            } catch (RejectedExecutionException closed) {
                return false;
            }
        }
        return progress.built;
    }

    private void build(JavaKernel kernel, boolean fastMath, Progress progress) {
        try {
            KernelBuilds.of(context, kernel).merged(kernel, fastMath);
            progress.built = true;
        } catch (DeviceLostException | IllegalStateException lostOrClosed) {
            progress.building.set(false);
        } catch (RuntimeException e) {
            LOG.warn("Calls of {} will not be merged, since that variant of it did not build", kernel.name(), e);
        }
    }

    void launched(JavaKernel kernel, boolean fastMath, boolean overran) {
        Progress progress = progress(kernel, fastMath);
        if (!overran) {
            progress.overruns.set(0);
        } else if (progress.overruns.incrementAndGet() >= OVERRUNS_BEFORE_PAUSE) {
            progress.pausedUntil = System.nanoTime() + PAUSE_NANOS;
        }
    }

    @Override
    public void close() {
        builder.shutdownNow();
    }
}
