package io.dotcompute.device.internal;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** An object that is disposed of when its last reference is released. Its creator has the first reference. */
public abstract class RefCounted implements Retainable {
    private static final AtomicIntegerFieldUpdater<RefCounted> EXTRA_REFERENCES =
            AtomicIntegerFieldUpdater.newUpdater(RefCounted.class, "extraReferences");

    /** The reference count minus one, so that a new object needs no volatile write. */
    private volatile int extraReferences;

    /** Adds a reference, or returns false if the last one has been released. */
    public final boolean tryRetain() {
        for (int seen = extraReferences; seen >= 0; seen = extraReferences) {
            if (EXTRA_REFERENCES.compareAndSet(this, seen, seen + 1)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void retain() {
        if (!tryRetain()) {
            throw new IllegalStateException(getClass().getSimpleName() + " was used after its last release");
        }
    }

    @Override
    public void release(boolean succeeded) {
        release();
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
