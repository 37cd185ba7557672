package io.dotcompute.spark;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.compiler.internal.CloseableStack;
import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.event.CommandSummary;
import io.dotcompute.event.Profiler;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.queue.StreamPool;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A runtime with the context and pools that were made for it. */
final class OwnedRuntime {
    private static final Logger LOG = LoggerFactory.getLogger(OwnedRuntime.class);
    // A worker gives an executor ten seconds to end, and the runtime and each pool wait in turn.
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(2);

    private final CloseableStack parts = new CloseableStack();
    private final Context context;
    private final ComputeRuntime runtime;

    OwnedRuntime(RuntimeSettings settings, Device device) {
        context = parts.own(
                Context.builder(device)
                        .rebuildBackoff(settings.rebuildInitialDelay(), settings.rebuildMaxDelay())
                        .build(),
                Context::close);
        runtime = parts.build(() -> parts.own(
                ComputeRuntime.builder()
                        .memoryPool(parts.own(
                                settings.memory()
                                        .on(context)
                                        .closeTimeout(CLOSE_TIMEOUT)
                                        .build(),
                                MemoryPoolManager::close))
                        .streamPool(parts.own(
                                settings.queues()
                                        .on(context)
                                        .closeTimeout(CLOSE_TIMEOUT)
                                        .build(),
                                StreamPool::close))
                        .placement(settings.placement())
                        .merging(settings.merging())
                        .maxBatchWaiters(settings.maxMergeWaiters())
                        .raceCheck(settings.raceCheck())
                        .kernelTimeout(settings.kernelTimeout())
                        .closeTimeout(CLOSE_TIMEOUT)
                        .build(),
                ComputeRuntime::close));
        LOG.info("Opened the runtime on device {}, {}.", device.index(), device);
    }

    ComputeRuntime runtime() {
        return runtime;
    }

    /** Executors have no endpoint to show the profile, and a standalone worker drops what they print as they end. */
    void logProfile() {
        for (CommandSummary command : Profiler.of(context).summary().commands()) {
            LOG.info(
                    "Profile of device {}: {} ran {} times, for {} ms in all.",
                    context.device().index(),
                    command.name(),
                    command.count(),
                    command.totalNanos() / 1e6);
        }
    }

    void close() {
        Device device = context.device();
        parts.close();
        LOG.info("Closed the runtime on device {}, {}.", device.index(), device);
    }
}
