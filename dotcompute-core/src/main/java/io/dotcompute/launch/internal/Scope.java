package io.dotcompute.launch.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.Device;
import io.dotcompute.error.ComputeException;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.memory.internal.BlockPool;
import io.dotcompute.transfer.internal.ArrayAccess;
import io.dotcompute.transfer.internal.ArrayView;
import io.dotcompute.transfer.internal.CancellationToken;
import io.dotcompute.transfer.internal.CurrentScope;
import io.dotcompute.transfer.internal.HostData;
import io.dotcompute.translate.internal.ArrayArgument;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the launches of one scope share. Used by one thread at a time. */
final class Scope implements LaunchTarget, CurrentScope.Lender {
    private static final long LOOK_AGAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final Engine engine;
    private final CancellationToken token;
    private final ScopeBufferCache scopeBuffers;
    private final UndoLog undoLog = new UndoLog();
    private @Nullable Throwable failedLaunch;
    private volatile boolean ended;

    Scope(Engine engine, CancellationToken token) {
        this.engine = engine;
        this.token = token;
        this.scopeBuffers = new ScopeBufferCache(engine.resources(), token);
    }

    <T extends @Nullable Object> T run(KernelCatalog catalog, LaunchOptions options, Function<DeviceScope, T> body) {
        CurrentScope.Lender outer = CurrentScope.swap(this);
        try {
            token.guardWrite(() -> token.onStop(undoLog::restore));
            T result = inScope(catalog, options, body);
            checkUsable();
            scopeBuffers.readAll();
            token.guardWrite(undoLog::forgetAll);
            return result;
        } finally {
            CurrentScope.swap(outer);
            shutDown();
            token.stop();
            scopeBuffers.close();
        }
    }

    CancellationToken token() {
        return token;
    }

    ScopeBufferCache scopeBuffers() {
        return scopeBuffers;
    }

    void backUp(List<ArrayArgument> arrays) {
        token.guardWrite(() -> undoLog.keep(arrays));
    }

    /** Whoever has the arrays may be waiting for the scope's memory, so the scope lends it out if anyone wants memory. */
    @Override
    public void await(ArrayAccess access, CancellationToken launch) {
        if (access.isReady()) {
            return;
        }
        BlockPool memory = engine.resources().memory().device();
        long timeoutNanos = engine.resources().timeoutNanos();
        long start = System.nanoTime();
        while (!access.comesWithin(launch, LOOK_AGAIN_NANOS)) {
            launch.check();
            long left = timeoutNanos - (System.nanoTime() - start);
            if (left <= 0) {
                throw ArrayAccess.overdue(launch, timeoutNanos);
            }
            if (memory.hasWaiters()) {
                try {
                    memory.whileSpilled(
                            scopeBuffers.group(),
                            () -> access.awaitWithoutLending(launch, left),
                            launch.remaining(memory.timeoutNanos()));
                } catch (RuntimeException e) {
                    spoil(e);
                    throw launch.translate(e);
                }
            }
        }
    }

    void spoil(Throwable failure) {
        failedLaunch = failure;
    }

    private void checkUsable() {
        if (ended) {
            throw new IllegalStateException("The scope has ended");
        }
        if (failedLaunch != null) {
            throw new ComputeException(
                    "The scope cannot go on, since one of its launches failed part-way: " + failedLaunch, failedLaunch);
        }
        token.check();
    }

    @Override
    public void launch(Call call, ExecutionConfiguration configuration, LaunchOptions options) {
        checkUsable();
        new Launch(engine, call, configuration, options, this).perform();
    }

    @Override
    public CompletableFuture<Void> launchAsync(Call call, ExecutionConfiguration configuration, LaunchOptions options) {
        launch(call, configuration, options);
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public <T extends @Nullable Object> T inScope(
            KernelCatalog catalog, LaunchOptions options, Function<DeviceScope, T> body) {
        checkUsable();
        Level level = new Level(catalog, options);
        try {
            return body.apply(level);
        } finally {
            level.end();
        }
    }

    @Override
    public CompletableFuture<Void> inScopeAsync(
            KernelCatalog catalog, LaunchOptions options, Consumer<DeviceScope> body) {
        inScope(catalog, options, Launcher.withoutResult(body));
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public Engine primaryEngine() {
        return engine;
    }

    @Override
    public List<Engine> engines() {
        return List.of(engine);
    }

    @Override
    public void shutDown() {
        ended = true;
    }

    /** The scope as one body sees it, with the arrays that this body made. */
    private final class Level extends Launcher implements DeviceScope, ArrayFactory {
        private final List<ArrayView> made = new ArrayList<>();
        private int sweepAt = 64;
        private boolean over;

        Level(KernelCatalog catalog, LaunchOptions options) {
            super(Scope.this, catalog, options);
        }

        @Override
        public DeviceArray zeros(ElementType type, long length, boolean pinned) {
            return keep(() -> engine.resources().zeros(type, length, pinned, token, scopeBuffers.group()));
        }

        @Override
        public DeviceArray copyOf(HostData values) {
            return keep(() -> engine.resources().copyOf(values, token, scopeBuffers.group()));
        }

        private DeviceArray keep(Supplier<ArrayView> maker) {
            checkUsable();
            if (over) {
                throw new IllegalStateException("The scope has ended");
            }
            if (made.size() >= sweepAt) {
                made.removeIf(array -> array.owner().isClosed());
                sweepAt = Math.max(sweepAt, 2 * made.size());
            }
            ArrayView array = maker.get();
            made.add(array);
            return array;
        }

        void end() {
            over = true;
            made.forEach(ArrayView::close);
        }

        @Override
        public void read(Object array) {
            checkArray(array);
            scopeBuffers.read(array);
            token.guardWrite(() -> undoLog.forget(array));
        }

        @Override
        public void update(Object array) {
            checkArray(array);
            scopeBuffers.outdate(array);
            token.guardWrite(() -> undoLog.forget(array));
        }

        private void checkArray(Object array) {
            checkUsable();
            if (!requireNonNull(array, "The array is null").getClass().isArray()) {
                throw new IllegalArgumentException(
                        "Expected a Java array, but got " + array + ". Device arrays have download and upload instead");
            }
        }

        @Override
        public Device device() {
            return engine.resources().context().device();
        }
    }
}
