package io.dotcompute.launch.internal.scope;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.Device;
import io.dotcompute.device.internal.CancellationToken;
import io.dotcompute.error.ComputeException;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.launch.internal.Engine;
import io.dotcompute.launch.internal.Launch;
import io.dotcompute.launch.internal.LaunchTarget;
import io.dotcompute.launch.internal.Launcher;
import io.dotcompute.launch.internal.array.ArrayFactory;
import io.dotcompute.launch.internal.jvm.UndoLog;
import io.dotcompute.launch.internal.kernel.Call;
import io.dotcompute.launch.internal.kernel.JavaCall;
import io.dotcompute.launch.internal.kernel.KernelCatalog;
import io.dotcompute.memory.internal.HostData;
import io.dotcompute.transfer.internal.ArrayView;
import io.dotcompute.transfer.internal.CurrentScope;
import io.dotcompute.transfer.internal.ScopeStream;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.table.PackedArguments;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the launches of one scope share. Used by one thread at a time. */
public final class Scope implements LaunchTarget {
    private final Engine engine;
    private final CancellationToken token;
    private final ScopeStream stream;
    private final ScopeBufferCache buffers;
    private final UndoLog undoLog = new UndoLog();
    private @Nullable DeferredFaults faults;
    private volatile boolean ended;

    public Scope(Engine engine, CancellationToken token) {
        this.engine = engine;
        this.token = token;
        this.stream = new ScopeStream(engine.resources(), token);
        this.buffers = new ScopeBufferCache(engine.resources(), stream, undoLog);
    }

    public <T extends @Nullable Object> T run(
            KernelCatalog catalog, LaunchOptions options, Function<DeviceScope, T> body) {
        CurrentScope.drain();
        ScopeStream outer = CurrentScope.swap(stream);
        boolean succeeded = false;
        try {
            token.guardWrite(() -> token.onStop(undoLog::restore));
            T result = runBody(catalog, options, body);
            checkUsable();
            fetch(buffers::readAll);
            token.guardWrite(undoLog::forgetAll);
            succeeded = true;
            return result;
        } catch (Throwable e) {
            stream.abandon(e);
            throw e;
        } finally {
            CurrentScope.swap(outer);
            shutDown();
            token.stop();
            buffers.close();
            if (faults != null) {
                faults.close(succeeded);
            }
        }
    }

    /** If the body fails, a fault in its deferred launches came first, and so is the one to throw. */
    private <T extends @Nullable Object> T runBody(
            KernelCatalog catalog, LaunchOptions options, Function<DeviceScope, T> body) {
        try {
            return inScope(catalog, options, body);
        } catch (Throwable later) {
            try {
                stream.awaitDeferred();
            } catch (Throwable first) {
                if (!token.hasEnded() && !Thread.currentThread().isInterrupted()) {
                    first.addSuppressed(later);
                    throw first;
                }
            }
            throw later;
        }
    }

    /** Enqueues downloads, and waits for them and all deferred work. */
    private void fetch(Runnable downloads) {
        try (ScopeStream operation = stream.begin(token)) {
            operation.awaitAccess();
            downloads.run();
            operation.finish();
        }
    }

    public ScopeStream stream() {
        return stream;
    }

    public ScopeBufferCache buffers() {
        return buffers;
    }

    /** Null if there is no memory for it, so that a launch that may fault has to wait. */
    public @Nullable DeferredFaults faults() {
        if (faults == null) {
            faults = DeferredFaults.tryCreate(stream, engine);
        }
        return faults;
    }

    /** Keeps what the launch that is starting on the JVM device may overwrite in its arrays. */
    public void backUp(JavaCall call, ExecutionConfiguration configuration) {
        if (call.arrays().stream().anyMatch(ArrayArgument::written)) {
            token.guardWrite(() -> undoLog.keep(call, configuration));
        }
    }

    private void checkUsable() {
        if (ended) {
            throw new IllegalStateException("The scope has ended");
        }
        Throwable failure = stream.reportedFailure();
        if (failure != null) {
            throw new ComputeException(
                    "The scope cannot go on, since one of its launches failed part-way: " + failure, failure);
        }
        token.check();
    }

    @Override
    public void launch(Call given, ExecutionConfiguration configuration, LaunchOptions options) {
        checkUsable();
        Call call = given instanceof JavaCall java ? withCurrentObjects(java) : given;
        new Launch(engine, call, configuration, options, this).perform();
    }

    /** An array of the scope may also lie in an object, which a launch copies from the host and writes back to the host. */
    private JavaCall withCurrentObjects(JavaCall call) {
        PackedArguments objects = call.objects();
        if (objects == null) {
            return call;
        }
        List<DeviceCopy> ahead = buffers.writtenAmong(objects);
        if (!ahead.isEmpty()) {
            fetch(() -> ahead.forEach(copy -> buffers.writeBack(copy, List.of())));
        }
        buffers.outdateWrittenBy(objects);
        return ahead.isEmpty() ? call : call.readAgain();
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
            return keep(() -> engine.resources().zeros(stream, type, length, pinned));
        }

        @Override
        public DeviceArray copyOf(HostData values) {
            return keep(() -> engine.resources().copyOf(stream, values));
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
            try (ScopeStream unused = stream.begin(token)) {
                ArrayView array = maker.get();
                made.add(array);
                return array;
            }
        }

        void end() {
            over = true;
            made.forEach(ArrayView::close);
        }

        @Override
        public void read(Object array) {
            checkArray(array);
            fetch(() -> buffers.read(array));
            token.guardWrite(() -> undoLog.forget(array));
        }

        @Override
        public void update(Object array) {
            checkArray(array);
            try (ScopeStream unused = stream.begin(token)) {
                buffers.outdate(array);
            }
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
