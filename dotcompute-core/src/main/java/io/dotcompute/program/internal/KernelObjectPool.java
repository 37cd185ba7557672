package io.dotcompute.program.internal;

import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.KernelInfo;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The idle native objects of one kernel. Setting arguments on one from two threads crashes, so each has one user at a time. */
final class KernelObjectPool {
    private static final int MAX_IDLE = 32;

    private final Build build;
    private final String name;
    private final KernelInfo info;
    private final Queue<KernelInstance> idle = new ArrayBlockingQueue<>(MAX_IDLE);

    /** The one last used, which needs no lock and is likely to have most of its arguments already. */
    private final AtomicReference<@Nullable KernelInstance> latest = new AtomicReference<>();

    KernelObjectPool(Build build, String name) {
        this.build = build;
        this.name = name;
        Session session = build.session();
        long first = session.driver().createKernel(build.program(), name);
        try {
            // Queried before any argument is set, since local ones would count as the kernel's own memory.
            this.info = session.driver()
                    .kernelInfo(first, session.context().device().handle());
        } catch (RuntimeException e) {
            release(first);
            throw e;
        }
        idle.add(new KernelInstance(this, first, info.arguments().size()));
    }

    Build build() {
        return build;
    }

    KernelInfo info() {
        return info;
    }

    /** Takes over the caller's reference to the build. */
    KernelInstance borrow() {
        KernelInstance instance = poll();
        try {
            if (instance == null) {
                instance = new KernelInstance(
                        this,
                        build.session().driver().createKernel(build.program(), name),
                        info.arguments().size());
            }
        } catch (RuntimeException e) {
            RuntimeException explained = build.session().explain(e);
            build.release();
            throw explained;
        }
        return instance;
    }

    private @Nullable KernelInstance poll() {
        KernelInstance instance = latest.getAndSet(null);
        return instance != null ? instance : idle.poll();
    }

    void giveBack(KernelInstance instance) {
        if (!latest.compareAndSet(null, instance) && !idle.offer(instance)) {
            release(instance.handle());
        }
        build.release();
    }

    void clear() {
        for (KernelInstance instance = poll(); instance != null; instance = poll()) {
            release(instance.handle());
        }
    }

    private void release(long kernel) {
        Session.quietly(() -> build.session().driver().releaseKernel(kernel));
    }
}
