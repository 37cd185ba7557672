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
 *
 * <p>The caller's thread translates the kernel and checks the arguments of an asynchronous launch. It then runs on a
 * {@code dotcompute-launcher} thread, and the body of an asynchronous scope on a {@code dotcompute-scope} thread. There
 * are as many of each as there may be queues, but from 4 to 64. Past 65,536 pending launches and scopes, the next is
 * refused at once. There are four completer threads, and up to 256 more while callbacks block. With 256 callbacks
 * waiting for other launches' futures, further futures fail as overload.
 *
 * <h2>What a launch moves</h2>
 *
 * <p>An array that is only read, or {@code const} in OpenCL C, is not downloaded. One that a Java kernel provably
 * overwrites is not uploaded. If it provably touches only part of an array of 32 KiB or more, only that part moves,
 * unless the launch has exactly one item for each element. A Java kernel's arrays that total at most 1 MiB move in one
 * upload and one download.
 *
 * <p>Elements that a Java kernel does not write are never stored to, so other launches or plain Java may work on them
 * meanwhile. Unless the written elements are provably a whole range, the launch keeps a copy of what it uploads on the
 * heap, and stores the elements that differ from it. If the heap has no room for that copy, it fails as overload.
 * Device arrays need no copy. OpenCL C's arrays that are not {@code const} come back whole, so nobody else may write
 * them meanwhile. {@code Atomics} on a Java array are atomic within one launch only.
 *
 * <h2>Arrays larger than the device</h2>
 *
 * <p>A Java kernel whose arrays exceed the memory budget or the device's largest buffer runs in chunks along its last
 * dimension, in which items see their true index. After a fault, the earlier chunks may have been written. These must
 * fit whole: an array whose index is read from data or wraps around, text, arrays inside objects, snapshots, and the
 * objects of a class that is written, compared with {@code ==} or recursive.
 *
 * <p>Where possible, the chunks' buffers take at most 512 MiB, and at most half of the budget that device arrays,
 * scopes and handles leave free. Arrays that stay whole come on top of that. A launch is refused if it needs more than
 * 4,096 chunks, or 256 for each budget's worth of split arrays if that is more. One chunk's transfers overlap another's
 * kernel, unless no second queue is free or they write into one another's ranges.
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
     *
     * <p>The JVM device copies a device array that stands in for a Java array. A wrong count or type, or a null, throws
     * {@link IllegalArgumentException} with the kernel and the parameter. A lone {@code float[][]} or array of records
     * is one argument.
     *
     * <p>OpenCL C takes no images or samplers. Its other parameters take these:
     *
     * <ul>
     *   <li>An unsigned number: the bits of the signed type.
     *   <li>A {@code global} or {@code constant} {@code float*} or {@code float4*}, and their kin: a Java array, a
     *       rectangular nested array, a device array or a pooled buffer. A slice that does not start at 0 is passed as
     *       a copy, so slices that overlap and are written are refused.
     *   <li>A pointer to a struct or a {@code typedef}: an array of any primitive type.
     *   <li>A vector such as {@code float3}: an array of that element type and length. {@code Float4} and {@code Int4}
     *       count as arrays of four.
     *   <li>A struct: a record with a component of the same name for each member, in any order. An array in it takes an
     *       array of that length. A union takes a record with one of its members.
     *   <li>A number in a struct, an enum, or a {@code typedef} of a number: the Java type of the same size and kind,
     *       with no widening. {@code half} takes its bits in a {@code short}.
     *   <li>Any value as a whole parameter: a {@code ByteBuffer} in native order with exactly {@code sizeof} bytes
     *       remaining, whose position is not moved and whose contents are not checked. A small struct or
     *       {@code typedef} of a vector also takes its bits in one number of the same size.
     * </ul>
     *
     * <pre>{@code
     * // typedef struct { float4 centre; float radius; } Sphere;
     * // kernel void trace(Sphere sphere, float3 light, global float* out)
     * record Sphere(Float4 centre, float radius) {}
     * compute.execute("trace", size, new Sphere(new Float4(0, 0, 5, 0), 1.5f), new float[] {0, 1, 0}, out);
     * }</pre>
     *
     * <p>Values are copied at the call, also by the asynchronous form. The driver's compiler supplies sizes and
     * offsets, so padding, {@code packed}, {@code aligned} and macros need nothing from you. To learn a layout, the
     * program is built up to twice more and a kernel of one item runs. That happens once for each pair of C type and
     * Java type, at the first launch or when an interface is checked, and never for a built-in vector. Mesa 22.3 on
     * llvmpipe misreads the unaligned members of a {@code packed} struct, and rejects some nested structs.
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
