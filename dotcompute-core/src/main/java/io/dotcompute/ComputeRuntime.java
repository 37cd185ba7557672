package io.dotcompute;

import static java.util.Objects.requireNonNull;

import io.dotcompute.batch.BatchStatistics;
import io.dotcompute.batch.Batcher;
import io.dotcompute.compiler.OpenCLCompiler;
import io.dotcompute.compiler.internal.CloseableStack;
import io.dotcompute.compiler.internal.DeviceCompiler;
import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceSelector;
import io.dotcompute.device.internal.Settings;
import io.dotcompute.kernel.Snapshot;
import io.dotcompute.launch.DeviceArrayFactory;
import io.dotcompute.launch.KernelLauncher;
import io.dotcompute.launch.KernelStatistics;
import io.dotcompute.launch.LaunchListener;
import io.dotcompute.launch.Placement;
import io.dotcompute.launch.ProbeResult;
import io.dotcompute.launch.Resident;
import io.dotcompute.launch.TransferStatistics;
import io.dotcompute.launch.internal.Engine;
import io.dotcompute.launch.internal.EngineSettings;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.transfer.internal.DeviceResources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs kernels on a device. One runtime serves a whole application: it is safe from many threads. Only DotCompute
 * implements this interface.
 *
 * <p>Its context, pools and compiler are only lent: whoever made them closes them. After {@link #close()}, new work
 * throws {@link IllegalStateException}.
 *
 * <pre>{@code
 * try (ComputeRuntime compute = ComputeRuntime.create()) {
 *     compute.forEach(x.length, i -> y[i] = a * x[i]);
 * }
 * }</pre>
 */
public interface ComputeRuntime extends KernelLauncher, DeviceArrayFactory, AutoCloseable {
    /** A runtime with the default settings on the best device, or else on the JVM. The caller closes it. */
    static ComputeRuntime create() {
        return builder().build();
    }

    /** Settings that start as those of {@link #create()}. */
    static Builder builder() {
        return new Builder();
    }

    /**
     * A runtime that sends each launch to the least busy of its members that is up. A launch on device arrays goes to the
     * member that has them. New arrays, and scopes, go to the first member that has arrays open; if none has, arrays go
     * to the first that is up, and scopes to the least busy, with OpenCL devices before the JVM. The group's device,
     * context, pools and placement are its first member's, its statistics and listeners are those of all, and it knows
     * their kernels' names. The caller closes the members after the group.
     *
     * <p>Ties are broken round-robin. A snapshot goes where a new array would, and a launch on a given queue to the
     * member that has it. An array of another device is refused. Launches on a member that is lost fail and are not
     * repeated, since they may have written part of their arrays. To use data on every device, upload it to each of the
     * {@link #members()}, and run scopes and algorithms on the member that has the copy.
     *
     * @throws IllegalArgumentException if there are no members
     */
    static ComputeRuntime group(List<ComputeRuntime> members) {
        return DefaultRuntime.group(members);
    }

    /** The runtimes of a group, or else this one alone. */
    List<ComputeRuntime> members();

    /** The device that its kernels run on. */
    Device device();

    Context context();

    /** The pool that its launches take their queues from, and that the application may share. */
    StreamPool streamPool();

    /** The pool whose budget covers its launches and device arrays, and that the application may share. */
    MemoryPoolManager memoryPool();

    /** The compiler whose kernels {@code execute} finds by name. */
    OpenCLCompiler compiler();

    Placement placement();

    /**
     * Loads a value now, and keeps it for requests to lease. The caller closes it.
     *
     * @param loader makes device arrays with this runtime; it is called again after a device loss
     */
    <T extends AutoCloseable> Resident<T> resident(Supplier<? extends T> loader);

    /**
     * Keeps a graph of objects on the device, as it is now. The caller closes it. In a {@link #resident}, it can be
     * replaced under load and outlives a device loss. It loads every lazy proxy and collection that it reaches. One that
     * cannot be loaded fails only the kernels that use it.
     *
     * <p>Every field is copied on the host. Below the root, the copy stops at an {@code AutoCloseable},
     * {@code ClassLoader}, {@code Logger} or {@code Thread}, and at the JDK's classes other than collections, text and
     * {@code Optional}. What lies beyond, such as the value of an {@code AtomicInteger}, is read at each kernel's first
     * launch. A snapshot belongs to one device.
     *
     * @throws io.dotcompute.error.RequestTooLargeException if its copy would take more than half of the heap
     */
    <T> Snapshot<T> snapshot(T root);

    /**
     * A batcher for work that is several launches, or is better done for many requests at once. It is closed with the runtime
     * at the latest.
     *
     * @param name the name in statistics, meters and errors
     * @param function gives a result for each request, in their order. It may run on two threads at once
     * @throws IllegalArgumentException if the name is blank or over 200 characters, or the size is not positive
     */
    <T, R extends @Nullable Object> Batcher<T, R> batcher(
            String name, int maxBatchSize, Function<List<T>, List<R>> function);

    /** The batches of every batcher, and of every kernel whose calls can be merged, by name. */
    List<BatchStatistics> batchStatistics();

    /** Every kernel that has been compiled or launched in this context, by name. */
    List<KernelStatistics> kernelStatistics();

    TransferStatistics transferStatistics();

    /** Tells the listener of every later launch, for the life of the runtime. */
    void addLaunchListener(LaunchListener listener);

    /**
     * Runs a small kernel, without waiting for the pools. A group is up if any member is.
     *
     * @throws io.dotcompute.error.ComputeException if the device is lost, gives a wrong result, or does not answer in
     *     time although it has no other work
     * @throws IllegalArgumentException if the time-out is not positive
     */
    ProbeResult probe(Duration timeout);

    /**
     * Refuses new work, waits up to the close time-out for what is in flight, fails the futures that remain, and closes
     * its device arrays and the parts that it made itself.
     *
     * <p>Kernels that can be stopped are then stopped, and their callers get {@link IllegalStateException}. The
     * launches of a batch that is still running count as new work.
     */
    @Override
    void close();

    /** As {@link #close()}, without blocking. */
    CompletableFuture<Void> closeAsync();

    /**
     * The settings of a runtime. For one thread. It makes the parts that it is not given; those that it is given must
     * belong together, keep their own settings, and are closed by the caller. Defaults are in brackets, and a value out
     * of range throws {@link IllegalArgumentException}.
     */
    final class Builder {
        private @Nullable Supplier<Device> device;
        private @Nullable Context context;
        private @Nullable StreamPool streamPool;
        private @Nullable MemoryPoolManager memoryPool;
        private @Nullable OpenCLCompiler compiler;
        private final List<Consumer<StreamPool.Builder>> queueSettings = new ArrayList<>();
        private final List<Consumer<MemoryPoolManager.Builder>> memorySettings = new ArrayList<>();
        private final List<LaunchListener> listeners = new ArrayList<>();
        private Duration kernelTimeout = EngineSettings.DEFAULTS.kernelTimeout();
        private Duration closeTimeout = EngineSettings.DEFAULTS.closeTimeout();
        private Placement placement = EngineSettings.DEFAULTS.placement();
        private boolean merging = EngineSettings.DEFAULTS.merging();
        private boolean raceCheck = EngineSettings.DEFAULTS.raceCheck();
        private int maxBatchWaiters = EngineSettings.DEFAULTS.maxWaiters();

        private Builder() {}

        public Builder device(Device device) {
            requireNonNull(device, "device");
            this.device = () -> device;
            return this;
        }

        /** Chooses the device when the runtime is built ({@link DeviceSelector#auto()}). */
        public Builder device(DeviceSelector selector) {
            requireNonNull(selector, "selector");
            this.device = () -> selector.select().device();
            return this;
        }

        public Builder context(Context context) {
            this.context = requireNonNull(context, "context");
            return this;
        }

        public Builder streamPool(StreamPool streamPool) {
            this.streamPool = requireNonNull(streamPool, "streamPool");
            return this;
        }

        public Builder memoryPool(MemoryPoolManager memoryPool) {
            this.memoryPool = requireNonNull(memoryPool, "memoryPool");
            return this;
        }

        /** The runtime then uses the compiler's pools, and the compiler's launches count as the runtime's. */
        public Builder compiler(OpenCLCompiler compiler) {
            this.compiler = requireNonNull(compiler, "compiler");
            return this;
        }

        /** How many launches can be on the device at once (16). */
        public Builder maxQueues(int count) {
            Settings.atLeast("maxQueues", 1, count);
            queueSettings.add(queues -> queues.maxQueues(count));
            return this;
        }

        /** The mode of the queues (in order, without profiling). */
        public Builder queueProperties(QueueProperties properties) {
            requireNonNull(properties, "properties");
            queueSettings.add(queues -> queues.properties(properties));
            return this;
        }

        /** The longest wait for a queue or for memory (30 s). */
        public Builder acquireTimeout(Duration timeout) {
            Settings.notNegative("acquireTimeout", timeout);
            queueSettings.add(queues -> queues.acquireTimeout(timeout));
            memorySettings.add(memory -> memory.acquireTimeout(timeout));
            return this;
        }

        /** As {@link MemoryPoolManager.Builder#maxBytes}. */
        public Builder maxMemoryBytes(long bytes) {
            Settings.atLeast("maxMemoryBytes", 1, bytes);
            memorySettings.add(memory -> memory.maxBytes(bytes));
            return this;
        }

        /** As {@link MemoryPoolManager.Builder#maxPinnedBytes}. */
        public Builder maxPinnedBytes(long bytes) {
            Settings.maxPinnedBytes(bytes);
            memorySettings.add(memory -> memory.maxPinnedBytes(bytes));
            return this;
        }

        /** The longest wait for a kernel or a transfer, or for earlier work on a device array (10 min). */
        public Builder kernelTimeout(Duration timeout) {
            this.kernelTimeout = Settings.positive("kernelTimeout", timeout);
            return this;
        }

        /** How long closing waits for work in flight (30 s). The runtime and each pool that it made wait in turn. */
        public Builder closeTimeout(Duration timeout) {
            this.closeTimeout = Settings.notNegative("closeTimeout", timeout);
            return this;
        }

        /** Where Java kernels run ({@link Placement#DEVICE}). */
        public Builder placement(Placement placement) {
            this.placement = requireNonNull(placement, "placement");
            return this;
        }

        /** Whether concurrent calls of one Java kernel may share a launch while the device is busy (true). */
        public Builder merging(boolean merging) {
            this.merging = merging;
            return this;
        }

        /** Whether every launch is checked as by {@link io.dotcompute.launch.LaunchOptions#withRaceCheck} (false). */
        public Builder raceCheck(boolean raceCheck) {
            this.raceCheck = raceCheck;
            return this;
        }

        /** The most requests that may be queued for merging, and in each batcher (65,536). */
        public Builder maxBatchWaiters(int count) {
            this.maxBatchWaiters = (int) Settings.atLeast("maxBatchWaiters", 0, count);
            return this;
        }

        /** As {@link ComputeRuntime#addLaunchListener}. Each call adds one. */
        public Builder launchListener(LaunchListener listener) {
            listeners.add(requireNonNull(listener, "listener"));
            return this;
        }

        /**
         * The caller closes the runtime.
         *
         * @throws io.dotcompute.error.DeviceNotFoundException if the selector finds no device
         * @throws IllegalArgumentException if a setting is for a part that was given, or the parts do not belong
         *     together
         */
        public ComputeRuntime build() {
            checkUnset(
                    !queueSettings.isEmpty() && (compiler != null || streamPool != null),
                    "maxQueues, queueProperties and acquireTimeout have",
                    "StreamPool");
            checkUnset(
                    !memorySettings.isEmpty() && (compiler != null || memoryPool != null),
                    "maxMemoryBytes, maxPinnedBytes and acquireTimeout have",
                    "MemoryPoolManager");
            checkUnset(
                    device != null && (compiler != null || streamPool != null || memoryPool != null || context != null),
                    "device has",
                    "Context");
            CloseableStack parts = new CloseableStack();
            return parts.build(() -> {
                DeviceCompiler used = compiler != null ? DeviceCompiler.of(compiler) : newCompiler(parts);
                DeviceResources resources = used.resources();
                checkSame("Context", context, resources.context());
                checkSame("StreamPool", streamPool, resources.queues());
                checkSame("MemoryPoolManager", memoryPool, resources.memory());
                Engine engine = parts.own(
                        new Engine(
                                resources.queues(),
                                resources.memory(),
                                new EngineSettings(
                                        kernelTimeout, closeTimeout, placement, merging, maxBatchWaiters, raceCheck)),
                        Engine::close);
                engine.listeners().addAll(listeners);
                return new DefaultRuntime(engine, used, List.of(), parts);
            });
        }

        private DeviceCompiler newCompiler(CloseableStack parts) {
            Context used = context != null
                    ? context
                    : streamPool != null
                            ? streamPool.context()
                            : memoryPool != null
                                    ? memoryPool.context()
                                    : parts.own(
                                            Context.create(
                                                    device != null
                                                            ? device.get()
                                                            : DeviceSelector.auto()
                                                                    .select()
                                                                    .device()),
                                            Context::close);
            MemoryPoolManager memory = memoryPool != null
                    ? memoryPool
                    : parts.own(
                            with(MemoryPoolManager.builder(used).closeTimeout(closeTimeout), memorySettings)
                                    .build(),
                            MemoryPoolManager::close);
            StreamPool queues = streamPool != null
                    ? streamPool
                    : parts.own(
                            with(StreamPool.builder(used).closeTimeout(closeTimeout), queueSettings)
                                    .build(),
                            StreamPool::close);
            return parts.own(DeviceCompiler.on(queues, memory, List.of()), DeviceCompiler::close);
        }

        private static <B> B with(B builder, List<Consumer<B>> settings) {
            settings.forEach(setting -> setting.accept(builder));
            return builder;
        }

        private static void checkUnset(boolean ignored, String settings, String part) {
            if (ignored) {
                throw new IllegalArgumentException(
                        settings + " no effect, since the runtime is given its " + part + ": set that up instead");
            }
        }

        private static void checkSame(String part, @Nullable Object given, Object used) {
            if (given != null && !given.equals(used)) {
                throw new IllegalArgumentException(
                        "The " + part + " given to the runtime is not the one that its other parts use");
            }
        }
    }
}
