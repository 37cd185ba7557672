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

    /** The most time that each launch, or each whole scope, may take from its call, waiting included. */
    public LaunchOptions withDeadline(Duration deadline) {
        return new LaunchOptions(
                name, Settings.positive("The deadline", deadline), fastMath, deferredFaults, merging, raceCheck);
    }

    /**
     * Lets the device fuse multiplies with adds, flush denormals and approximate division and square roots in Java
     * kernels, so that results may differ from the JVM's. OpenCL C takes build options instead.
     */
    public LaunchOptions withFastMath(boolean fastMath) {
        return new LaunchOptions(name, deadline, fastMath, deferredFaults, merging, raceCheck);
    }

    /**
     * In a scope, lets a launch that may fault return before it has run, as other launches do. The first fault is then
     * thrown by a later call, at the latest when the scope next reads a result or ends, and the launches after it do not
     * run. Outside a scope this has no effect.
     */
    public LaunchOptions withDeferredFaults(boolean deferredFaults) {
        return new LaunchOptions(name, deadline, fastMath, deferredFaults, merging, raceCheck);
    }

    /** False keeps these launches from sharing a launch with concurrent calls of the same kernel. */
    public LaunchOptions withMerging(boolean merging) {
        return new LaunchOptions(name, deadline, fastMath, deferredFaults, merging, raceCheck);
    }

    /**
     * Runs each Java kernel first on one thread of the JVM, on copies of its arrays, and throws
     * {@link io.dotcompute.error.DataRaceException} if two items conflict. This is slow, and meant for tests. False does not
     * turn off a runtime's own check.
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
