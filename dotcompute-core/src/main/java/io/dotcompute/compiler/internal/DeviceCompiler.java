package io.dotcompute.compiler.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.compiler.OpenCLCompiler;
import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.Internals;
import io.dotcompute.error.DeviceNotFoundException;
import io.dotcompute.error.KernelBuildException;
import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.launch.internal.Engine;
import io.dotcompute.launch.internal.EngineSettings;
import io.dotcompute.launch.internal.LaunchTarget;
import io.dotcompute.launch.internal.Launcher;
import io.dotcompute.launch.internal.kernel.KernelCatalog;
import io.dotcompute.launch.internal.kernel.MethodKernel;
import io.dotcompute.launch.internal.kernel.NamedKernel;
import io.dotcompute.launch.internal.kernel.Signature;
import io.dotcompute.launch.internal.kernel.SourceKernel;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.program.KernelHandle;
import io.dotcompute.program.Program;
import io.dotcompute.program.internal.BuiltKernel;
import io.dotcompute.program.internal.BuiltProgram;
import io.dotcompute.program.internal.ProgramCache;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.transfer.internal.DeviceResources;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.JavaKernels;
import java.lang.reflect.Method;
import java.net.URL;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compiler, on one device or on a group. Its launches go through the runtime that is built on it, if there is one. */
public final class DeviceCompiler implements OpenCLCompiler {
    private final KernelCatalog catalog;
    private final Programs programs;
    private final Launcher own;
    private final List<Runnable> closers;
    private final AtomicReference<Launcher> launcher;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** Closing runs the closers in order. */
    public DeviceCompiler(LaunchTarget target, KernelCatalog catalog, List<Runnable> closers) {
        this.catalog = catalog;
        this.programs = new Programs(catalog);
        this.own = new Launcher(target, catalog, LaunchOptions.defaults());
        this.launcher = new AtomicReference<>(own);
        this.closers = closers;
    }

    public static DeviceCompiler on(StreamPool queues, MemoryPoolManager memory, List<Runnable> closers) {
        Engine engine = new Engine(queues, memory, EngineSettings.DEFAULTS);
        return new DeviceCompiler(
                engine,
                new KernelCatalog(List.of()),
                Stream.concat(Stream.<Runnable>of(engine::close), closers.stream())
                        .toList());
    }

    public static DeviceCompiler of(OpenCLCompiler compiler) {
        return Internals.unwrap(compiler, DeviceCompiler.class, "OpenCLCompiler");
    }

    public KernelCatalog catalog() {
        return catalog;
    }

    public DeviceResources resources() {
        return own.target().primaryEngine().resources();
    }

    /** If several runtimes share this compiler, its launches go through the first. */
    public void attach(Launcher runtime) {
        launcher.compareAndSet(own, runtime);
    }

    public void detach(Launcher runtime) {
        launcher.compareAndSet(runtime, own);
    }

    private Launcher launcher() {
        if (closed.get()) {
            throw new IllegalStateException("The compiler is closed");
        }
        return requireNonNull(launcher.get());
    }

    @Override
    public Device device() {
        return own.target().engines().get(0).resources().context().device();
    }

    @Override
    public List<Device> devices() {
        return Device.all();
    }

    @Override
    public List<KernelHandle> kernels() {
        return List.copyOf(catalog.all());
    }

    @Override
    public KernelHandle kernel(String name) {
        return catalog.find(name);
    }

    @Override
    public Program compileKernel(Class<?> type) {
        List<Method> methods = JavaKernels.kernelMethods(requireNonNull(type, "The class is null"));
        if (methods.isEmpty()) {
            throw new IllegalArgumentException(type.getName() + " has no method marked @Kernel");
        }
        return compile(type, methods);
    }

    @Override
    public Program compileAll(Class<?> type) {
        JavaKernels.lambdasIn(requireNonNull(type, "The class is null")).forEach(this::prepare);
        return compile(type, JavaKernels.kernelMethods(type));
    }

