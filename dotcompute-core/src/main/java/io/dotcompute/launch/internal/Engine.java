package io.dotcompute.launch.internal;

import io.dotcompute.batch.internal.BatchRegistry;
import io.dotcompute.device.Context;
import io.dotcompute.device.internal.CancellationToken;
import io.dotcompute.device.internal.Settings;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.LaunchListener;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.launch.Placement;
import io.dotcompute.launch.ProbeResult;
import io.dotcompute.launch.internal.async.AsyncExecutor;
import io.dotcompute.launch.internal.device.StatusBuffers;
import io.dotcompute.launch.internal.kernel.Call;
import io.dotcompute.launch.internal.kernel.KernelBuilds;
import io.dotcompute.launch.internal.kernel.KernelCatalog;
import io.dotcompute.launch.internal.scope.Scope;
import io.dotcompute.launch.internal.stats.KernelStatsRegistry;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.transfer.internal.DeviceResources;
import io.dotcompute.translate.internal.JavaKernel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs launches and scopes on one device, and knows how many are in flight. It does not own its pools. */
public final class Engine implements LaunchTarget, AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

    private final DeviceResources resources;
    private final KernelStatsRegistry stats;
    private final Placement placement;
    private final boolean raceCheck;
    private final long closeTimeoutNanos;
    private final AsyncExecutor async;
    private final HealthProbe probe;
    private final StatusBuffers statusBuffers;
    private final BatchRegistry batches;
    private final @Nullable RequestMerger merger;
    private final AtomicInteger inFlight = new AtomicInteger();
    final LaunchListeners listeners = new LaunchListeners();
    private volatile boolean closed;

    public Engine(StreamPool queues, MemoryPoolManager memory, EngineSettings settings) {
        if (!queues.context().equals(memory.context())) {
            throw new IllegalArgumentException(
                    "The StreamPool and the MemoryPoolManager must share a context, but one has the " + queues.context()
                            + " and the other has another " + memory.context());
        }
        this.resources = new DeviceResources(queues, memory, settings.kernelTimeout());
        this.stats = KernelStatsRegistry.of(resources.context());
        this.placement = settings.placement();
        this.raceCheck = settings.raceCheck();
        this.closeTimeoutNanos = Waits.nanos(settings.closeTimeout());
        this.async = new AsyncExecutor(resources);
        this.statusBuffers = new StatusBuffers(resources.context());
        this.probe = new HealthProbe(resources, () -> inFlight.get() > 0);
        this.batches = new BatchRegistry(
                resources.context(),
                settings.maxWaiters(),
                resources.queues().timeoutNanos(),
                resources.timeoutNanos(),
                listeners::batchStarted);
        this.merger = settings.merging() && !resources.isJvm() ? new RequestMerger(resources, batches) : null;
    }

    public BatchRegistry batches() {
        return batches;
    }

    boolean checksRaces() {
        return raceCheck;
    }

    /** Null if merging is off. */
    @Nullable
    RequestMerger merger() {
        return merger;
    }

    public DeviceResources resources() {
        return resources;
    }

    public KernelStatsRegistry stats() {
        return stats;
    }

    public Placement placement() {
        return placement;
    }

    public StatusBuffers statusBuffers() {
        return statusBuffers;
    }

    /** Each launch takes a snapshot, so the list may change at any time. */
    public List<LaunchListener> listeners() {
        return listeners.all;
    }

    int inFlight() {
        return inFlight.get();
    }

    public boolean isUp() {
        return !closed && resources.context().state() == Context.State.READY;
    }

    private void enter() {
        inFlight.incrementAndGet();
        if (closed) {
            leave();
            throw refusal();
        }
    }

    private void leave() {
        inFlight.decrementAndGet();
    }

    public static IllegalStateException refusal() {
        return new IllegalStateException("The runtime is closed");
    }

    /** Builds a kernel ahead of its first launch. */
    public void prepare(JavaKernel kernel) {
        stats.record(kernel.name())
                .use(KernelBuilds.of(resources.context(), kernel)
                        .variant(kernel, false)
                        .report());
    }

    public ProbeResult probe(Duration timeout) {
        return primaryEngine().probe.run(Waits.nanos(Settings.positive("The time-out", timeout)));
    }

    @Override
    public void launch(Call call, ExecutionConfiguration configuration, LaunchOptions options) {
        enter();
        try {
            new Launch(this, call, configuration, options, null).perform();
        } finally {
            leave();
        }
    }

    @Override
    public CompletableFuture<Void> launchAsync(Call call, ExecutionConfiguration configuration, LaunchOptions options) {
        enter();
        Launch launch = new Launch(this, call, configuration, options, null);
        Consumer<@Nullable Throwable> end = failure -> {
            launch.close(failure);
            leave();
        };
        try {
            launch.begin();
        } catch (RuntimeException | Error e) {
            end.accept(e);
            throw e;
        }
        return async.launch(launch.token(), launch.access(), launch::runAsync, end);
    }

    @Override
    public <T extends @Nullable Object> T inScope(
            KernelCatalog catalog, LaunchOptions options, Function<DeviceScope, T> body) {
        enter();
        try {
            return new Scope(this, scopeToken(options)).run(catalog, options, body);
        } finally {
            leave();
        }
    }

    @Override
    public CompletableFuture<Void> inScopeAsync(
            KernelCatalog catalog, LaunchOptions options, Consumer<DeviceScope> body) {
        enter();
        CancellationToken token = scopeToken(options);
        return async.scope(
                token,
                () -> new Scope(this, token).run(catalog, options, Launcher.withoutResult(body)),
                failure -> leave());
    }

    private static CancellationToken scopeToken(LaunchOptions options) {
        return new CancellationToken(options.name().orElse("A scope"), Launch.allowedNanos(options));
    }

    @Override
    public Engine primaryEngine() {
        if (closed) {
            throw refusal();
        }
        return this;
    }

    @Override
    public List<Engine> engines() {
        return List.of(this);
    }

    @Override
    public void shutDown() {
        closed = true;
    }

    @Override
    public void close() {
        shutDown();
        long start = System.nanoTime();
        while (inFlight.get() > 0
                && System.nanoTime() - start < closeTimeoutNanos
                && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
        if (inFlight.get() > 0) {
            LOG.warn(
                    "Closing the runtime on {} with {} launches or scopes still in flight",
                    resources.context().device(),
                    inFlight.get());
        }
        async.close();
        batches.close();
        if (merger != null) {
            merger.close();
        }
        resources.close();
        statusBuffers.close();
    }
}
