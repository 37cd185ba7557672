package io.dotcompute.launch;

import io.dotcompute.device.internal.Settings;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a view from {@link KernelLauncher#with} adds to its launches. Immutable. A blank or over-long name, or a
 * deadline that is not positive, throws {@link IllegalArgumentException}.
 */
public final class LaunchOptions {
    private static final LaunchOptions DEFAULTS = new LaunchOptions(null, null, false, false, true, false);

    private final @Nullable String name;
    private final @Nullable Duration deadline;
    private final boolean fastMath;
    private final boolean deferredFaults;
    private final boolean merging;
    private final boolean raceCheck;

    private LaunchOptions(
            @Nullable String name,
            @Nullable Duration deadline,
            boolean fastMath,
            boolean deferredFaults,
            boolean merging,
            boolean raceCheck) {
        this.name = name;
        this.deadline = deadline;
        this.fastMath = fastMath;
        this.deferredFaults = deferredFaults;
        this.merging = merging;
        this.raceCheck = raceCheck;
    }

    /** The kernel's own name, no deadline and Java's arithmetic. */
    public static LaunchOptions defaults() {
        return DEFAULTS;
    }

    /** The name in statistics, meters, profiles and time-outs, of at most 200 characters. */
    public LaunchOptions withName(String name) {
        return new LaunchOptions(
                Settings.name("a launch", name), deadline, fastMath, deferredFaults, merging, raceCheck);
    }

    /**
     * The most time that each launch, or each whole scope, may take from its call, waiting included.
     *
     * <p>It does not cut a build short. A Java kernel ends soon after its caller gives up, for this or any other
     * reason. One whose sizes show that it is short runs unchanged. In any other, each item reads a stop word when it
     * starts or during its long loops, for which the kernel is built again. In a loop around a grid barrier the host
     * starts no further stage, and the kernel time-out covers all stages together.
     *
     * <p>These run to their end, and later uses of their device arrays wait for them:
     *
     * <ul>
     *   <li>OpenCL C, and the loops of {@code Algorithms} itself, unless your mapper, combiner or predicate has a loop.
     *   <li>Any kernel on a driver that does not show a running kernel what the host writes, which OpenCL does not
     *       promise.
     *   <li>A kernel with barriers whose work-groups leave no room, in registers or local memory, for the group to
     *       agree on stopping.
     *   <li>On the JVM device, an item of a kernel with more than about 1,200 operations in its code, or of any kernel
     *       under a debugger, unless it needs generated code anyway. It runs its own bytecode, so that the JIT compiles
     *       it and breakpoints work. If it runs on for more than two seconds, {@code cancel} returns false.
     * </ul>
     */
    public LaunchOptions withDeadline(Duration deadline) {
        return new LaunchOptions(
                name, Settings.positive("The deadline", deadline), fastMath, deferredFaults, merging, raceCheck);
    }

    /**
     * Lets the device fuse multiplies with adds, flush denormals and approximate division and square roots in Java
     * kernels, so that results may differ from the JVM's. OpenCL C takes build options instead.
     *
     * <p>With it, {@code min} and {@code max} also ignore NaN and the sign of zero. The first such launch builds the
     * kernel again.
     */
    public LaunchOptions withFastMath(boolean fastMath) {
        return new LaunchOptions(name, deadline, fastMath, deferredFaults, merging, raceCheck);
    }

    /**
     * In a scope, lets a launch that may fault return before it has run, as other launches do. The first fault is then
     * thrown by a later call, at the latest when the scope next reads a result or ends, and the launches after it do not
     * run. Outside a scope this has no effect.
     *
     * <p>Those later launches run in a second build of their kernel, which first looks for an earlier fault. OpenCL C,
     * a write to a device array from the host and, on PoCL, a kernel with barriers cannot do that, so they wait first.
     * The JVM device throws at once.
     */
    public LaunchOptions withDeferredFaults(boolean deferredFaults) {
        return new LaunchOptions(name, deadline, fastMath, deferredFaults, merging, raceCheck);
    }

    /**
     * False keeps these launches from sharing a launch with concurrent calls of the same kernel.
     *
     * <p>A merged launch has at most 1 MiB of data and 262,144 items, and less under small memory budgets. Calls of
     * over 4,096 items merge only with each other, and kernels take turns so that none starves. A call's fault has its
     * own item number, and its arrays are then not written. Its timer includes the time that it queued.
     *
     * <p>If a merged launch has not ended after 1 s (10 s on a CPU device, and at most half the kernel time-out), it is
     * stopped, and each of its calls runs again on its own. After two such launches in a row, the kernel is not merged
     * for a minute.
     */
    public LaunchOptions withMerging(boolean merging) {
        return new LaunchOptions(name, deadline, fastMath, deferredFaults, merging, raceCheck);
    }

    /**
     * Runs each Java kernel first on one thread of the JVM, on copies of its arrays, and throws
     * {@link io.dotcompute.error.DataRaceException} if two items conflict. This is slow, and meant for tests. False does not
     * turn off a runtime's own check.
     *
     * <p>Items run in order, so the first conflict is the same every time, and only the paths that they then take are
     * checked. An item's own exception is thrown from that run too. Two items that use one element, under any name,
     * conflict unless:
     *
     * <ul>
     *   <li>both read it, or both store the same value;
     *   <li>both use {@code Atomics}, or both accumulate or use {@code Atomics} with the same operation;
     *   <li>a barrier of a group or sub-group that they share, or a grid barrier, lies between them.
     * </ul>
     *
     * <p>The check needs heap for copies of the device arrays, nested arrays and written arrays (in a scope on an
     * OpenCL device, of all arrays), plus 4 bytes for each element of a written array and about 16 for each kind of
     * access to it. One that needs more than half of the heap or 16 GB, or has over 2³¹ − 1 items, throws
     * {@link io.dotcompute.error.RequestTooLargeException}. Checks that need over 1 MB take turns. Deadlines,
     * cancellation and the kernel time-out apply.
     */
    public LaunchOptions withRaceCheck(boolean raceCheck) {
        return new LaunchOptions(name, deadline, fastMath, deferredFaults, merging, raceCheck);
    }

    public Optional<String> name() {
        return Optional.ofNullable(name);
    }

    public Optional<Duration> deadline() {
        return Optional.ofNullable(deadline);
    }

    public boolean fastMath() {
        return fastMath;
    }

    public boolean deferredFaults() {
        return deferredFaults;
    }

    public boolean merging() {
        return merging;
    }

    public boolean raceCheck() {
        return raceCheck;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LaunchOptions that
                && Objects.equals(name, that.name)
                && Objects.equals(deadline, that.deadline)
                && fastMath == that.fastMath
                && deferredFaults == that.deferredFaults
                && merging == that.merging
                && raceCheck == that.raceCheck;
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, deadline, fastMath, deferredFaults, merging, raceCheck);
    }

    @Override
    public String toString() {
        return "LaunchOptions[name=" + name + ", deadline=" + deadline + ", fastMath=" + fastMath + ", deferredFaults="
                + deferredFaults + ", merging=" + merging + ", raceCheck=" + raceCheck + "]";
    }
}
