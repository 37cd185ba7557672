package io.dotcompute.device;

import io.dotcompute.device.internal.Discovery;
import io.dotcompute.device.internal.JvmDevice;
import java.util.List;
import java.util.Set;

/** Something that runs kernels. Safe from many threads. Only DotCompute implements this interface. */
public interface Device {
    /** The devices of {@link Platform#all() every platform}, the JVM device last. */
    static List<Device> all() {
        return Discovery.devices();
    }

    /** The JVM device. This does not load OpenCL. */
    static Device jvm() {
        return JvmDevice.DEVICE;
    }

    /** This device's position in {@link #all()}. */
    int index();

    String name();

    String vendor();

    /** The OpenCL version as the driver reports it, or the JVM's. */
    String version();

    String driverVersion();

    DeviceType type();

    Platform platform();

    DeviceLimits limits();

    Set<String> extensions();

    boolean supportsDouble();

    /** Whether it has the 64-bit atomics, both base and extended. */
    boolean supportsLongAtomics();

    /** Whether float division and square root can be rounded as Java rounds them. */
    boolean exactDivideAndSqrt();

    /** The ways in which this device cannot compute as Java does, each as a phrase. Empty if it can. */
    List<String> arithmeticGaps();

    /**
     * The parts of its self-test as they stand, which is none for the JVM device. This runs nothing: a part runs once in
     * the process, when the device is selected or before the first kernel that relies on it.
     *
     * <p>These parts share one build, and run when the device is selected, or before its first Java kernel if it was
     * given to a builder:
     *
     * <ul>
     *   <li>{@code arithmetic}: integers at their edges, plain {@code float}, a short loop and transfers. If it fails,
     *       the device is not used.
     *   <li>{@code float-edges}: signed zeros, infinities, NaN, contraction, and exact division if the device claims
     *       it. A failure is a warning, and an entry in {@link #arithmeticGaps()}.
     *   <li>{@code long-loops}: a loop of 131,072 rounds. If it fails, the device is not chosen automatically, and a
     *       kernel is refused unless constants bound its loops to 256 rounds in all, which rules out most of
     *       {@code Algorithms}.
     * </ul>
     *
     * <p>These run before the feature is first used, and try a workaround if they fail:
     *
     * <ul>
     *   <li>{@code double}, {@code atomics} and {@code long-atomics}. The workaround builds the kernels concerned with
     *       {@code -cl-opt-disable}.
     *   <li>{@code barriers}, for barriers and local memory. The workaround is the same, except that on PoCL it sets
     *       {@code POCL_WORK_GROUP_METHOD=cbs} for the process, unless you have set that variable.
     *   <li>{@code queue-order}, for out-of-order queues. The workaround adds the queue's last barrier to the wait
     *       lists of later markers and barriers, and cannot see one enqueued through JOCL. If that fails too, queues
     *       run in order.
     * </ul>
     *
     * <p>{@code tensor-cores} runs before a matrix tile is first used on an NVIDIA GPU of compute capability 8.0 or
     * later. If it fails, tiles are emulated, and the algorithms do without them.
     *
     * <p>A Java kernel that needs another failed feature is refused with the part and the wrong answer. OpenCL C is never
     * refused, and is built with your options alone, but source with the word {@code barrier} runs that part first. A
     * part that cannot finish, as for lack of memory or within a minute, fails that launch and runs again for the next.
     * The self-test shows in no meter, statistic or profile.
     */
    List<SelfTestResult> selfTest();
}
