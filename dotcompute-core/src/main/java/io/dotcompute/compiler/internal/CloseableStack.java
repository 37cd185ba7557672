package io.dotcompute.compiler.internal;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What a runtime or a compiler made for itself, to be closed in the reverse order. */
public final class CloseableStack {
    private final Deque<Runnable> closers = new ConcurrentLinkedDeque<>();

    public <T> T own(T part, Consumer<T> closer) {
        closers.push(() -> closer.accept(part));
        return part;
    }

    /** Makes the owner, and closes what has been made so far if that fails. */
    public <T> T build(Supplier<T> owner) {
        try {
            return owner.get();
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    public void close() {
        Runnable closer = closers.poll();
        if (closer != null) {
            try {
                closer.run();
            } finally {
                close();
            }
        }
    }
}
