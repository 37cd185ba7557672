package io.dotcompute.device.internal;

import io.dotcompute.device.DeviceLimits;
import java.util.List;

/** A device's sizes as plain data. */
public record Limits(
        int computeUnits,
        int clockMegahertz,
        long globalMemoryBytes,
        long maxAllocationBytes,
        long localMemoryBytes,
        long constantMemoryBytes,
        long maxParameterBytes,
        int maxWorkGroupSize,
        List<Integer> maxWorkItemSizes,
        boolean unifiedMemory)
        implements DeviceLimits {
    @Override
    public int maxWorkItemSize(int dimension) {
        return maxWorkItemSizes.get(dimension);
    }
}
