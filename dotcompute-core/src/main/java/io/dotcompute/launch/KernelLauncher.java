package io.dotcompute.launch;

import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.ItemKernel2D;
import io.dotcompute.kernel.ItemKernel3D;
import io.dotcompute.program.KernelHandle;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The launch methods that a runtime, its views and a scope share. A runtime and its views are safe from many threads.
 * Only DotCompute implements this interface.
 *
 * <p>A blocking launch runs on the caller's thread, and outside a scope returns once its results are in the arrays. A fault in an item
 * arrives as Java's own exception. Code that cannot be a kernel throws
 * {@link io.dotcompute.error.KernelTranslationException}; wrong arguments or sizes, {@link IllegalArgumentException};
 * full pools, {@link io.dotcompute.error.ComputeOverloadException}; and a missed deadline or kernel time-out,
 * {@link io.dotcompute.error.ComputeTimeoutException}. Nothing is written to a Java array once the caller has seen a
 * failure, time-out or cancellation.
 *
 * <p>An asynchronous launch reads its captured values and takes its place in the order of its device arrays before it
 * returns. Leave its Java arrays alone until the future is done. Every failure arrives through the future, which one of
 * the context's completer threads completes: do not block there. Cancelling the future, or completing it yourself (as
 * {@code orTimeout} does), stops the launch. The JVM device stops between items: if one runs on for seconds,
 * {@code cancel} returns false, and the future fails when that item has ended.
 */
public interface KernelLauncher {
    /** Runs the kernel for each index from 0 to {@code count} (exclusive). */
    void forEach(int count, ItemKernel kernel);

    /** Runs the kernel for each x below {@code width} and y below {@code height}. */
    void forEach(int width, int height, ItemKernel2D kernel);

    /** Runs the kernel for each x below {@code width}, y below {@code height} and z below {@code depth}. */
    void forEach(int width, int height, int depth, ItemKernel3D kernel);

    /** As {@link #forEach(int, ItemKernel)}, without waiting. */
    CompletableFuture<Void> forEachAsync(int count, ItemKernel kernel);

    /** As {@link #forEach(int, int, ItemKernel2D)}, without waiting. */
    CompletableFuture<Void> forEachAsync(int width, int height, ItemKernel2D kernel);

    /** As {@link #forEach(int, int, int, ItemKernel3D)}, without waiting. */
    CompletableFuture<Void> forEachAsync(int width, int height, int depth, ItemKernel3D kernel);

    /**
     * Runs a compiled kernel, named as {@code saxpy} or {@code Blas.saxpy}. Numbers widen as in a Java call, and a
     * device array and a Java array of its type stand in for one another. The {@code local} pointers of OpenCL C take no
     * argument: each gets the configuration's shared memory.
     */
    void execute(String kernel, ExecutionConfiguration configuration, Object... arguments);

    /**
     * As {@link #execute(String, ExecutionConfiguration, Object...)}, by handle.
     *
     * @throws IllegalStateException if its program is closed
     */
    void execute(KernelHandle kernel, ExecutionConfiguration configuration, Object... arguments);

    /** As {@link #execute(String, ExecutionConfiguration, Object...)}, without waiting. */
    CompletableFuture<Void> executeAsync(String kernel, ExecutionConfiguration configuration, Object... arguments);

    /** As {@link #execute(KernelHandle, ExecutionConfiguration, Object...)}, without waiting. */
    CompletableFuture<Void> executeAsync(
            KernelHandle kernel, ExecutionConfiguration configuration, Object... arguments);

    /**
     * Runs several launches whose Java arrays stay on the device in between. What they wrote comes back when the body
     * ends, on success only. Called on a scope, it runs the body in that scope, and closes the device arrays that the
     * body made.
     */
    void inScope(Consumer<DeviceScope> body);

    /** As {@link #inScope}, with a result. */
    <T extends @Nullable Object> T callInScope(Function<DeviceScope, T> body);

    /** As {@link #inScope}, with the body on one of the runtime's threads, which a cancellation interrupts. */
    CompletableFuture<Void> inScopeAsync(Consumer<DeviceScope> body);

    /** A view whose launches have these options in place of the present ones. It needs no closing. */
    KernelLauncher with(LaunchOptions options);
}
