package io.dotcompute.spring;

import io.dotcompute.memory.MemoryPoolManager;

/** A bean that adjusts each auto-configured {@link MemoryPoolManager}, after the properties and in bean order. */
@FunctionalInterface
public interface MemoryPoolCustomizer {
    void customize(MemoryPoolManager.Builder builder);
}
