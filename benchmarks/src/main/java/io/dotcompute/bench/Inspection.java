package io.dotcompute.bench;

import static java.util.Objects.requireNonNull;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.program.Dimensions3D;
import io.dotcompute.program.KernelHandle;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernels;
import io.dotcompute.translate.internal.KernelCall;
import io.dotcompute.translate.internal.LaunchPlan;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Writes the OpenCL C of a row's Java kernel to a file, headed by the entry point that its launch's plan picks. */
final class Inspection implements InvocationHandler {
    private final ComputeRuntime compute;
    private final Path file;

    private Inspection(ComputeRuntime compute, Path file) {
        this.compute = compute;
        this.file = file;
    }

    static ComputeRuntime watch(ComputeRuntime compute, Path folder, String row) {
        return (ComputeRuntime) Proxy.newProxyInstance(
                ComputeRuntime.class.getClassLoader(),
                new Class<?>[] {ComputeRuntime.class},
                new Inspection(compute, folder.resolve(row + ".cl")));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] args)
            throws IOException, ReflectiveOperationException {
        if (method.getName().equals("forEach")) {
            ExecutionConfiguration items = args.length == 2
                    ? ExecutionConfiguration.create1D((Integer) args[0], 256)
                    : ExecutionConfiguration.create2D((Integer) args[0], (Integer) args[1], 16, 16);
            write(JavaKernels.call((Serializable) args[args.length - 1]), items);
        } else if (method.getName().equals("execute")) {
            String name = ((KernelHandle) args[0]).name();
            Method kernel = JavaKernels.kernelMethods(GroupKernels.class).stream()
                    .filter(candidate -> name.endsWith("." + candidate.getName()))
                    .findFirst()
                    .orElseThrow();
            write(JavaKernels.call(kernel, (Object[]) args[2]), (ExecutionConfiguration) args[1]);
        }
        return method.invoke(compute, args);
    }

    private void write(KernelCall call, ExecutionConfiguration items) throws IOException {
        Dimensions3D size = items.globalSize();
        Dimensions3D group = items.localSize().orElseThrow();
        LaunchPlan plan = call.plan(new Grid(
                        items.dimensions(), (int) size.x(), (int) size.y(), 1, (int) group.x(), (int) group.y(), 1, 0))
                // Items that may run for long poll on every device.
                .stoppableAbove(Double.POSITIVE_INFINITY);
        Files.createDirectories(requireNonNull(file.getParent()));
        Files.writeString(
                file,
                "// Entry point: " + plan.entryPoint(0) + (plan.needsStatus() ? ", which can report a fault" : "")
                        + "\n" + requireNonNull(plan.kernel()).source());
    }
}
