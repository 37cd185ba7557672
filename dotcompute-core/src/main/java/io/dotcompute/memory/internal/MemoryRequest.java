package io.dotcompute.memory.internal;

import io.dotcompute.device.internal.LeaseLifetime;
import org.jspecify.annotations.Nullable;

/**
 * A request for buffers of these sizes, all or none.
 *
 * @param group the buffers that the requester keeps while it waits, if it is a scope
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record MemoryRequest(
        long[] sizes, LeaseLifetime lifetime, @Nullable AllocationGroup group) {
    long bytes() {
        long bytes = 0;
        for (long size : sizes) {
            bytes += Math.max(1, size);
        }
        return bytes;
    }
}
