package io.dotcompute.launch.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.Device;
import io.dotcompute.device.internal.CancellationToken;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.LaunchListener;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.launch.Placement;
import io.dotcompute.launch.internal.device.DeviceLaunch;
import io.dotcompute.launch.internal.device.MergedRequest;
import io.dotcompute.launch.internal.device.ResidentLaunch;
import io.dotcompute.launch.internal.jvm.PlacementSelector;
import io.dotcompute.launch.internal.kernel.Call;
import io.dotcompute.launch.internal.kernel.JavaCall;
import io.dotcompute.launch.internal.kernel.KernelBuilds;
import io.dotcompute.launch.internal.kernel.PlannedLaunch;
import io.dotcompute.launch.internal.scope.Scope;
import io.dotcompute.launch.internal.stats.KernelStats;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.transfer.internal.ArrayAccess;
import io.dotcompute.transfer.internal.ArrayView;
import io.dotcompute.transfer.internal.CommandStream;
import io.dotcompute.transfer.internal.DeviceResources;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.JavaKernel;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The life cycle of one launch: {@link #begin}, then {@link #run} at most once, then {@link #close} exactly once. A
 * launch that its scope defers ends later, when the scope's stream has waited for it.
 */
public final class Launch implements CommandStream.Completion {
    private final Engine engine;
    private final Call call;
    private final ExecutionConfiguration configuration;
    private final LaunchOptions options;
    private final @Nullable Scope scope;
    private final KernelStats stats;
    private final CancellationToken token;
    private final CommandStream stream;
    private final LaunchListener.@Nullable Ending[] endings;
    private @Nullable ArrayAccess access;
    private Runnable faultCheck = () -> {};
    private @Nullable MergedRequest merged;
    private PlacementSelector.@Nullable Run placed;
    private boolean async;
    private boolean onJvm;
    private boolean started;
    private boolean deferred;

    public Launch(
            Engine engine,
            Call call,
            ExecutionConfiguration configuration,
            LaunchOptions options,
            @Nullable Scope scope) {
        this.engine = engine;
        this.call = call;
        this.configuration = configuration;
        this.options = options;
        this.scope = scope;
        this.onJvm = engine.resources().isJvm();
        if (scope != null
                && options.deadline().isPresent()
                && scope.stream().scopeToken().part("", allowedNanos(options)).hasOwnDeadline()) {
            // Earlier launches must not use up this one's time.
            scope.stream().awaitDeferred();
        }
        String name = options.name().orElse(call.name());
        this.stats = engine.stats().record(name);
        this.token = scope == null
                ? new CancellationToken(name, allowedNanos(options))
                : scope.stream().scopeToken().part(name, allowedNanos(options));
        this.endings = engine.listeners.started(stats.name);
        this.stream = scope == null
                ? new CommandStream(engine.resources(), token)
                : scope.stream().begin(token);
    }

    static long allowedNanos(LaunchOptions options) {
        Duration deadline = options.deadline().orElse(null);
        return deadline == null ? CancellationToken.NO_DEADLINE : Waits.nanos(deadline);
    }

    /** Runs all three steps on the caller's thread. */
    public void perform() {
        try {
            begin();
            run();
            if (merged != null) {
                merged.finish();
            }
        } catch (Throwable e) {
            close(e);
            throw e;
        }
        close(null);
    }

    /** Queues for the launch's device arrays. */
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
        if (wanted != null) {
            stream.request(wanted);
            access = wanted;
        }
    }

    /** As {@link #run}, on a launcher thread. Gives the request to wait for, if the launch was queued for merging. */
    @Nullable
    MergedRequest runAsync() {
        async = true;
        run();
        return merged;
    }

    private void run() {
        Throwable earlier = scope == null ? null : scope.stream().unreportedFailure();
        if (earlier != null && options.deferredFaults()) {
            // The device would skip it too, had the stream's timer not seen the fault first.
            deferred = true;
            end(earlier);
            return;
        }
        stream.awaitAccess();
        token.check();
        long items = configuration.globalSize().count();
        if (items == 0) {
            return;
        }
        if ((options.raceCheck() || engine.checksRaces()) && call instanceof JavaCall java) {
            checkRaces(java);
        }
        if (call instanceof JavaCall java && onJvm) {
            runOnJvm(java);
        } else if (call instanceof JavaCall java
                && engine.placement() == Placement.ADAPTIVE
                && access == null
                && scope == null
                && queue() == null) {
            KernelBuilds builds = java.builds(resources().context());
            placed = builds.selector(items, stats).choose(items, engine.inFlight());
            if (placed.onJvm) {
                runOnJvm(java);
                placed.serialNanosPerItem =
                        java.kernel().needs(JavaKernel.Feature.WHOLE_GROUPS) ? 0 : builds.jvmNanosPerUnit;
            } else {
                placed.kernelNanos = runOnDevice(placed.timed);
            }
        } else {
            runOnDevice(false);
        }
    }

    private void checkRaces(JavaCall java) {
        if (queue() != null) {
            stream.open(queue());
        }
        // Earlier commands may still write the arrays, or fault.
        stream.drain();
        java.checkRaces(
                resources(),
                configuration,
                options.fastMath(),
                stats,
                token,
                stream,
                scope == null || onJvm ? null : scope.buffers());
    }

    private long runOnDevice(boolean timed) {
        DeviceContext context = resources().context();
        KernelBuilds builds = access != null
                        && call instanceof JavaCall java
                        && (scope == null || !scope.stream().hasChecks())
                ? java.builds(context)
                : null;
        ResidentLaunch resident =
                builds == null ? null : builds.find((JavaCall) call, configuration, options.fastMath());
        if (resident == null) {
            PlannedLaunch planned = call.onDevice(context, configuration, options.fastMath(), stats);
            resident = builds == null ? null : builds.keep(ResidentLaunch.of(planned, configuration, stats.build()));
            if (resident == null) {
                RequestMerger merger = scope == null && options.merging() && !timed ? engine.merger() : null;
                if (merger == null) {
                    return runAlone(planned, timed);
                }
                merged = merger.run(this, planned, async, () -> runAlone(planned, false));
                return 0;
            }
        }
        stats.use(resident.build());
        resident.run(this);
        return 0;
    }

    private long runAlone(PlannedLaunch planned, boolean timed) {
        try (DeviceLaunch launch = new DeviceLaunch(this, planned, scope)) {
            return launch.run(timed);
        }
    }

    private void runOnJvm(JavaCall java) {
        onJvm = true;
        if (queue() != null) {
            stream.open(queue());
            stream.drain();
        }
        java.runOnJvm(resources(), configuration, options.fastMath(), stats, token, () -> {
            if (scope != null) {
                scope.backUp(java, configuration);
            }
            starting();
        });
    }

    /** From here on, a failure may leave arrays partly written. */
    public void starting() {
        started = true;
    }

    /** Whether a scope may return from this launch before it has run. */
    public boolean mayDefer(boolean mayFault) {
        // The application orders its own commands on a raw buffer or queue by the launch's return. And the next
        // launch must find this one's writes in the objects that it packs.
        boolean waits = queue() != null;
        for (int i = 0; scope != null && i < call.arrays().size(); i++) {
            ArrayArgument array = call.arrays().get(i);
            waits |= array.data() instanceof Buffer || array.movesWithEachLaunch();
        }
        return scope != null && !waits && !token.hasOwnDeadline() && (!mayFault || options.deferredFaults());
    }

    /** Leaves the end of the launch to the scope's next wait, which then runs the check. */
    public void defer(Runnable faultCheck) {
        this.faultCheck = faultCheck;
        stream.defer(this);
        deferred = true;
    }

    @Override
    public void complete() {
        faultCheck.run();
    }

    void close(@Nullable Throwable failure) {
        try (stream) {
            if (merged != null && failure != null) {
                merged.fail(failure);
                // The merged launch goes on, but must not copy this call's results back any more.
                token.stop();
                merged.stop();
            }
            if (placed != null && failure == null) {
                placed.ended(resources().context().device());
            }
            if (scope != null && started && failure != null) {
                scope.stream().fail(failure);
            }
        } finally {
            if (!deferred) {
                report(failure);
            }
        }
    }

    @Override
    public void end(@Nullable Throwable failure) {
        requireNonNull(scope).stream().afterOperation(() -> report(failure));
    }

    private void report(@Nullable Throwable failure) {
        stats.count(onJvm, failure != null);
        LaunchListeners.ended(
                endings, onJvm ? Device.jvm() : resources().context().device(), failure);
    }

    public Engine engine() {
        return engine;
    }

    public DeviceResources resources() {
        return engine.resources();
    }

    public CancellationToken token() {
        return token;
    }

    public CommandStream stream() {
        return stream;
    }

    public @Nullable ArrayAccess access() {
        return access;
    }

    public @Nullable CommandQueue queue() {
        return configuration.queue().orElse(null);
    }

    public String name() {
        return token.name();
    }
}
