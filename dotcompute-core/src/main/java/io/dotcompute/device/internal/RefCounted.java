package io.dotcompute.device.internal;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** An object that is disposed of when its last holder lets go. Its creator has the first hold. */
public abstract class RefCounted {
    private static final AtomicIntegerFieldUpdater<RefCounted> EXTRA_REFERENCES =
            AtomicIntegerFieldUpdater.newUpdater(RefCounted.class, "extraReferences");

    /** One less than the holds, which spares each new object a volatile write. */
    private volatile int extraReferences;

    /** Takes a hold, unless the last one is gone. */
    public final boolean tryRetain() {
        for (int seen = extraReferences; seen >= 0; seen = extraReferences) {
            if (EXTRA_REFERENCES.compareAndSet(this, seen, seen + 1)) {
                return true;
            }
        }
        return false;
    }

    public final void release() {
        if (EXTRA_REFERENCES.getAndDecrement(this) == 0) {
            dispose();
        }
    }

    public final int holds() {
        return extraReferences + 1;
    }

    protected abstract void dispose();
}
