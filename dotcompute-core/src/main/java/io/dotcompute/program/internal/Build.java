package io.dotcompute.program.internal;

import io.dotcompute.device.internal.RefCounted;
import io.dotcompute.device.internal.Session;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.error.KernelBuildException;
import io.dotcompute.translate.internal.LargeStack;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/** One native program with its kernel objects. The cache retains it, and so does each kernel object that is in use. */
final class Build extends RefCounted {
    private static final long WAIT_NANOS = TimeUnit.MINUTES.toNanos(10);

    private final Session session;
    private final ReentrantLock lock = new ReentrantLock();
    private final Map<String, KernelObjectPool> kernels = new LinkedHashMap<>();
    private long program;
    private String log = "";
    private long nanos;
    private @Nullable RuntimeException failure;
    private volatile boolean settled;

    Build(Session session) {
        this.session = session;
    }

    Session session() {
        return session;
    }

    long program() {
        return program;
    }

    String log() {
        return log;
    }

    long nanos() {
        return nanos;
    }

    Map<String, KernelObjectPool> kernels() {
        return kernels;
    }

    boolean isSettled() {
        return settled;
    }

    /** The first caller builds, and the others wait for its outcome. */
    void ensureBuilt(ProgramCache.Key key) {
        if (!settled) {
            takeLock();
            try {
                if (!settled) {
                    new DriverQuirks(session.context()).beforeBuilding(key.source());
                    nanos = LargeStack.call(() -> build(key));
                }
            } catch (RuntimeException e) {
                failure = session.explain(e);
            } finally {
                settled = true;
                lock.unlock();
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    private void takeLock() {
        try {
            if (!lock.tryLock() && !lock.tryLock(WAIT_NANOS, TimeUnit.NANOSECONDS)) {
                throw new ComputeTimeoutException(
                        "The driver did not build a program within " + Waits.describe(WAIT_NANOS));
            }
        } catch (InterruptedException e) {
            throw Waits.interrupted("a program to be built");
        }
    }

    /** Returns the nanoseconds that it took. */
    private long build(ProgramCache.Key key) {
        Driver driver = session.driver();
        long device = session.context().device().handle();
        long start = System.nanoTime();
        // Drivers refuse an empty text.
        program = session.create(() -> driver.createProgram(session.handle(), key.source() + "\n"));
        try {
            driver.buildProgram(program, device, (key.options() + " -cl-kernel-arg-info").strip());
        } catch (DriverException e) {
            if (e.code() != CL.CL_BUILD_PROGRAM_FAILURE && e.code() != CL.CL_INVALID_BUILD_OPTIONS) {
                throw e;
            }
            throw new KernelBuildException(
                    "The OpenCL C did not build on "
                            + session.context().device().name()
                            + (key.options().isBlank() ? "" : " with the options \"" + key.options() + "\"") + ": "
                            + e.getMessage(),
                    BuildLog.withUsersLines(driver.buildLog(program, device), key.source()));
        }
        log = BuildLog.withUsersLines(driver.buildLog(program, device), key.source());
        for (String name : driver.kernelNames(program)) {
            kernels.put(name, new KernelObjectPool(this, name));
        }
        return System.nanoTime() - start;
    }

    @Override
    protected void dispose() {
        kernels.values().forEach(KernelObjectPool::clear);
        if (program != 0) {
            session.destroy(() -> session.driver().releaseProgram(program));
        }
    }
}
