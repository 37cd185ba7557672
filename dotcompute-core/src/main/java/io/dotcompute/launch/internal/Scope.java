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
import io.dotcompute.transfer.internal.ArrayView;
import io.dotcompute.transfer.internal.HostData;
import io.dotcompute.transfer.internal.Operation;
import io.dotcompute.transfer.internal.ScopeThreads;
import io.dotcompute.transfer.internal.Turn;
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
final class Scope implements Site, ScopeThreads.Lender {
    private static final long LOOK_AGAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final Engine engine;
    private final Operation operation;
    private final Mirrors mirrors;
    private final Backups backups = new Backups();
    private @Nullable Throwable failedLaunch;
    private volatile boolean ended;

    Scope(Engine engine, Operation operation) {
        this.engine = engine;
        this.operation = operation;
        this.mirrors = new Mirrors(engine.link(), operation);
    }

    <T extends @Nullable Object> T run(KernelCatalog catalog, LaunchOptions options, Function<DeviceScope, T> body) {
        ScopeThreads.Lender outer = ScopeThreads.swap(this);
        try {
            operation.write(() -> operation.onStop(backups::restore));
            T result = inScope(catalog, options, body);
            checkUsable();
            mirrors.readAll();
            operation.write(backups::forgetAll);
            return result;
        } finally {
            ScopeThreads.swap(outer);
            shutDown();
            operation.stop();
            mirrors.close();
        }
    }

    Operation operation() {
        return operation;
    }

    Mirrors mirrors() {
        return mirrors;
    }

    void backUp(List<ArrayArgument> arrays) {
        operation.write(() -> backups.keep(arrays));
    }

    /** Whoever has the arrays may be waiting for the scope's memory, so the scope lends it out if anyone wants memory. */
    @Override
    public void await(Turn turn, Operation launch) {
        if (turn.isReady()) {
            return;
        }
        BlockPool memory = engine.link().memory().device();
        long timeoutNanos = engine.link().timeoutNanos();
        long start = System.nanoTime();
        while (!turn.comesWithin(launch, LOOK_AGAIN_NANOS)) {
            launch.check();
            long left = timeoutNanos - (System.nanoTime() - start);
            if (left <= 0) {
                throw Turn.overdue(launch, timeoutNanos);
            }
            if (memory.hasWaiters()) {
                try {
                    memory.whileParked(
                            mirrors.claim(),
                            () -> turn.awaitWithoutLending(launch, left),
                            launch.limit(memory.timeoutNanos()));
                } catch (RuntimeException e) {
                    spoil(e);
                    throw launch.explain(e);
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
        operation.check();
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
    public Engine home() {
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
    private final class Level extends Launcher implements DeviceScope, ArrayMaker {
        private final List<ArrayView> made = new ArrayList<>();
        private int sweepAt = 64;
        private boolean over;

        Level(KernelCatalog catalog, LaunchOptions options) {
            super(Scope.this, catalog, options);
        }

        @Override
        public DeviceArray zeros(ElementType type, long length, boolean pinned) {
            return keep(() -> engine.link().zeros(type, length, pinned, operation, mirrors.claim()));
        }

        @Override
        public DeviceArray copyOf(HostData values) {
            return keep(() -> engine.link().copyOf(values, operation, mirrors.claim()));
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
            mirrors.read(array);
            operation.write(() -> backups.forget(array));
        }

        @Override
        public void update(Object array) {
            checkArray(array);
            mirrors.outdate(array);
            operation.write(() -> backups.forget(array));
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
            return engine.link().context().device();
        }
    }
}
