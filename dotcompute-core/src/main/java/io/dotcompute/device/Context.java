package io.dotcompute.device;

import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.DriverDevice;
import io.dotcompute.device.internal.Settings;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.error.DeviceLostException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jocl.cl_context;

/**
 * A device in use: buffers, queues and programs belong to one context. When the device is lost, this object stays valid
 * and rebuilds the driver's context, with back-off. Safe from many threads. Only DotCompute implements this interface.
 *
 * <p>OpenCL has no error code for a lost device. After a code that might mean one, the context runs an empty command,
 * and counts the device as lost if that fails too. Every pending future and waiter then fails. Pools, programs and
 * runtimes stay valid, and each program is built again at its next launch. Old buffers, device arrays and queues throw
 * {@link DeviceLostException}, and count against the pools until they are closed.
 */
public interface Context extends AutoCloseable {
    /** Whether a context can be used. */
    enum State {
        READY,
        /** The device stopped working. Until it is rebuilt, use throws {@link DeviceLostException}. */
        LOST,
        CLOSED
    }

    /** A context with the default settings. The caller closes it. */
    static Context create(Device device) {
        return builder(device).build();
    }

    static Builder builder(Device device) {
        return new Builder(device);
    }

    Device device();

    State state();

    /** How often the device has been lost. */
    long losses();

    /** How many attempts in a row to rebuild have failed; 0 when ready. */
    int failedRebuilds();

    /**
     * The names of the launches and scopes that have not ended on the device, a whole kernel time-out after their callers
     * gave up. OpenCL C cannot be stopped, nor can any kernel on some devices.
     */
    List<String> stuckKernels();

    /** What caused the latest loss or failed rebuild. */
    Optional<Throwable> lastFailure();

    /** Calls the listener after each loss, attempt to rebuild and change of {@link #stuckKernels()}, on the context's own thread, and at close. It must not block. */
    void addListener(Consumer<Context> listener);

    /**
     * The driver's current context, which the caller must not release. A rebuild replaces it.
     *
     * @throws IllegalStateException on the JVM device
     */
    cl_context unwrap();

    /** Refuses further use. The driver's context is released once all that was made in it has been closed. */
    @Override
    void close();

    /** The settings of a context. For one thread. */
    final class Builder {
        private final Device device;
        private Duration firstDelay = Duration.ofMillis(100);
        private Duration longestDelay = Duration.ofSeconds(30);

        private Builder(Device device) {
            this.device = device;
        }

        /** The delay before the first rebuild (100 ms), which doubles after each failure. None exceeds the longest (30 s). */
        public Builder rebuildBackoff(Duration first, Duration longest) {
            this.firstDelay = Settings.positive("The first rebuild delay", first);
            this.longestDelay = Settings.positive("The longest rebuild delay", longest);
            return this;
        }

        /** The caller closes the context, after its pools. */
        public Context build() {
            return new DeviceContext(DriverDevice.of(device), Waits.nanos(firstDelay), Waits.nanos(longestDelay));
        }
    }
}
