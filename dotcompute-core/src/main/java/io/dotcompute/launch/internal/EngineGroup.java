package io.dotcompute.launch.internal;

import io.dotcompute.device.Context;
import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.launch.internal.kernel.Call;
import io.dotcompute.launch.internal.kernel.KernelCatalog;
import io.dotcompute.launch.internal.kernel.SourceCall;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.transfer.internal.ArrayView;
import io.dotcompute.translate.internal.ArrayArgument;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends each launch to the least busy device that is up, unless its arrays or its queue tie it to one. */
public final class EngineGroup implements LaunchTarget {
    private final List<Engine> engines;
    private final AtomicInteger rotation = new AtomicInteger();
    private volatile boolean closed;

    public EngineGroup(List<Engine> engines) {
        this.engines = engines;
    }

    private Engine engineFor(Call call, ExecutionConfiguration configuration) {
        checkOpen();
        Context tie = configuration.queue().map(CommandQueue::context).orElse(null);
        for (ArrayArgument array : call.arrays()) {
            if (tie == null && array.data() instanceof ArrayView view) {
                tie = view.owner().resources().context();
            } else if (tie == null && array.data() instanceof Buffer buffer) {
                tie = buffer.context();
            }
        }
        for (Engine engine : engines) {
            if (engine.resources().context().equals(tie)) {
                return engine;
            }
        }
        return leastBusy(call instanceof SourceCall);
    }

    /** Equally busy devices take turns. If all are down, the first says so. */
    private Engine leastBusy(boolean needsOpenCl) {
        int first = rotation.getAndIncrement();
        Engine best = null;
        for (int i = 0; i < engines.size(); i++) {
            Engine engine = engines.get(Math.floorMod(first + i, engines.size()));
            if (engine.isUp()
                    && !(needsOpenCl && engine.resources().isJvm())
                    && (best == null || engine.inFlight() < best.inFlight())) {
                best = engine;
            }
        }
        return best != null ? best : engines.get(0);
    }

    /** A scope does not say beforehand which arrays it will use, so it goes where the lasting ones are. */
    private Engine engineForScope() {
        checkOpen();
        return engines.stream()
                .filter(engine -> engine.isUp() && engine.resources().hasLastingArrays())
                .findFirst()
                .orElseGet(() -> leastBusy(engines.stream()
                        .anyMatch(engine -> engine.isUp() && !engine.resources().isJvm())));
    }

    @Override
    public void launch(Call call, ExecutionConfiguration configuration, LaunchOptions options) {
        engineFor(call, configuration).launch(call, configuration, options);
    }

    @Override
    public CompletableFuture<Void> launchAsync(Call call, ExecutionConfiguration configuration, LaunchOptions options) {
        return engineFor(call, configuration).launchAsync(call, configuration, options);
    }

    @Override
    public <T extends @Nullable Object> T inScope(
            KernelCatalog catalog, LaunchOptions options, Function<DeviceScope, T> body) {
        return engineForScope().inScope(catalog, options, body);
    }

    @Override
    public CompletableFuture<Void> inScopeAsync(
            KernelCatalog catalog, LaunchOptions options, Consumer<DeviceScope> body) {
        return engineForScope().inScopeAsync(catalog, options, body);
    }

    /** Arrays join those that there are, so that one launch can use them all. */
    @Override
    public Engine primaryEngine() {
        checkOpen();
        return engines.stream()
                .filter(Engine::isUp)
                .min(Comparator.comparing((Engine engine) -> !engine.resources().hasLastingArrays())
                        .thenComparing(engine -> engine.resources().isJvm()))
                .orElse(engines.get(0));
    }

    @Override
    public List<Engine> engines() {
        return engines;
    }

    private void checkOpen() {
        if (closed) {
            throw Engine.refusal();
        }
    }

    @Override
    public void shutDown() {
        closed = true;
    }
}
