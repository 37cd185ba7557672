package io.dotcompute.launch.internal.array;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.Lease;
import io.dotcompute.device.internal.RefCounted;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.launch.Resident;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A resident value as a series of versions, each closed when its last lease ends. */
public final class ResidentValue<T extends AutoCloseable> implements Resident<T> {
    private static final Logger LOG = LoggerFactory.getLogger(ResidentValue.class);

    private final LongSupplier losses;
    private final long timeoutNanos;
    private final ReentrantLock loading = new ReentrantLock();
    private final AtomicReference<@Nullable Version<T>> present;

    public ResidentValue(Supplier<? extends T> loader, LongSupplier losses, long timeoutNanos) {
        this.losses = losses;
        this.timeoutNanos = timeoutNanos;
        this.present = new AtomicReference<>(new Version<>(loader, losses.getAsLong()));
    }

    @Override
    public Lease<T> lease() {
        while (true) {
            Version<T> version = present();
            if (version.lossesBefore != losses.getAsLong()) {
                load(() -> {
                    if (version.equals(present())) {
                        install(version.loader);
                    }
                });
            } else if (version.tryRetain()) {
                return new Held<>(version);
            }
        }
    }

    @Override
    public void replace(Supplier<? extends T> loader) {
        load(() -> install(loader));
    }

    private void load(Runnable action) {
        try {
            if (!loading.tryLock(timeoutNanos, TimeUnit.NANOSECONDS)) {
                throw new ComputeTimeoutException(
                        "Another thread has been loading this resident value for " + Waits.describe(timeoutNanos));
            }
        } catch (InterruptedException e) {
            throw Waits.interrupted("a resident value to load");
        }
        try {
            action.run();
        } finally {
            loading.unlock();
        }
    }

    private void install(Supplier<? extends T> loader) {
        Version<T> old = present();
        long lossesNow = losses.getAsLong();
        if (old.lossesBefore != lossesNow) {
            // Its contents are gone, and the new value may need its share of the budget.
            old.retire();
        }
        Version<T> fresh = new Version<>(loader, lossesNow);
        if (!present.compareAndSet(old, fresh)) {
            fresh.retire();
            throw closed();
        }
        old.retire();
    }

    private Version<T> present() {
        Version<T> version = present.get();
        if (version == null) {
            throw closed();
        }
        return version;
    }

    private static IllegalStateException closed() {
        return new IllegalStateException("The resident value is closed");
    }

    @Override
    public void close() {
        Version<T> last = present.getAndSet(null);
        if (last != null) {
            last.retire();
        }
    }

    private static final class Version<T extends AutoCloseable> extends RefCounted {
        final Supplier<? extends T> loader;
        final long lossesBefore;
        final T value;
        private final AtomicBoolean retired = new AtomicBoolean();

        Version(Supplier<? extends T> loader, long lossesBefore) {
            this.loader = loader;
            this.lossesBefore = lossesBefore;
            this.value = requireNonNull(loader.get(), "The loader returned null");
        }

        void retire() {
            if (retired.compareAndSet(false, true)) {
                release();
            }
        }

        @Override
        protected void dispose() {
            try {
                value.close();
            } catch (Exception e) {
                LOG.warn("Closing a resident value failed", e);
            }
        }
    }

    private static final class Held<T extends AutoCloseable> implements Lease<T> {
        private final Version<T> version;
        private final AtomicBoolean closed = new AtomicBoolean();

        Held(Version<T> version) {
            this.version = version;
        }

        @Override
        public T get() {
            if (closed.get()) {
                throw new IllegalStateException("The lease is closed");
            }
            return version.value;
        }

        @Override
        public void close() {
            if (closed.compareAndSet(false, true)) {
                version.release();
            }
        }
    }
}
