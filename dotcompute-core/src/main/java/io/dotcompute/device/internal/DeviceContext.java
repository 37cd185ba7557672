package io.dotcompute.device.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.Context;
import io.dotcompute.device.DeviceType;
import io.dotcompute.driver.internal.Jocl;
import io.dotcompute.error.ComputeException;
import io.dotcompute.error.DeviceLostException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jocl.cl_context;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A context that survives the loss of its device: it provides the current {@link Session}, and replaces one that is
 * lost.
 */
public final class DeviceContext implements Context {
    private static final Logger LOG = LoggerFactory.getLogger(DeviceContext.class);

    private final DriverDevice device;
    private final long firstDelayNanos;
    private final long longestDelayNanos;
    private final ContextThreads threads = new ContextThreads();
    private final List<Consumer<Context>> listeners = new CopyOnWriteArrayList<>();
    private final Map<Class<?>, Object> parts = new ConcurrentHashMap<>();
    private final AtomicLong losses = new AtomicLong();
    private final AtomicInteger failedRebuilds = new AtomicInteger();
    private final StuckKernels stuck = new StuckKernels(this);
    private final ReentrantLock lock = new ReentrantLock();
    private volatile @Nullable Session session;
    private volatile @Nullable Throwable lastFailure;
    private volatile boolean closed;
    private @Nullable Future<?> nextRebuild;

    /** A {@link #part} that has something to release. */
    public interface Closing {
        void contextClosed();
    }

    public DeviceContext(DriverDevice device, long firstDelayNanos, long longestDelayNanos) {
        this.device = device;
        this.firstDelayNanos = Math.min(firstDelayNanos, longestDelayNanos);
        this.longestDelayNanos = longestDelayNanos;
        this.session = new Session(this, device);
    }

    public static DeviceContext of(Context context) {
        return Internals.unwrap(context, DeviceContext.class, "Context");
    }

    /** The current session. It throws while the device is lost, and after close. */
    public Session session() {
        Session present = session;
        if (present != null && !present.isLost()) {
            return present;
        }
        if (closed) {
            throw new IllegalStateException("The context is closed");
        }
        throw new DeviceLostException(device.name() + " was lost, and its context is being rebuilt", lastFailure);
    }

    /** This context's one instance of something that a higher layer keeps per context. */
    public <T> T part(Class<T> type, Function<DeviceContext, T> factory) {
        Object part = parts.get(type);
        return type.cast(part != null ? part : parts.computeIfAbsent(type, key -> factory.apply(this)));
    }

    /** The bounded set of threads that complete users' futures. After close, tasks run on the caller. */
    public Executor completer() {
        return threads.completer();
    }

    /** Runs a short task on the housekeeping thread. After close it does nothing. */
    public Future<?> schedule(Runnable task, long delayNanos) {
        return threads.schedule(task, delayNanos, false);
    }

    public Future<?> repeat(Runnable task, long periodNanos) {
        return threads.schedule(task, periodNanos, true);
    }

    void lost(Session lost, Throwable cause) {
        lock.lock();
        try {
            if (session != lost) {
                return;
            }
            lastFailure = cause;
            losses.incrementAndGet();
            session = null;
        } finally {
            lock.unlock();
        }
        LOG.error("{} was lost; its context will be rebuilt", device, cause);
        lost.release();
        Future<?> unused = schedule(() -> notifyAndRetry(firstDelayNanos), 0);
    }

    private void notifyAndRetry(long delayNanos) {
        notifyListeners();
        lock.lock();
        try {
            if (!closed) {
                nextRebuild = schedule(() -> rebuild(delayNanos), delayNanos);
            }
        } finally {
            lock.unlock();
        }
    }

    private void rebuild(long delayNanos) {
        Session fresh;
        try {
            fresh = workingSession();
        } catch (RuntimeException e) {
            lastFailure = e;
            LOG.warn(
                    "Attempt {} to rebuild the context of {} failed: {}",
                    failedRebuilds.incrementAndGet(),
                    device,
                    e.toString());
            notifyAndRetry(Math.min(delayNanos * 2, longestDelayNanos));
            return;
        }
        lock.lock();
        try {
            if (closed) {
                fresh.release();
                return;
            }
            failedRebuilds.set(0);
            session = fresh;
        } finally {
            lock.unlock();
        }
        LOG.info("The context of {} was rebuilt", device);
        notifyListeners();
    }

    private Session workingSession() {
        Session fresh = new Session(this, device);
        if (!fresh.responds()) {
            fresh.release();
            throw new ComputeException("The new context runs no commands");
        }
        return fresh;
    }

    public StuckKernels stuck() {
        return stuck;
    }

    void announceChange() {
        Future<?> unused = schedule(this::notifyListeners, 0);
    }

    private void notifyListeners() {
        for (Consumer<Context> listener : listeners) {
            try {
                listener.accept(this);
            } catch (RuntimeException e) {
                LOG.warn("A context listener failed", e);
            }
        }
    }

    @Override
    public DriverDevice device() {
        return device;
    }

    @Override
    public State state() {
        Session present = session;
        return closed ? State.CLOSED : present == null || present.isLost() ? State.LOST : State.READY;
    }

    @Override
    public long losses() {
        return losses.get();
    }

    @Override
    public int failedRebuilds() {
        return failedRebuilds.get();
    }

    @Override
    public List<String> stuckKernels() {
        return stuck.names();
    }

    @Override
    public Optional<Throwable> lastFailure() {
        return Optional.ofNullable(lastFailure);
    }

    @Override
    public void addListener(Consumer<Context> listener) {
        listeners.add(requireNonNull(listener, "listener"));
    }

    public void removeListener(Consumer<Context> listener) {
        listeners.remove(listener);
    }

    @Override
    public cl_context unwrap() {
        checkOpenCl();
        return Jocl.wrap(new cl_context(), session().handle());
    }

    /** Refuses access to JOCL's objects on the JVM device. */
    public void checkOpenCl() {
        if (device.type() == DeviceType.JVM) {
            throw new IllegalStateException("The JVM device has no OpenCL objects");
        }
    }

    @Override
    public void close() {
        Session last;
        lock.lock();
        try {
            closed = true;
            last = session;
            session = null;
            if (nextRebuild != null) {
                nextRebuild.cancel(false);
            }
        } finally {
            lock.unlock();
        }
        // Pools fail their waiters, while there are still threads to tell them.
        notifyListeners();
        listeners.clear();
        for (Object part : parts.values()) {
            if (part instanceof Closing closing) {
                closing.contextClosed();
            }
        }
        threads.close();
        if (last != null) {
            last.release();
        }
    }

    @Override
    public String toString() {
        return "Context on " + device + ", " + state();
    }
}
