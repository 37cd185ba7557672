package io.dotcompute;

import static java.util.Objects.requireNonNull;

import io.dotcompute.batch.BatchStatistics;
import io.dotcompute.batch.Batcher;
import io.dotcompute.batch.internal.BatchRegistry;
import io.dotcompute.batch.internal.FunctionBatcher;
import io.dotcompute.compiler.OpenCLCompiler;
import io.dotcompute.compiler.internal.CloseableStack;
import io.dotcompute.compiler.internal.DeviceCompiler;
import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.device.internal.Internals;
import io.dotcompute.error.ComputeException;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.Snapshot;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.launch.KernelStatistics;
import io.dotcompute.launch.LaunchListener;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.launch.Placement;
import io.dotcompute.launch.ProbeResult;
import io.dotcompute.launch.Resident;
import io.dotcompute.launch.TransferStatistics;
import io.dotcompute.launch.internal.Engine;
import io.dotcompute.launch.internal.EngineGroup;
import io.dotcompute.launch.internal.LaunchTarget;
import io.dotcompute.launch.internal.Launcher;
import io.dotcompute.launch.internal.array.ArrayFactory;
import io.dotcompute.launch.internal.array.ResidentValue;
import io.dotcompute.launch.internal.kernel.KernelCatalog;
import io.dotcompute.launch.internal.stats.KernelStatsRegistry;
import io.dotcompute.launch.internal.stats.TransferTotals;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.internal.HostData;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.transfer.internal.CommandStream;
import io.dotcompute.transfer.internal.CurrentScope;
import io.dotcompute.transfer.internal.DeviceResources;
import io.dotcompute.translate.internal.table.GraphSnapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A runtime on one engine, or on a group of them. */
final class DefaultRuntime extends Launcher implements ComputeRuntime, ArrayFactory {
    private final DeviceCompiler compiler;
    private final List<ComputeRuntime> members;
    private final CloseableStack parts;
    private final Engine first;
    private final List<LaunchListener> listeners = new ArrayList<>();
    private final AtomicBoolean closing = new AtomicBoolean();
    private final CompletableFuture<Void> closed = new CompletableFuture<>();

    DefaultRuntime(LaunchTarget target, DeviceCompiler compiler, List<ComputeRuntime> members, CloseableStack parts) {
        super(target, compiler.catalog(), LaunchOptions.defaults());
        this.compiler = compiler;
        this.members = members;
        this.parts = parts;
        this.first = target.engines().get(0);
        compiler.attach(this);
    }

    static ComputeRuntime group(List<ComputeRuntime> runtimes) {
        List<DefaultRuntime> members = runtimes.stream()
                .flatMap(runtime -> runtime.members().stream())
                .distinct()
                .map(member -> Internals.unwrap(member, DefaultRuntime.class, "ComputeRuntime"))
                .toList();
        if (members.isEmpty()) {
            throw new IllegalArgumentException("A group needs at least one runtime");
        }
        EngineGroup target =
                new EngineGroup(members.stream().map(member -> member.first).toList());
        KernelCatalog catalog = new KernelCatalog(
                members.stream().map(member -> member.compiler.catalog()).toList());
        CloseableStack parts = new CloseableStack();
        return new DefaultRuntime(
                target,
                parts.own(new DeviceCompiler(target, catalog, List.of()), DeviceCompiler::close),
                List.copyOf(members),
                parts);
    }

    @Override
    public List<ComputeRuntime> members() {
        return members.isEmpty() ? List.of(this) : members;
    }

    @Override
    public Device device() {
        return context().device();
    }

    @Override
    public Context context() {
        return first.resources().context();
    }

    @Override
    public StreamPool streamPool() {
        return first.resources().queues();
    }

    @Override
    public MemoryPoolManager memoryPool() {
        return first.resources().memory();
    }

    @Override
    public OpenCLCompiler compiler() {
        return compiler;
    }

    @Override
    public Placement placement() {
        return first.placement();
    }

    @Override
    public DeviceArray zeros(ElementType type, long length, boolean pinned) {
        return newArray(
                target().primaryEngine().resources(),
                "A new array",
                (resources, stream) -> resources.zeros(stream, type, length, pinned));
    }

