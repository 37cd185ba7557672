package io.dotcompute.launch.internal;

import io.dotcompute.device.Device;
import io.dotcompute.launch.LaunchListener;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The listeners of one engine. One that throws is logged, and affects neither the launch nor the others. */
final class LaunchListeners {
    private static final Logger LOG = LoggerFactory.getLogger(LaunchListeners.class);

    final List<LaunchListener> all = new CopyOnWriteArrayList<>();

    /** Gives what to pass to {@link #ended}. */
    LaunchListener.@Nullable Ending[] started(String kernel) {
        LaunchListener[] listeners = all.toArray(new LaunchListener[0]);
        LaunchListener.@Nullable Ending[] endings = new LaunchListener.Ending[listeners.length];
        for (int i = 0; i < listeners.length; i++) {
            try {
                endings[i] = listeners[i].started(kernel);
            } catch (RuntimeException e) {
                warn(e);
            }
        }
        return endings;
    }

    static void ended(LaunchListener.@Nullable Ending[] endings, Device ranOn, @Nullable Throwable failure) {
        for (int i = endings.length - 1; i >= 0; i--) {
            try {
                if (endings[i] != null) {
                    endings[i].ended(ranOn, failure);
                }
            } catch (RuntimeException e) {
                warn(e);
            }
        }
    }

    void batchStarted(String name, long[] queuedNanos) {
        for (LaunchListener listener : all) {
            try {
                listener.batchStarted(name, queuedNanos);
            } catch (RuntimeException e) {
                warn(e);
            }
        }
    }

    private static void warn(RuntimeException failure) {
        LOG.warn("A launch listener failed", failure);
    }
}
