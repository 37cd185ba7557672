package io.dotcompute.spring.internal;

import io.dotcompute.device.DeviceSelector.Fallback;
import io.dotcompute.launch.Placement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The {@code dotcompute.*} properties. Numbers and flags are boxed, so that a key left blank takes its default.
 *
 * @param enabled Whether to auto-configure DotCompute.
 * @param fallback What to do when no device is asked for and there is no OpenCL device.
 * @param placement Where Java kernels on Java arrays run.
 * @param devices Further runtimes, by name.
 * @param groups Runtimes that spread launches over others: the names of the members, by the name of the group.
 */
@ConfigurationProperties(DotComputeProperties.PREFIX)
public record DotComputeProperties(
        @DefaultValue("true") Boolean enabled,
        @DefaultValue("jvm") Fallback fallback,
        @DefaultValue("device") Placement placement,
        @DefaultValue DeviceChoice device,
        @DefaultValue Queues queue,
        @DefaultValue Memory memory,
        @DefaultValue Merging merging,
        @DefaultValue Profiling profiling,
        @DefaultValue Kernels kernels,
        @DefaultValue Rebuild rebuild,
        @DefaultValue Health health,
        @DefaultValue Map<String, RuntimeSettings> devices,
        @DefaultValue Map<String, List<String>> groups) {
    public static final String PREFIX = "dotcompute";

    /** The kinds of device that can be asked for. */
    public enum DeviceKind {
        /** The best GPU on any platform, then an accelerator, then a CPU device. */
        AUTO,
        GPU,
        ACCELERATOR,
        CPU,
        JVM
    }

    /** How a queue orders its commands. */
    public enum Mode {
        IN_ORDER,
        OUT_OF_ORDER
    }

    /**
     * The choice of device.
     *
     * @param type Kind of device. The start fails if there is none of that kind.
     * @param name Text that the device's name, vendor or platform must contain, in any case.
     * @param index Place, from 0, among the devices that fit the type and name.
     */
    public record DeviceChoice(
            @DefaultValue("auto") DeviceKind type,
            @Nullable String name,
            @Nullable Integer index) {}

    /**
     * The queue pool.
     *
     * @param mode Whether a queue may reorder independent commands.
     * @param minSize Queues that are kept when idle. 2 when not set, or the maximum if that is less.
     * @param maxSize Most queues in use at once.
     * @param acquireTimeout Longest wait for a queue.
     * @param idleTimeout Time after which an unused queue above the minimum is released. 0 means never.
     * @param leakThreshold Time after which a held queue is logged with its borrower's stack. 0 turns this off.
     */
    public record Queues(
            @DefaultValue("in-order") Mode mode,
            @Nullable Integer minSize,
            @DefaultValue("16") Integer maxSize,
            @DefaultValue("30s") Duration acquireTimeout,
            @DefaultValue("5m") Duration idleTimeout,
            @DefaultValue("0") Duration leakThreshold) {}

    /**
     * The memory pool.
     *
     * @param maxSize Budget for device memory, in use plus idle, up to what the device has. When not set, three
     *     quarters of the device's memory, or half if that is the host's.
     * @param maxIdleSize Most device memory that is kept for reuse.
     * @param maxPinnedSize Budget for pinned host memory, which stages transfers and backs pinned arrays. When not
     *     set, an eighth of the host's memory, up to 4GB.
     * @param acquireTimeout Longest wait for memory.
     * @param idleTimeout Time after which an unused buffer is released. 0 means never.
     * @param leakThreshold Time after which a held buffer is logged with its borrower's stack. 0 turns this off.
     */
    public record Memory(
            @Nullable DataSize maxSize,
            @DefaultValue("1GB") DataSize maxIdleSize,
            @Nullable DataSize maxPinnedSize,
            @DefaultValue("30s") Duration acquireTimeout,
            @DefaultValue("5m") Duration idleTimeout,
            @DefaultValue("0") Duration leakThreshold) {}

    /**
     * Concurrent requests that share a launch.
     *
     * @param enabled Whether concurrent calls of one Java kernel may share a launch while the device is busy.
     * @param maxWaiters Most requests that may be queued for merging, and in each batcher.
     */
    public record Merging(
            @DefaultValue("true") Boolean enabled,
            @DefaultValue("65536") Integer maxWaiters) {}

    /**
     * The profiler.
     *
     * @param enabled Whether to record the device's timestamps of every command.
     */
    public record Profiling(@DefaultValue("false") Boolean enabled) {}

    /**
     * Kernels.
     *
     * @param locations Folders whose .cl files, at any depth, are built at start-up.
     * @param buildOptions Options for the driver's compiler when it builds those files.
     * @param timeout Time after which a kernel or transfer fails its caller.
     * @param raceCheck Whether to check every launch of a Java kernel for data races first. Slow, and meant for tests.
     */
    public record Kernels(
            @DefaultValue(Kernels.DEFAULT_LOCATION) List<String> locations,
            @DefaultValue("") String buildOptions,
            @DefaultValue("10m") Duration timeout,
            @DefaultValue("false") Boolean raceCheck) {
        public static final String DEFAULT_LOCATION = "classpath*:kernels/";
    }

    /**
     * Recovery from a lost device.
     *
     * @param initialDelay Wait before the first attempt to rebuild a lost context. It doubles after each failure.
     * @param maxDelay Longest wait between attempts to rebuild.
     * @param livenessThreshold Failed attempts in a row that set the liveness state to broken, as a stuck kernel then does too. 0 turns this off.
     */
    public record Rebuild(
            @DefaultValue("100ms") Duration initialDelay,
            @DefaultValue("30s") Duration maxDelay,
            @DefaultValue("0") Integer livenessThreshold) {}

    /**
     * The health check.
     *
     * @param timeToLive Time for which the result of the health kernel is reused.
     * @param timeout Time in which an idle device must run the health kernel.
     */
    public record Health(
            @DefaultValue("5s") Duration timeToLive,
            @DefaultValue("10s") Duration timeout) {}
}