    private Program compile(Class<?> type, List<Method> methods) {
        DeviceContext context = launcher().target().primaryEngine().resources().context();
        Set<String> names = new HashSet<>();
        for (Method method : methods) {
            if (!names.add(method.getName())) {
                throw new KernelTranslationException(type.getName() + " has several kernels named " + method.getName()
                        + ". Give each a name of its own");
            }
            JavaKernels.translate(method).ifPresent(this::prepare);
        }
        return programs.open(
                type,
                List.of(type.getSimpleName(), type.getName()),
                name -> methods.stream()
                        .<NamedKernel>map(method -> new MethodKernel(name, method, context))
                        .toList());
    }

    private void prepare(JavaKernel kernel) {
        launcher().target().engines().stream().filter(Engine::isUp).forEach(engine -> engine.prepare(kernel));
    }

    @Override
    public Program compileSource(String source, String... options) {
        return compile(SourceText.of(requireNonNull(source, "The source is null")), null, options);
    }

    @Override
    public Program compileResource(String path, String... options) {
        URL resource = SourceText.onClassPath(path);
        if (resource == null) {
            throw new IllegalArgumentException("There is no resource \"" + path + "\" on the class path");
        }
        return compileResource(resource, options);
    }

    @Override
    public Program compileResource(URL resource, String... options) {
        return compile(SourceText.of(resource), SourceText.fileName(resource), options);
    }

    private Program compile(String source, @Nullable String file, String[] options) {
        DeviceResources resources = launcher().target().primaryEngine().resources();
        String joined = Stream.of(options)
                .map(String::strip)
                .filter(option -> !option.isEmpty())
                .collect(Collectors.joining(" "));
        BuiltProgram built = resources.isJvm() ? null : build(resources, source, joined, file);
        List<String> kernels = built == null
                ? SourceText.kernelNames(source)
                : built.kernels().stream().map(BuiltKernel::name).toList();
        List<String> key = List.of(source, joined);
        String stem = file == null
                ? "source-" + HexFormat.of().toHexDigits(key.hashCode())
                : file.replaceFirst("\\.[^.]*$", "");
        return programs.open(
                key,
                List.of(stem),
                name -> kernels.stream()
                        .<NamedKernel>map(
                                kernel -> new SourceKernel(name, kernel, resources.context(), source, joined, built))
                        .toList());
    }

    private static BuiltProgram build(DeviceResources resources, String source, String options, @Nullable String file) {
        try {
            return ProgramCache.of(resources.context()).get(source, options);
        } catch (KernelBuildException e) {
            if (file == null) {
                throw e;
            }
            String summary = requireNonNull(e.getMessage()).lines().findFirst().orElse("");
            throw new KernelBuildException(file + ": " + summary, e.buildLog());
        }
    }

    @Override
    public void execute(String kernel, Object... arguments) {
        Launcher target = launcher();
        NamedKernel found = catalog.find(kernel);
        target.execute(found, Signature.overFirstArray(found, Signature.arguments(arguments)), arguments);
    }

    @Override
    public void execute(String kernel, ExecutionConfiguration configuration, Object... arguments) {
        launcher().execute(kernel, configuration, arguments);
    }

    @Override
    public <T> T getExec(Class<T> type) {
        return KernelProxy.create(type, catalog, this::launcher);
    }

    @Override
    public OpenCLCompiler useDevice(int index) {
        List<Device> devices = devices();
        if (index < 0 || index >= devices.size()) {
            List<String> found = IntStream.range(0, devices.size())
                    .mapToObj(i -> i + ": " + devices.get(i))
                    .toList();
            throw new DeviceNotFoundException(
                    "There is no device " + index + ". The devices are " + found, found, devices.size() == 1, null);
        }
        CloseableStack parts = new CloseableStack();
        return parts.build(() -> {
            Context context = parts.own(Context.create(devices.get(index)), Context::close);
            MemoryPoolManager memory =
                    parts.own(MemoryPoolManager.builder(context).build(), MemoryPoolManager::close);
            StreamPool queues = parts.own(StreamPool.builder(context).build(), StreamPool::close);
            return on(queues, memory, List.of(parts::close));
        });
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            programs.close();
            closers.forEach(Runnable::run);
        }
    }
}
