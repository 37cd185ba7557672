package io.dotcompute.launch.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.Internals;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.ItemKernel2D;
import io.dotcompute.kernel.ItemKernel3D;
import io.dotcompute.launch.DeviceArrayFactory;
import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.KernelLauncher;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.launch.internal.kernel.Call;
import io.dotcompute.launch.internal.kernel.JavaCall;
import io.dotcompute.launch.internal.kernel.KernelCatalog;
import io.dotcompute.launch.internal.kernel.NamedKernel;
import io.dotcompute.launch.internal.kernel.Signature;
import io.dotcompute.program.KernelHandle;
import java.io.Serializable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The launch methods, for any target. */
public class Launcher implements KernelLauncher {
    private final LaunchTarget target;
    private final KernelCatalog catalog;
    private final LaunchOptions options;

    public Launcher(LaunchTarget target, KernelCatalog catalog, LaunchOptions options) {
        this.target = target;
        this.catalog = catalog;
        this.options = options;
    }

    public static Launcher of(KernelLauncher launcher) {
        return Internals.unwrap(launcher, Launcher.class, "runtime or scope");
    }

    public final LaunchTarget target() {
        return target;
    }

    /** Runs an {@code ItemKernel}, {@code ItemKernel2D} or {@code ItemKernel3D} in a configuration of as many dimensions. */
    public final void run(ExecutionConfiguration configuration, Serializable lambda) {
        run(configuration, JavaCall.of(lambda));
    }

    public final void run(ExecutionConfiguration configuration, Call call) {
        target.launch(call, requireNonNull(configuration, "The configuration is null"), options);
    }

    private CompletableFuture<Void> runAsync(Supplier<ExecutionConfiguration> configuration, Supplier<Call> call) {
        return neverThrowing(() -> target.launchAsync(
                call.get(), requireNonNull(configuration.get(), "The configuration is null"), options));
    }

    public static CompletableFuture<Void> neverThrowing(Supplier<CompletableFuture<Void>> start) {
        try {
            return start.get();
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    @Override
    public final void forEach(int count, ItemKernel kernel) {
        run(ExecutionConfiguration.create1D(count), kernel);
    }

    @Override
    public final void forEach(int width, int height, ItemKernel2D kernel) {
        run(ExecutionConfiguration.create2D(width, height), kernel);
    }

    @Override
    public final void forEach(int width, int height, int depth, ItemKernel3D kernel) {
        run(ExecutionConfiguration.create3D(width, height, depth), kernel);
    }

    @Override
    public final CompletableFuture<Void> forEachAsync(int count, ItemKernel kernel) {
        return runAsync(() -> ExecutionConfiguration.create1D(count), () -> JavaCall.of(kernel));
    }

    @Override
    public final CompletableFuture<Void> forEachAsync(int width, int height, ItemKernel2D kernel) {
        return runAsync(() -> ExecutionConfiguration.create2D(width, height), () -> JavaCall.of(kernel));
    }

    @Override
    public final CompletableFuture<Void> forEachAsync(int width, int height, int depth, ItemKernel3D kernel) {
        return runAsync(() -> ExecutionConfiguration.create3D(width, height, depth), () -> JavaCall.of(kernel));
    }

    private NamedKernel find(String name) {
        try {
            return catalog.find(name);
        } catch (IllegalArgumentException unknown) {
            // Closing takes the names away, and is then the cause to report.
            target.primaryEngine();
            throw unknown;
        }
    }

    @Override
    public final void execute(String kernel, ExecutionConfiguration configuration, Object... arguments) {
        execute(find(kernel), configuration, arguments);
    }

    @Override
    public final void execute(KernelHandle kernel, ExecutionConfiguration configuration, Object... arguments) {
        run(configuration, NamedKernel.of(kernel).call(Signature.arguments(arguments)));
    }

    @Override
    public final CompletableFuture<Void> executeAsync(
            String kernel, ExecutionConfiguration configuration, Object... arguments) {
        return neverThrowing(() -> executeAsync(find(kernel), configuration, arguments));
    }

    @Override
    public final CompletableFuture<Void> executeAsync(
            KernelHandle kernel, ExecutionConfiguration configuration, Object... arguments) {
        return runAsync(() -> configuration, () -> NamedKernel.of(kernel).call(Signature.arguments(arguments)));
    }

    public static Function<DeviceScope, Boolean> withoutResult(Consumer<DeviceScope> body) {
        return scope -> {
            body.accept(scope);
            return true;
        };
    }

    @Override
    public final void inScope(Consumer<DeviceScope> body) {
        callInScope(withoutResult(body));
    }

    @Override
    public final <T extends @Nullable Object> T callInScope(Function<DeviceScope, T> body) {
        return target.inScope(catalog, options, body);
    }

    @Override
    public final CompletableFuture<Void> inScopeAsync(Consumer<DeviceScope> body) {
        return neverThrowing(() -> target.inScopeAsync(catalog, options, body));
    }

    @Override
    public final KernelLauncher with(LaunchOptions options) {
        return new View(this, target, catalog, requireNonNull(options, "The options are null"));
    }

    public final KernelLauncher withoutFastMath() {
        return with(options.withFastMath(false));
    }

    /** The runtime or scope that this is, or is a view of. */
    public DeviceArrayFactory arrays() {
        return (DeviceArrayFactory) this;
    }

    private static final class View extends Launcher {
        private final Launcher origin;

        View(Launcher origin, LaunchTarget target, KernelCatalog catalog, LaunchOptions options) {
            super(target, catalog, options);
            this.origin = origin;
        }

        @Override
        public DeviceArrayFactory arrays() {
            return origin.arrays();
        }
    }
}
