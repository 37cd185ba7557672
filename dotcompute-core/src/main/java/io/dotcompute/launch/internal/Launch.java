package io.dotcompute.launch.internal;

import io.dotcompute.device.Device;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.LaunchListener;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.transfer.internal.ArrayView;
import io.dotcompute.transfer.internal.Course;
import io.dotcompute.transfer.internal.DeviceLink;
import io.dotcompute.transfer.internal.Operation;
import io.dotcompute.transfer.internal.Turn;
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
    private final KernelRecord record;
    private final Operation operation;
    private final LaunchListener.@Nullable Ending[] endings;
    private @Nullable Turn turn;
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
        this.onJvm = engine.link().isJvm();
        String name = options.name().orElse(call.name());
        this.record = engine.ledger().record(name);
        this.operation = scope == null
                ? new Operation(name, allowedNanos(options))
                : scope.operation().part(name, allowedNanos(options));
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
        return deadline == null ? Operation.NO_DEADLINE : Waits.nanos(deadline);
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
        Turn wanted = null;
        List<ArrayArgument> arrays = call.arrays();
        for (int i = 0; i < arrays.size(); i++) {
            ArrayArgument array = arrays.get(i);
            if (array.data() instanceof DeviceArray) {
                ArrayView view = ArrayView.of(array.data());
                if (!view.belongsTo(link())) {
                    throw view.foreignTo(link(), "The array " + array.name() + " of kernel " + call.name());
                }
                wanted = (wanted == null ? new Turn() : wanted).on(view.owner(), array.written());
            }
        }
        turn = wanted == null ? null : wanted.take();
    }

    void run() {
        if (turn != null) {
            if (scope == null) {
                turn.await(operation, link().timeoutNanos());
            } else {
                scope.await(turn, operation);
            }
            for (ArrayArgument array : call.arrays()) {
                if (array.data() instanceof ArrayView view) {
                    view.owner().checkIntact();
                }
            }
        }
        operation.check();
        long items = configuration.globalSize().count();
        if (items == 0) {
            return;
        }
        if (call instanceof JavaCall java && onJvm) {
            runOnJvm(java);
        } else if (call instanceof JavaCall java
                && engine.isAdaptive()
                && turn == null
                && scope == null
                && queue() == null) {
            race(java, items);
        } else {
            runOnDevice(false);
        }
    }

    private long runOnDevice(boolean timed) {
        DeviceWork work = call.onDevice(link().context(), configuration, fastMath, record);
        return new DeviceRun(this, work, call, scope == null ? null : scope.mirrors()).run(timed);
    }

    private void runOnJvm(JavaCall java) {
        onJvm = true;
        if (queue() != null) {
            try (Course earlier = newCourse(0, 0)) {
                earlier.open(queue());
                earlier.finish();
            }
        }
        java.runOnJvm(link(), configuration, fastMath, record, operation, turn, () -> {
            if (scope != null) {
                scope.backUp(call.arrays());
            }
            starting();
        });
    }

    private void race(JavaCall java, long items) {
        Race race = java.build(link().context()).race(items, record);
        boolean timed = race.isStarting();
        long start = System.nanoTime();
        long kernelNanos = 0;
        if (race.chooseJvm(items)) {
            runOnJvm(java);
        } else {
            kernelNanos = runOnDevice(timed);
        }
        long nanos = System.nanoTime() - start;
        race.ran(onJvm, items, nanos);
        if (timed && !link().context().device().limits().unifiedMemory()) {
            race.excludeJvm(items >= WIDE_ITEMS && (kernelNanos - EMPTY_KERNEL_NANOS) * GPU_LEAD > nanos);
        }
    }

    void end(@Nullable Throwable failure) {
        if (turn != null) {
            turn.drop();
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
                    endings[i].ended(onJvm ? Device.jvm() : link().context().device(), failure);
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

    Course newCourse(long packBytes, long streamedBytes) {
        return new Course(link(), operation, turn, packBytes, streamedBytes);
    }

    String name() {
        return operation.name();
    }

    CleanStatusBuffers statusBuffers() {
        return engine.statusBuffers();
    }

    DeviceLink link() {
        return engine.link();
    }

    Operation operation() {
        return operation;
    }

    @Nullable
    Turn turn() {
        return turn;
    }

    @Nullable
    CommandQueue queue() {
        return configuration.queue().orElse(null);
    }
}
