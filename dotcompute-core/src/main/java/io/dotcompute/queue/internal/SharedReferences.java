package io.dotcompute.queue.internal;

import io.dotcompute.device.internal.RefCounted;
import io.dotcompute.device.internal.Retainable;
import java.util.List;

/**
 * References that are released once all of several commands have ended, as successful only if all of them succeeded.
 */
final class SharedReferences extends RefCounted {
    private final List<Retainable> held;
    private volatile boolean failed;

    SharedReferences(List<Retainable> held) {
        this.held = List.copyOf(held);
    }

    @Override
    public void release(boolean succeeded) {
        if (!succeeded) {
            failed = true;
        }
        release();
    }

    @Override
    protected void dispose() {
        for (int i = held.size() - 1; i >= 0; i--) {
            held.get(i).release(!failed);
        }
    }
}