    @Override
    public DeviceArray copyOf(HostData values) {
        return copyOf(target().primaryEngine().resources(), values);
    }

    private static DeviceArray copyOf(DeviceResources device, HostData values) {
        return newArray(device, "An upload", (resources, stream) -> resources.copyOf(stream, values));
    }

    private static DeviceArray newArray(
            DeviceResources resources, String name, BiFunction<DeviceResources, CommandStream, DeviceArray> maker) {
        CurrentScope.drain();
        try (CommandStream stream = new CommandStream(resources, name)) {
            return maker.apply(resources, stream);
        }
    }

    @Override
    public <T extends AutoCloseable> Resident<T> resident(Supplier<? extends T> loader) {
        return new ResidentValue<>(loader, this::losses, first.resources().timeoutNanos());
    }

    @Override
    public <T> Snapshot<T> snapshot(T root) {
        DeviceResources device = target().primaryEngine().resources();
        return new GraphSnapshot<>(
                requireNonNull(root, "The root is null"),
                device.isJvm() ? null : column -> copyOf(device, HostData.ofArray(column)));
    }

    @Override
    public <T, R extends @Nullable Object> Batcher<T, R> batcher(
            String name, int maxBatchSize, Function<List<T>, List<R>> function) {
        return new FunctionBatcher<>(target().primaryEngine().batches(), name, maxBatchSize, function);
    }

    @Override
    public List<BatchStatistics> batchStatistics() {
        return BatchRegistry.statistics(
                target().engines().stream().map(Engine::batches).toList());
    }

    private long losses() {
        long losses = 0;
        for (Engine engine : target().engines()) {
            losses += engine.resources().context().losses();
        }
        return losses;
    }

    @Override
    public List<KernelStatistics> kernelStatistics() {
        return KernelStatsRegistry.merge(
                target().engines().stream().map(Engine::stats).distinct().toList());
    }

    @Override
    public TransferStatistics transferStatistics() {
        return new TransferTotals(
                target().engines().stream().map(Engine::resources).toList());
    }

    @Override
    public void addLaunchListener(LaunchListener listener) {
        requireNonNull(listener, "listener");
        synchronized (listeners) {
            if (!closing.get()) {
                listeners.add(listener);
                target().engines().forEach(engine -> engine.listeners().add(listener));
            }
        }
    }

    /** A group's engines outlive it. */
    private void removeListeners() {
        synchronized (listeners) {
            target().engines().forEach(engine -> listeners.forEach(engine.listeners()::remove));
            listeners.clear();
        }
    }

    @Override
    public ProbeResult probe(Duration timeout) {
        target().primaryEngine();
        RuntimeException failure = null;
        boolean busy = false;
        for (Engine engine : target().engines()) {
            try {
                if (engine.probe(timeout) == ProbeResult.UP) {
                    return ProbeResult.UP;
                }
                busy = true;
            } catch (ComputeException | IllegalStateException e) {
                failure = e;
            }
        }
        if (busy) {
            return ProbeResult.BUSY;
        }
        throw requireNonNull(failure);
    }

    @Override
    public void close() {
        if (beginClosing()) {
            finishClosing();
        }
    }

    @Override
    public CompletableFuture<Void> closeAsync() {
        if (beginClosing()) {
            new Thread(this::finishClosing, "dotcompute-closer").start();
        }
        return closed.copy();
    }

    private boolean beginClosing() {
        target().shutDown();
        compiler.detach(this);
        return closing.compareAndSet(false, true);
    }

    private void finishClosing() {
        try {
            closeParts();
            closed.complete(null);
        } catch (RuntimeException | Error e) {
            closed.completeExceptionally(e);
            throw e;
        }
    }

    private void closeParts() {
        try {
            parts.close();
        } finally {
            // Only now, since a scope in flight may still launch.
            removeListeners();
        }
    }

    @Override
    public String toString() {
        return "ComputeRuntime on "
                + members().stream().map(member -> member.device().toString()).collect(Collectors.joining(", "));
    }
}
