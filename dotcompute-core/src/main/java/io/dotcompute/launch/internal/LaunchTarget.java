package io.dotcompute.launch.internal;

import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.launch.internal.kernel.Call;
import io.dotcompute.launch.internal.kernel.KernelCatalog;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where launches go: to one device, to a group of devices or into a scope. */
public interface LaunchTarget {
    void launch(Call call, ExecutionConfiguration configuration, LaunchOptions options);

    /** It may throw as well as fail the future. */
    CompletableFuture<Void> launchAsync(Call call, ExecutionConfiguration configuration, LaunchOptions options);

    <T extends @Nullable Object> T inScope(KernelCatalog catalog, LaunchOptions options, Function<DeviceScope, T> body);

    CompletableFuture<Void> inScopeAsync(KernelCatalog catalog, LaunchOptions options, Consumer<DeviceScope> body);

    /**
     * The engine that makes arrays and checks OpenCL C.
     *
     * @throws IllegalStateException after close
     */
    Engine primaryEngine();

    List<Engine> engines();

    /** Refuses new work at once, while what is in flight goes on. */
    void shutDown();
}
