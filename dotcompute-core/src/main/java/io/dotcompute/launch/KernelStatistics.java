package io.dotcompute.launch;

import java.time.Duration;
import java.util.Map;

/**
 * A live view of what has been launched under one name. Safe from many threads. Only DotCompute implements this
 * interface.
 */
public interface KernelStatistics {
    /** The kernel's name, or the one that the options gave. Past 512 names, the rest count as {@code (other)}. */
    String name();

    /** The launches that have ended, failures included. */
    long launches();

    long failures();

    /** The launches that ran on the JVM. */
    long jvmLaunches();

    /** How long the driver took to build the latest kernel of this name; zero on the JVM device. */
    Duration buildTime();

    /** The OpenCL C of the latest kernel of this name. */
    String source();

    /** What the driver's compiler printed for that kernel, which may be nothing. */
    String buildLog();

    /**
     * What adaptive placement has chosen, {@code device} or {@code jvm}, in order of size. A key is a power of two, and
     * stands for item counts from there to the next.
     */
    Map<Long, String> placements();
}
