package io.dotcompute.launch.internal.kernel;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.driver.internal.KernelInfo;
import io.dotcompute.error.ComputeException;
import io.dotcompute.launch.internal.stats.KernelStats;
import io.dotcompute.launch.internal.stats.KernelStatsRegistry;
import io.dotcompute.program.internal.BuiltKernel;
import io.dotcompute.program.internal.BuiltProgram;
import io.dotcompute.program.internal.NativeKernel;
import io.dotcompute.program.internal.ProgramCache;
import io.dotcompute.program.internal.TypeInfo;
import io.dotcompute.program.internal.ValueType;
import java.util.List;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/** A kernel in OpenCL C. */
public final class SourceKernel extends NamedKernel implements NativeKernel {
    private final DeviceContext context;
    private final String options;
    private final KernelStats.Build report;
    private final @Nullable BuiltKernel built;
    private final @Nullable Signature signature;

    /** On the JVM device there is no build, and the kernel fails when it is called. */
    public SourceKernel(
            String program,
            String name,
            DeviceContext context,
            String source,
            String options,
            @Nullable BuiltProgram build) {
        super(program, name);
        this.context = context;
        this.options = options;
        this.report = build == null ? new KernelStats.Build(source, "", 0) : KernelStats.Build.of(build);
        this.built = build == null ? null : build.kernel(name);
        this.signature = build == null
                ? null
                : new Signature(
                        name,
                        build.kernel(name).info().arguments().stream()
                                .filter(argument -> argument.addressQualifier() != CL.CL_KERNEL_ARG_ADDRESS_LOCAL)
                                .map(argument -> parameter(build, argument))
                                .toList());
        KernelStatsRegistry.of(context).record(name).use(report);
    }

    private static Parameter parameter(BuiltProgram program, KernelInfo.Argument argument) {
        String declared = argument.typeName().strip();
        ValueType valueType = ValueType.of(program, argument);
        if (valueType != null) {
            return new Parameter(argument.name(), declared, Parameter.Kind.VALUE, null, valueType);
        }
        TypeInfo builtIn = TypeInfo.ofName(declared.replace("*", "").strip());
        Class<?> number =
                builtIn == null ? null : requireNonNull(builtIn.number()).primitive();
        if (declared.endsWith("*")) {
            return new Parameter(
                    argument.name(), declared, Parameter.Kind.POINTER, number == null ? null : number.arrayType());
        }
        return new Parameter(
                argument.name(), declared, number == null ? Parameter.Kind.UNSUPPORTED : Parameter.Kind.SCALAR, number);
    }

    @Override
    public BuiltKernel built() {
        checkOpen();
        if (built == null) {
            throw needsOpenCl();
        }
        return built;
    }

    private ComputeException needsOpenCl() {
        return new ComputeException(
                "Kernel " + name()
                        + " is OpenCL C, which the JVM device cannot run. Install your GPU's OpenCL driver, or PoCL for the CPU, or write the kernel in Java");
    }

    BuiltProgram programOn(DeviceContext other) {
        if (other.equals(context)) {
            return built().program();
        }
        if (other.device().type() == DeviceType.JVM) {
            throw needsOpenCl();
        }
        return ProgramCache.of(other).get(source(), options);
    }

    KernelStats.Build report() {
        return report;
    }

    @Override
    Call bind(@Nullable Object[] arguments) {
        List<KernelInfo.Argument> declared = built().info().arguments();
        return new SourceCall(this, requireNonNull(signature), declared, signature.check(arguments));
    }

    @Override
    public String name() {
        return bareName();
    }

    @Override
    public @Nullable Signature signature() {
        return signature;
    }

    @Override
    public int maxWorkGroupSize() {
        return built == null ? 0 : (int) built.info().maxWorkGroupSize();
    }

    @Override
    public long localMemoryBytes() {
        return built == null ? 0 : built.info().localMemoryBytes();
    }

    @Override
    public String source() {
        return report.source();
    }

    @Override
    public String buildLog() {
        return report.log();
    }
}
