package io.dotcompute.launch;

/**
 * A live view of the copies between host and device. Safe from many threads. Only DotCompute implements this interface.
 */
public interface TransferStatistics {
    /** The bytes of arrays copied to the device. */
    long uploadedBytes();

    long downloadedBytes();

    /** The commands that copied to the device. One may carry several small arrays, or part of a large one. */
    long uploads();

    long downloads();
}
