package io.dotcompute.spring.internal;

import io.dotcompute.ComputeRuntime;

/**
 * A runtime on one device, as operators know it.
 *
 * @param reason why it has this device
 * @param fallback whether the JVM stands in for a missing OpenCL device
 */
public record NamedRuntime(
        String name, ComputeRuntime runtime, RuntimeSettings settings, String reason, boolean fallback) {}
