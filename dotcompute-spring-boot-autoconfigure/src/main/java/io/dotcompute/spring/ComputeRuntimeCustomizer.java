package io.dotcompute.spring;

import io.dotcompute.ComputeRuntime;

/**
 * A bean that adjusts each auto-configured {@link ComputeRuntime}, after the properties and in bean order. The context
 * and the pools are beans that exist by then: {@link StreamPoolCustomizer} and {@link MemoryPoolCustomizer} size them.
 */
@FunctionalInterface
public interface ComputeRuntimeCustomizer {
    /** Called once for each runtime, at start-up. Sizing a pool on this builder stops the start. */
    void customize(ComputeRuntime.Builder builder);
}
