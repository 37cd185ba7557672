package io.dotcompute.launch;

import io.dotcompute.device.Device;
import org.jspecify.annotations.Nullable;

/**
 * Hears of every launch, for timers and traces. It is called from many threads and must be quick; what it throws is
 * logged and otherwise ignored.
 */
@FunctionalInterface
public interface LaunchListener {
    /**
     * Called on the thread that asks for the launch, asynchronous or not.
     *
     * @param kernel the {@linkplain KernelStatistics#name() name in the statistics}, of which there are a bounded number
     */
    Ending started(String kernel);

    /**
     * Called when a batch starts: a launch that carries one or more calls of a kernel, or a run of a batcher's function.
     *
     * @param queuedNanos how long each of its requests was queued; do not change it
     */
    default void batchStarted(String name, long[] queuedNanos) {}

    /** Hears of the end of one launch. */
    @FunctionalInterface
    interface Ending {
        /** Called once, on the thread that ends the launch: in a scope, the one that next waits, which is a background
         * thread if the body stays busy elsewhere. The failure is null after success. */
        void ended(Device ranOn, @Nullable Throwable failure);
    }
}
