package io.dotcompute.device.internal;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** An object that is disposed of when its last holder lets go. Its creator has the first hold. */
public abstract class Counted {
    private static final AtomicIntegerFieldUpdater<Counted> HOLDS =
            AtomicIntegerFieldUpdater.newUpdater(Counted.class, "holds");

    private volatile int holds = 1;

    /** Takes a hold, unless the last one is gone. */
    public final boolean tryHold() {
        for (int seen = holds; seen > 0; seen = holds) {
            if (HOLDS.compareAndSet(this, seen, seen + 1)) {
                return true;
            }
        }
        return false;
    }

    public final void drop() {
        if (HOLDS.decrementAndGet(this) == 0) {
            dispose();
        }
    }

    public final int holds() {
        return holds;
    }

    protected abstract void dispose();
}
