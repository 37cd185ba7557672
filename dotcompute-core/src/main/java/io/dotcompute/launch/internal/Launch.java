package io.dotcompute.launch.internal;

import io.dotcompute.device.Device;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.LaunchListener;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.transfer.internal.ArrayAccess;
import io.dotcompute.transfer.internal.ArrayView;
import io.dotcompute.transfer.internal.CancellationToken;
import io.dotcompute.transfer.internal.CommandStream;
import io.dotcompute.transfer.internal.DeviceResources;
import io.dotcompute.translate.internal.ArrayArgument;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One launch, from its call to its end: {@link #begin}, then {@link #run} at most once, then {@link #end} exactly once. */
final class Launch {
    private static final Logger LOG = LoggerFactory.getLogger(Launch.class);
    /** So many items fill a GPU, which then computes at least {@link #GPU_LEAD} times as fast as the host. */
    private static final long WIDE_ITEMS = 1 << 14;

    private static final int GPU_LEAD = 8;
    private static final long EMPTY_KERNEL_NANOS = 100_000;

    private final Engine engine;
    private final Call call;
    private final ExecutionConfiguration configuration;
    private final boolean fastMath;
    private final @Nullable Scope scope;
    private final KernelStats record;
    private final CancellationToken token;
    private final LaunchListener.@Nullable Ending[] endings;
    private @Nullable ArrayAccess access;
    private boolean onJvm;
    private boolean started;

    Launch(
            Engine engine,
            Call call,
            ExecutionConfiguration configuration,
            LaunchOptions options,
            @Nullable Scope scope) {
        this.engine = engine;
        this.call = call;
        this.configuration = configuration;
        this.fastMath = options.fastMath();
        this.scope = scope;
        this.onJvm = engine.resources().isJvm();
        String name = options.name().orElse(call.name());
        this.record = engine.stats().record(name);
        this.token = scope == null
                ? new CancellationToken(name, allowedNanos(options))
                : scope.token().part(name, allowedNanos(options));
        LaunchListener[] listeners = engine.listeners();
        this.endings = new LaunchListener.Ending[listeners.length];
        for (int i = 0; i < listeners.length; i++) {
            try {
                endings[i] = listeners[i].started(record.name);
            } catch (RuntimeException e) {
                LOG.warn("A launch listener failed", e);
            }
        }
    }

    static long allowedNanos(LaunchOptions options) {
        Duration deadline = options.deadline().orElse(null);
        return deadline == null ? CancellationToken.NO_DEADLINE : Waits.nanos(deadline);
    }

    /** Runs all three steps on the caller's thread. */
    void perform() {
        Throwable failure = null;
        try {
            begin();
            run();
        } catch (RuntimeException | Error e) {
            failure = e;
            throw e;
        } finally {
            end(failure);
        }
    }

    /** Takes the launch's place in the order of its device arrays. */
    void begin() {
        ArrayAccess wanted = null;
        List<ArrayArgument> arrays = call.arrays();
        for (int i = 0; i < arrays.size(); i++) {
            ArrayArgument array = arrays.get(i);
            if (array.data() instanceof DeviceArray) {
                ArrayView view = ArrayView.of(array.data());
                if (!view.belongsTo(resources())) {
                    throw view.foreignTo(resources(), "The array " + array.name() + " of kernel " + call.name());
                }
                wanted = (wanted == null ? new ArrayAccess() : wanted).on(view.owner(), array.written());
            }
        }
        access = wanted == null ? null : wanted.take();
    }

    void run() {
        if (access != null) {
            if (scope == null) {
                access.await(token, resources().timeoutNanos());
            } else {
                scope.await(access, token);
            }
            for (ArrayArgument array : call.arrays()) {
                if (array.data() instanceof ArrayView view) {
                    view.owner().checkIntact();
                }
            }
        }
        token.check();
        long items = configuration.globalSize().count();
        if (items == 0) {
            return;
        }
        if (call instanceof JavaCall java && onJvm) {
            runOnJvm(java);
        } else if (call instanceof JavaCall java
                && engine.isAdaptive()
                && access == null
                && scope == null
                && queue() == null) {
            selector(java, items);
        } else {
            runOnDevice(false);
        }
    }

    private long runOnDevice(boolean timed) {
        DeviceWork work = call.onDevice(resources().context(), configuration, fastMath, record);
        return new DeviceRun(this, work, call, scope == null ? null : scope.scopeBuffers()).run(timed);
    }

    private void runOnJvm(JavaCall java) {
        onJvm = true;
        if (queue() != null) {
            try (CommandStream earlier = newStream(0, 0)) {
                earlier.open(queue());
                earlier.finish();
            }
        }
        java.runOnJvm(resources(), configuration, fastMath, record, token, access, () -> {
            if (scope != null) {
                scope.backUp(call.arrays());
            }
            starting();
        });
    }

    private void selector(JavaCall java, long items) {
        PlacementSelector selector = java.build(resources().context()).selector(items, record);
        boolean timed = selector.isStarting();
        long start = System.nanoTime();
        long kernelNanos = 0;
        if (selector.chooseJvm(items)) {
            runOnJvm(java);
        } else {
            kernelNanos = runOnDevice(timed);
        }
        long nanos = System.nanoTime() - start;
        selector.ran(onJvm, items, nanos);
        if (timed && !resources().context().device().limits().unifiedMemory()) {
            selector.excludeJvm(items >= WIDE_ITEMS && (kernelNanos - EMPTY_KERNEL_NANOS) * GPU_LEAD > nanos);
        }
    }

    void end(@Nullable Throwable failure) {
        if (access != null) {
            access.release();
        }
        record.launches.increment();
        if (onJvm) {
            record.jvmLaunches.increment();
        }
        if (failure != null) {
            record.failures.increment();
            if (scope != null && started) {
                scope.spoil(failure);
            }
        }
        for (int i = endings.length - 1; i >= 0; i--) {
            try {
                if (endings[i] != null) {
                    endings[i].ended(
                            onJvm ? Device.jvm() : resources().context().device(), failure);
                }
            } catch (RuntimeException e) {
                LOG.warn("A launch listener failed", e);
            }
        }
    }

    /** From here on, a failure may leave arrays partly written. */
    void starting() {
        started = true;
    }

    CommandStream newStream(long packBytes, long streamedBytes) {
        return new CommandStream(resources(), token, access, packBytes, streamedBytes);
    }

    String name() {
        return token.name();
    }

    StatusBufferPool statusBuffers() {
        return engine.statusBuffers();
    }

    DeviceResources resources() {
        return engine.resources();
    }

    CancellationToken token() {
        return token;
    }

    @Nullable
    ArrayAccess access() {
        return access;
    }

    @Nullable
    CommandQueue queue() {
        return configuration.queue().orElse(null);
    }
}
