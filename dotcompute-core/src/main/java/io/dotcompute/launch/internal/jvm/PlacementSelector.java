package io.dotcompute.launch.internal.jvm;

import io.dotcompute.device.Device;
import java.util.function.ToLongFunction;

/**
 * Learns whether the device or the JVM is faster for one kernel and range of sizes. The device goes first. From then on
 * the faster side runs, and earns credit that pays for the time lost in trying the other, which may have improved, as
 * the JVM does when its JIT warms up.
 */
public final class PlacementSelector {
    private static final int FIRST_DEVICE_RUNS = 3;
    private static final int FIRST_JVM_RUNS = 24;
    /** The first runs on the JVM load classes and are interpreted, so they get this much time to catch up. */
    private static final double FIRST_CREDIT_NANOS = 250e6;

    private static final double CREDIT_SHARE = 0.02;
    private static final int FEWEST_RUNS_BETWEEN_TRIALS = 8;

    /** So many items fill a GPU, which then computes at least {@link #GPU_LEAD} times as fast as the host. */
    private static final long WIDE_ITEMS = 1 << 14;

    private static final int GPU_LEAD = 8;
    private static final long EMPTY_KERNEL_NANOS = 100_000;

    private final Side device = new Side();
    private final Side jvm = new Side();
    private double firstCredit = FIRST_CREDIT_NANOS;
    private double credit;
    private int runsSinceTrial;
    private boolean jvmExcluded;

    /** Runs one launch on one side. If told to, {@code onDevice} times the kernel alone and gives that time. */
    public void run(long items, Device target, Runnable onJvm, ToLongFunction<Boolean> onDevice) {
        boolean timed = isStarting();
        long start = System.nanoTime();
        long kernelNanos = 0;
        boolean choseJvm = chooseJvm(items);
        if (choseJvm) {
            onJvm.run();
        } else {
            kernelNanos = onDevice.applyAsLong(timed);
        }
        long nanos = System.nanoTime() - start;
        ran(choseJvm, items, nanos);
        if (timed && !target.limits().unifiedMemory()) {
            excludeJvm(items >= WIDE_ITEMS && (kernelNanos - EMPTY_KERNEL_NANOS) * GPU_LEAD > nanos);
        }
    }

    /** Whether the device's runs should still time the kernel apart from the transfers. */
    synchronized boolean isStarting() {
        return device.runs < FIRST_DEVICE_RUNS;
    }

    /** Spares a heavy kernel a trial that could take the JVM minutes. */
    synchronized void excludeJvm(boolean excluded) {
        jvmExcluded = excluded;
    }

    public synchronized boolean jvmLeads() {
        return jvm.runs > 0 && jvm.nanosPerItem < device.nanosPerItem;
    }

    synchronized boolean chooseJvm(long items) {
        if (isStarting() || jvmExcluded) {
            return false;
        }
        if (jvm.runs < FIRST_JVM_RUNS && firstCredit > 0) {
            return true;
        }
        boolean trial = ++runsSinceTrial > FEWEST_RUNS_BETWEEN_TRIALS
                && credit >= Math.abs(jvm.nanosPerItem - device.nanosPerItem) * items;
        if (trial) {
            runsSinceTrial = 0;
            credit = 0;
        }
        return jvmLeads() != trial;
    }

    synchronized void ran(boolean onJvm, long items, long nanos) {
        (onJvm ? jvm : device).add((double) nanos / items);
        if (onJvm && jvm.runs <= FIRST_JVM_RUNS) {
            firstCredit -= Math.max(0, nanos - device.nanosPerItem * items);
        }
        if (onJvm == jvmLeads()) {
            credit += CREDIT_SHARE * nanos;
        }
    }

    private static final class Side {
        long runs;
        double nanosPerItem;

        /** Noise only ever adds time, so a faster run is believed at once and a slower one by degrees. */
        void add(double sample) {
            nanosPerItem = runs++ == 0 || sample < nanosPerItem
                    ? sample
                    : nanosPerItem + (Math.min(sample, 2 * nanosPerItem) - nanosPerItem) / 8;
        }
    }
}
