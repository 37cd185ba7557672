package io.dotcompute.spring;

import io.dotcompute.queue.StreamPool;

/** A bean that adjusts each auto-configured {@link StreamPool}, after the properties and in bean order. */
@FunctionalInterface
public interface StreamPoolCustomizer {
    /** Called once for each pool, at start-up. The auto-configuration builds the pool and closes it. */
    void customize(StreamPool.Builder builder);
}
