package io.dotcompute.device.internal;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/** A borrowed resource. It is disposed of once the lease has ended and no command uses it. */
public abstract class Lease extends RefCounted {
    private static final AtomicIntegerFieldUpdater<Lease> STAGE =
            AtomicIntegerFieldUpdater.newUpdater(Lease.class, "stage");
    private static final AtomicIntegerFieldUpdater<Lease> REVOCABLE =
            AtomicIntegerFieldUpdater.newUpdater(Lease.class, "revocable");
    private static final int OPEN = 0;
    private static final int ENDING = 1;
    private static final int ENDED = 2;

    private volatile int stage;
    private volatile int revocable;
    volatile @Nullable Borrowing borrowing;

    /** The neighbours in the pool's list, under its lock. */
    @Nullable
    Lease older;

    @Nullable
    Lease newer;

    record Borrowing(long since, Throwable stack) {}

    /** What was borrowed, as the start of a sentence. */
    protected abstract String describe();

    /** Runs just before the lease ends, while a command can still retain it. */
    protected void beforeEnd() {}

    /** Ends the lease. Later calls do nothing. */
    public final void end() {
        if (STAGE.compareAndSet(this, OPEN, ENDING)) {
            try {
                beforeEnd();
            } finally {
                STAGE.lazySet(this, ENDED);
                release();
            }
        }
    }

    public final boolean isEnded() {
        return stage == ENDED;
    }

    public final void checkOpen() {
        if (isEnded()) {
            throw closed();
        }
    }

    private IllegalStateException closed() {
        return new IllegalStateException(describe() + " was used after it, or its pool, was closed");
    }

    final boolean isRevocable() {
        return revocable != 0;
    }

    final void makeRevocable() {
        revocable = 1;
    }

    final void makeRevocableUnderLock() {
        REVOCABLE.lazySet(this, 1);
    }

    /** Keeps a closing pool from ending this lease, since the application has its native handle. */
    protected final void makeIrrevocable() {
        revocable = 0;
    }

    @Override
    public void retain() {
        if (isEnded() || !tryRetain()) {
            throw closed();
        }
    }
}
