package io.dotcompute.launch.internal.kernel;

import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.launch.internal.jvm.ArgumentAdapters;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.JavaKernels;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A static Java method as a kernel. */
public final class MethodKernel extends NamedKernel {
    private final Method method;
    private final Signature signature;
    private final DeviceContext context;

    /** Gives a handle without a registered name. It runs on any runtime, and reports the limits of this context. */
    public MethodKernel(String program, Method method, DeviceContext context) {
        super(program, method.getName());
        this.method = method;
        this.context = context;
        this.signature = signatureOf(method);
    }

    static Signature signatureOf(Method method) {
        List<String> names = JavaKernels.parameterNames(method);
        Class<?>[] types = method.getParameterTypes();
        return new Signature(
                method.getDeclaringClass().getSimpleName() + "." + method.getName(),
                IntStream.range(0, types.length)
                        .mapToObj(i ->
                                new Parameter(names.get(i), types[i].getSimpleName(), Parameter.Kind.JAVA, types[i]))
                        .toList());
    }

    static Call bind(Method method, Signature signature, @Nullable Object[] arguments, Set<Object> overwritten) {
        Object[] checked = signature.check(arguments);
        return new JavaCall(
                () -> JavaKernels.call(method, checked),
                ArgumentAdapters.among(method, signature, checked),
                overwritten);
    }

    @Override
    Call bind(@Nullable Object[] arguments) {
        return bind(method, signature, arguments, Set.of());
    }

    @Override
    public String name() {
        return signature.kernel();
    }

    @Override
    public Signature signature() {
        return signature;
    }

    private Optional<KernelBuilds.Variant> variant() {
        return JavaKernels.translate(method)
                .map(kernel -> KernelBuilds.of(context, kernel).variant(kernel, false));
    }

    @Override
    public int maxWorkGroupSize() {
        return variant()
                .map(KernelBuilds.Variant::maxWorkGroupSize)
                .orElse(context.device().limits().maxWorkGroupSize());
    }

    @Override
    public long localMemoryBytes() {
        return variant().map(KernelBuilds.Variant::localMemoryBytes).orElse(0L);
    }

    @Override
    public String source() {
        return JavaKernels.translate(method).map(JavaKernel::source).orElse("");
    }

    @Override
    public String buildLog() {
        return variant().map(variant -> variant.report().log()).orElse("");
    }
}
