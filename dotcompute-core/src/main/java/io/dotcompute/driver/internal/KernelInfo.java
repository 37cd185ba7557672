package io.dotcompute.driver.internal;

import java.util.List;

/**
 * What the driver says of a built kernel.
 *
 * @param requiredWorkGroupSize three sizes, all 0 if the kernel requires none
 */
public record KernelInfo(
        List<Argument> arguments, long maxWorkGroupSize, List<Long> requiredWorkGroupSize, long localMemoryBytes) {

    /** One parameter, with its {@code CL_KERNEL_ARG_ADDRESS_QUALIFIER}. */
    public record Argument(String name, String typeName, int addressQualifier, boolean constant) {}
}
