package io.dotcompute.device.internal;

import io.dotcompute.driver.internal.Driver;
import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.error.DeviceLostException;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One driver context, from its creation to its loss or close. Every native object created in it retains it. */
public final class Session extends RefCounted {
    private static final Logger LOG = LoggerFactory.getLogger(Session.class);
    private static final long PROBE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final DeviceContext context;
    private final Driver driver;
    private final long handle;
    private final long serviceQueue;

    private final AtomicReference<@Nullable Throwable> loss = new AtomicReference<>();

    Session(DeviceContext context, DriverDevice device) {
        this.context = context;
        this.driver = device.driver();
        this.handle = device.tests().openContext(driver);
        try {
            this.serviceQueue = driver.createQueue(handle, device.handle(), new long[] {CL.CL_QUEUE_PROPERTIES, 0});
        } catch (RuntimeException e) {
            quietly(() -> driver.releaseContext(handle));
            throw e;
        }
    }

    public DeviceContext context() {
        return context;
    }

    public Driver driver() {
        return driver;
    }

    public long handle() {
        return handle;
    }

    /** An in-order queue for mapping, zeroing and probing, which never waits for users' commands. */
    public long serviceQueue() {
        return serviceQueue;
    }

    public boolean isLost() {
        return loss.get() != null;
    }

    public DeviceLostException lossOf(String what) {
        return new DeviceLostException(context.device().name() + " was lost, and with it " + what, loss.get());
    }

    /** Makes a native object, which retains this session until it is given to {@link #destroy}. */
    public long create(LongSupplier creation) {
        if (!tryRetain()) {
            throw isLost() ? lossOf("this request") : new IllegalStateException("The context is closed");
        }
        try {
            return creation.getAsLong();
        } catch (RuntimeException e) {
            RuntimeException explained = explain(e);
            release();
            throw explained;
        }
    }

    /** Keeps the driver's context alive while some work uses its handle. */
    public void borrow(LongConsumer work) {
        create(() -> {
            work.accept(handle);
            return handle;
        });
        release();
    }

    public void destroy(Runnable release) {
        quietly(release);
        release();
    }

    /** Runs clean-up, and only logs a failure, since no caller could act on it. */
    public static void quietly(Runnable cleanUp) {
        try {
            cleanUp.run();
        } catch (DriverException e) {
            LOG.debug("The driver refused to clean up", e);
        }
    }

    /** Finds out whether a failure means that the device is lost, and returns the exception for the caller. */
    public RuntimeException explain(RuntimeException failure) {
        if (!(failure instanceof DriverException refusal)) {
            return failure;
        }
        if (!isLost() && (refusal.provesLoss() || (refusal.suggestsLoss() && !responds()))) {
            lose(refusal);
        }
        return isLost() ? lossOf("this request") : failure;
    }

    public void lose(Throwable cause) {
        if (loss.compareAndSet(null, cause)) {
            context.lost(this, cause);
        }
    }

    /** A device that is only slow to answer counts as alive. */
    public boolean responds() {
        if (!tryRetain()) {
            return true;
        }
        try {
            long event = driver.marker(serviceQueue, null);
            try {
                driver.flush(serviceQueue);
                long start = System.nanoTime();
                while (driver.eventStatus(event) > Driver.COMPLETE && System.nanoTime() - start < PROBE_NANOS) {
                    LockSupport.parkNanos(100_000);
                }
                return driver.eventStatus(event) >= Driver.COMPLETE;
            } finally {
                quietly(() -> driver.releaseEvent(event));
            }
        } catch (DriverException e) {
            return false;
        } finally {
            release();
        }
    }

    /** Refuses an object of another session, which the driver might crash on. */
    public void checkOwns(Session other, String what) {
        if (other != this) {
            if (other.context != context) {
                throw new IllegalArgumentException(what + " belongs to another context, on "
                        + other.context.device().withIndex() + ", and cannot be used in this one, on "
                        + context.device().withIndex());
            }
            throw (other.isLost() ? other : this).lossOf(what.toLowerCase(Locale.ROOT));
        }
    }

    @Override
    protected void dispose() {
        quietly(() -> driver.releaseQueue(serviceQueue));
        quietly(() -> driver.releaseContext(handle));
    }
}
