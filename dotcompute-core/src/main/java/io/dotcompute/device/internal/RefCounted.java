package io.dotcompute.device.internal;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** An object that is disposed of when its last holder lets go. Its creator has the first hold. */
public abstract class RefCounted {
    private static final AtomicIntegerFieldUpdater<RefCounted> FURTHER_HOLDS =
            AtomicIntegerFieldUpdater.newUpdater(RefCounted.class, "furtherHolds");

    /** One less than the holds, which spares each new object a volatile write. */
    private volatile int furtherHolds;

    /** Takes a hold, unless the last one is gone. */
    public final boolean tryRetain() {
        for (int seen = furtherHolds; seen >= 0; seen = furtherHolds) {
            if (FURTHER_HOLDS.compareAndSet(this, seen, seen + 1)) {
                return true;
            }
        }
        return false;
    }

    public final void release() {
        if (FURTHER_HOLDS.getAndDecrement(this) == 0) {
            dispose();
        }
    }

    public final int holds() {
        return furtherHolds + 1;
    }

    protected abstract void dispose();
}
