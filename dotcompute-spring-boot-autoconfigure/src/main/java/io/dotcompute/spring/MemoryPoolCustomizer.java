package io.dotcompute.spring;

import io.dotcompute.memory.MemoryPoolManager;

/** A bean that adjusts each auto-configured {@link MemoryPoolManager}, after the properties and in bean order. */
@FunctionalInterface
public interface MemoryPoolCustomizer {
    /** Called once for each pool, at start-up. The auto-configuration builds the pool and closes it. */
    void customize(MemoryPoolManager.Builder builder);
}
