package io.dotcompute.launch.internal.jvm;

import io.dotcompute.device.Device;
import java.util.stream.Stream;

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

    private static final int CORES = Runtime.getRuntime().availableProcessors();

    /** By level of load: from 1, 4, 16, 64 and 256 launches in flight. Queueing and merging are part of these times. */
    private final Side[] device = Stream.generate(Side::new).limit(5).toArray(Side[]::new);

    private int deviceRuns;
    private int latestLoad = 1;
    private double serialNanosPerItem;
    private final Side jvm = new Side();
    private double firstCredit = FIRST_CREDIT_NANOS;
    private double credit;
    private int runsSinceTrial;
    private boolean jvmExcluded;

    /** One launch, from the choice of its side to its successful end. */
    public final class Run {
        public final boolean onJvm;

        /** Whether the device is to time the kernel apart from the transfers, and set {@link #kernelNanos}. */
        public final boolean timed;

        public long kernelNanos;

        /** What an item takes one core of the JVM, if that is known. */
        public double serialNanosPerItem;

        private final long items;
        private final int load;
        private final long start = System.nanoTime();

        private Run(long items, int load) {
            this.items = items;
            this.load = load;
            this.timed = isStarting();
            this.onJvm = chooseJvm(items, load);
        }

        public void ended(Device target) {
            long nanos = System.nanoTime() - start;
            ran(onJvm, items, nanos, load, serialNanosPerItem);
            if (timed && !target.limits().unifiedMemory()) {
                excludeJvm(items >= WIDE_ITEMS && (kernelNanos - EMPTY_KERNEL_NANOS) * GPU_LEAD > nanos);
            }
        }
    }

    /** {@code load} is the number of launches in flight, this one included. */
    public Run choose(long items, int load) {
        return new Run(items, load);
    }

    /** Whether the device's runs should still time the kernel apart from the transfers. */
    synchronized boolean isStarting() {
        return deviceRuns < FIRST_DEVICE_RUNS;
    }

    /** Spares a heavy kernel a trial that could take the JVM minutes. */
    synchronized void excludeJvm(boolean excluded) {
        jvmExcluded = excluded;
    }

    /** Under the load of the latest launch. */
    public synchronized boolean jvmLeads() {
        return jvm.runs > 0 && jvmCost(latestLoad) < deviceCost(latestLoad);
    }

    /** The launches in flight would share the cores, although a trial finds them free. */
    private double jvmCost(int load) {
        return Math.max(jvm.nanosPerItem, load > 1 ? serialNanosPerItem * load / CORES : 0);
    }

    /** A load that has not been seen on the device is taken to cost what the next lower one does. */
    private double deviceCost(int load) {
        for (int level = level(load); level > 0; level--) {
            if (device[level].runs > 0) {
                return device[level].nanosPerItem;
            }
        }
        return device[0].nanosPerItem;
    }

    private int level(int load) {
        return Math.min(device.length - 1, (Integer.SIZE - 1 - Integer.numberOfLeadingZeros(Math.max(1, load))) / 2);
    }

    synchronized boolean chooseJvm(long items, int load) {
        latestLoad = load;
        if (isStarting() || jvmExcluded) {
            return false;
        }
        if (jvm.runs < FIRST_JVM_RUNS && firstCredit > 0) {
            return true;
        }
        boolean trial = ++runsSinceTrial > FEWEST_RUNS_BETWEEN_TRIALS
                && credit >= Math.abs(jvmCost(load) - deviceCost(load)) * items;
        if (trial) {
            runsSinceTrial = 0;
            credit = 0;
        }
        return jvmLeads() != trial;
    }

    synchronized void ran(boolean onJvm, long items, long nanos, int load, double serialNanos) {
        double sample = (double) nanos / items;
        if (onJvm) {
            jvm.add(sample, true);
            serialNanosPerItem = serialNanos;
            if (jvm.runs <= FIRST_JVM_RUNS) {
                firstCredit -= Math.max(0, nanos - deviceCost(load) * items);
            }
        } else {
            deviceRuns = Math.min(FIRST_DEVICE_RUNS, deviceRuns + 1);
            device[level(load)].add(sample, level(load) == 0);
        }
        if (onJvm == jvmLeads()) {
            credit += CREDIT_SHARE * nanos;
        }
    }

    private static final class Side {
        long runs;
        double nanosPerItem;

        /** Noise only ever adds time, so a faster run is believed at once and a slower one by degrees. Under load, though, a fast run on the
         * device is luck, and all count by degrees. */
        void add(double sample, boolean trustsFaster) {
            nanosPerItem = runs++ == 0 || (trustsFaster && sample < nanosPerItem)
                    ? sample
                    : nanosPerItem + (Math.min(sample, 2 * nanosPerItem) - nanosPerItem) / 8;
        }
    }
}
