package io.dotcompute.compiler;

import io.dotcompute.compiler.internal.DeviceCompiler;
import io.dotcompute.device.Device;
import io.dotcompute.error.KernelBuildException;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.KernelLauncher;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.program.KernelHandle;
import io.dotcompute.program.Program;
import io.dotcompute.queue.StreamPool;
import java.net.URL;
import java.util.List;

/**
 * Compiles kernels and gives them names. A kernel can be found by its bare name ({@code saxpy}) and by its
 * {@linkplain KernelHandle#fullName() full name} ({@code Blas.saxpy}). The same class, or the same text and options, is
 * built once however many threads ask. Each call gives a {@link Program} of its own, and the names last until all of
 * these are closed, by the caller or with the compiler. Compiling or launching on a closed compiler throws
 * {@link IllegalStateException}. Safe from many threads. Only DotCompute implements this interface.
 *
 * <p>At most 4,096 different programs can be open. A source may have 16 Mi characters and 64 nested includes, and its
 * build log names your own files and lines.
 */
public interface OpenCLCompiler extends AutoCloseable {
    /** A compiler that uses two pools of one context. The caller closes the pools after the compiler. */
    static OpenCLCompiler create(StreamPool streamPool, MemoryPoolManager memoryPool) {
        return DeviceCompiler.on(streamPool, memoryPool, List.of());
    }

    /** The device that it compiles for. */
    Device device();

    /** Every device, in the order that {@link #useDevice} counts them. */
    List<Device> devices();

    /** The kernels of the open programs, by full name. */
    List<KernelHandle> kernels();

    /**
     * The kernel of a bare or a full name.
     *
     * @throws IllegalArgumentException if the name fits no kernel or several; the message lists the full names
     */
    KernelHandle kernel(String name);

    /**
     * Compiles the {@code @Kernel} methods of a class.
     *
     * @throws io.dotcompute.error.KernelTranslationException if one cannot be translated
     * @throws IllegalArgumentException if there is none
     */
    Program compileKernel(Class<?> type);

    /**
     * Compiles the {@code @Kernel} methods of a class, if it has any, and its kernel lambdas, which get no names.
     *
     * @throws io.dotcompute.error.KernelTranslationException if one cannot be translated
     */
    Program compileAll(Class<?> type);

    /**
     * Compiles OpenCL C, with build options such as {@code -D TILE=16}. An {@code #include} is looked for on the class
     * path, and otherwise left to the driver. On the JVM device the kernels get their names, and fail when called.
     *
     * @throws KernelBuildException with the driver's log
     */
    Program compileSource(String source, String... options);

    /**
     * As {@link #compileSource}, for a UTF-8 file on the class path. An {@code #include} is first looked for beside it.
     *
     * @throws IllegalArgumentException if there is no such file
     */
    Program compileResource(String path, String... options);

    /** As {@link #compileResource(String, String...)}, for a resource that has been found already. */
    Program compileResource(URL resource, String... options);

    /**
     * As {@link #execute(String, ExecutionConfiguration, Object...)}, with one item for each element of the first array
     * among the arguments.
     */
    void execute(String kernel, Object... arguments);

    /** As {@link KernelLauncher#execute(String, ExecutionConfiguration, Object...)}. */
    void execute(String kernel, ExecutionConfiguration configuration, Object... arguments);

    /**
     * Implements an interface whose methods have the names and parameters of compiled kernels. Each returns
     * {@code void} or {@code CompletableFuture<Void>}. One with an {@link ExecutionConfiguration} among its parameters
     * runs with that configuration, and any other runs one item for each element of its first array. Default methods
     * keep their code.
     *
     * <p>The name of a method that returns a future may end in {@code Async}.
     *
     * @throws IllegalArgumentException if a method fits no kernel, or several
     */
    <T> T getExec(Class<T> type);

    /**
     * A new compiler, with no kernels yet, that owns a context and pools on another of the {@link #devices()}. The
     * pools have the default settings, whatever this one's have. The caller closes it. This one does not change.
     *
     * @throws io.dotcompute.error.DeviceNotFoundException if there is no such device; the message lists those there are
     */
    OpenCLCompiler useDevice(int index);

    /** Closes its programs, and waits for its own launches. */
    @Override
    void close();
}
