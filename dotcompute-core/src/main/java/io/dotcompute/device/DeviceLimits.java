package io.dotcompute.device;

/** The sizes of a device. Immutable. Only DotCompute implements this interface. */
public interface DeviceLimits {
    int computeUnits();

    /** The highest clock rate, or 0 if it is not known. */
    int clockMegahertz();

    long globalMemoryBytes();

    /** The size of the largest single buffer. */
    long maxAllocationBytes();

    /** The local memory of one work-group. */
    long localMemoryBytes();

    /** The size of the largest {@code constant} buffer. */
    long constantMemoryBytes();

    int maxWorkGroupSize();

    /** The largest local size in dimension 0, 1 or 2. */
    int maxWorkItemSize(int dimension);

    /** Whether the device's memory is the host's. */
    boolean unifiedMemory();
}
