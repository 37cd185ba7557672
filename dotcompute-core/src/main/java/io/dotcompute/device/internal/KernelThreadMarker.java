package io.dotcompute.device.internal;

import org.jspecify.annotations.Nullable;

/**
 * Tells a kernel's {@code get} and {@code set} on the JVM from the host's. A kernel's launch has locked its arrays
 * already, so it touches their memory directly; the host must first lock them itself.
 */
public final class KernelThreadMarker {
    private static final ThreadLocal<boolean[]> INSIDE = ThreadLocal.withInitial(() -> new boolean[1]);
    /** Spares one caller the thread-local look-up. A thread sees itself here only while it is inside. */
    private static @Nullable Thread latest;

    private KernelThreadMarker() {}

    public static void runInside(Runnable kernel) {
        boolean[] inside = INSIDE.get();
        inside[0] = true;
        latest = Thread.currentThread();
        try {
            kernel.run();
        } finally {
            inside[0] = false;
            if (Thread.currentThread().equals(latest)) {
                latest = null;
            }
        }
    }

    public static boolean isInside() {
        Thread thread = Thread.currentThread();
        return WorkerPool.isWorker(thread) || thread.equals(latest) || INSIDE.get()[0];
    }
}
