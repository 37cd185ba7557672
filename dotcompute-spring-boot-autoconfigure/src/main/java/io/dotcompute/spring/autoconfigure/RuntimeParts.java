package io.dotcompute.spring.autoconfigure;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.algorithms.Algorithms;
import io.dotcompute.compiler.OpenCLCompiler;
import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceSelection;
import io.dotcompute.device.DeviceSelector;
import io.dotcompute.device.DeviceType;
import io.dotcompute.device.Platform;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.spring.ComputeRuntimeCustomizer;
import io.dotcompute.spring.MemoryPoolCustomizer;
import io.dotcompute.spring.StreamPoolCustomizer;
import io.dotcompute.spring.internal.DeclaredRuntimes;
import io.dotcompute.spring.internal.DotComputeProperties.DeviceKind;
import io.dotcompute.spring.internal.DotComputeProperties.Memory;
import io.dotcompute.spring.internal.DotComputeProperties.Mode;
import io.dotcompute.spring.internal.DotComputeProperties.Queues;
import io.dotcompute.spring.internal.DotComputeProperties.Rebuild;
import io.dotcompute.spring.internal.RuntimeSettings;
import io.dotcompute.spring.internal.Selections;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.unit.DataSize;

/** Builds a runtime and its parts from the settings under its name. The methods serve as bean factories. */
final class RuntimeParts {
    static final String BEAN = "dotComputeRuntimeParts";

    private final DeclaredRuntimes declared;
    private final Selections selections;
    private final BeanFactory beans;

    RuntimeParts(DeclaredRuntimes declared, Selections selections, BeanFactory beans) {
        this.declared = declared;
        this.selections = selections;
        this.beans = beans;
    }

    Device device(String name) {
        return select(name, DeviceSelector::select);
    }

    Device deviceOn(String name, Platform platform) {
        return select(name, selector -> selector.select(platform));
    }

    private Device select(String name, Function<DeviceSelector, DeviceSelection> search) {
        RuntimeSettings settings = declared.settings(name);
        DeviceSelection selection = search.apply(DeviceSelector.auto()
                .type(
                        settings.type() == DeviceKind.AUTO
                                ? null
                                : DeviceType.valueOf(settings.type().name()))
                .name(settings.name())
                .index(settings.index())
                .fallback(settings.fallback()));
        selections.put(name, selection);
        return selection.device();
    }

    Context context(String name, Device device) {
        Rebuild rebuild = declared.settings(name).rebuild();
        return Context.builder(device)
                .rebuildBackoff(rebuild.initialDelay(), rebuild.maxDelay())
                .build();
    }

    StreamPool streamPool(String name, Context context) {
        RuntimeSettings settings = declared.settings(name);
        Queues queue = settings.queue();
        QueueProperties order =
                queue.mode() == Mode.IN_ORDER ? QueueProperties.inOrder() : QueueProperties.outOfOrder();
        StreamPool.Builder builder = StreamPool.builder(context)
                .properties(order.withProfiling(settings.profiling().enabled()))
                .maxQueues(queue.maxSize())
                .acquireTimeout(queue.acquireTimeout())
                .idleTimeout(queue.idleTimeout())
                .leakThreshold(queue.leakThreshold());
        Optional.ofNullable(queue.minSize()).ifPresent(builder::minQueues);
        customizers(StreamPoolCustomizer.class).forEach(customizer -> customizer.customize(builder));
        return builder.build();
    }

    MemoryPoolManager memoryPool(String name, Context context) {
        Memory memory = declared.settings(name).memory();
        MemoryPoolManager.Builder builder = MemoryPoolManager.builder(context)
                .maxIdleBytes(memory.maxIdleSize().toBytes())
                .acquireTimeout(memory.acquireTimeout())
                .idleTimeout(memory.idleTimeout())
                .leakThreshold(memory.leakThreshold());
        Optional.ofNullable(memory.maxSize()).map(DataSize::toBytes).ifPresent(builder::maxBytes);
        Optional.ofNullable(memory.maxPinnedSize()).map(DataSize::toBytes).ifPresent(builder::maxPinnedBytes);
        customizers(MemoryPoolCustomizer.class).forEach(customizer -> customizer.customize(builder));
        return builder.build();
    }

    OpenCLCompiler compiler(StreamPool queues, MemoryPoolManager memory) {
        return OpenCLCompiler.create(queues, memory);
    }

    Algorithms algorithms(ComputeRuntime compute) {
        return Algorithms.on(compute);
    }

    ComputeRuntime runtime(String name, StreamPool queues, MemoryPoolManager memory, OpenCLCompiler compiler) {
        RuntimeSettings settings = declared.settings(name);
        ComputeRuntime.Builder builder = ComputeRuntime.builder()
                .context(queues.context())
                .streamPool(queues)
                .memoryPool(memory)
                .compiler(compiler)
                .kernelTimeout(settings.kernels().timeout())
                .raceCheck(settings.kernels().raceCheck())
                .placement(settings.placement())
                .merging(settings.merging().enabled())
                .maxBatchWaiters(settings.merging().maxWaiters());
        customizers(ComputeRuntimeCustomizer.class).forEach(customizer -> customizer.customize(builder));
        return builder.build();
    }

    private <T> Stream<T> customizers(Class<T> type) {
        return beans.getBeanProvider(type).orderedStream();
    }
}
