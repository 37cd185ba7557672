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
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/** A kernel in OpenCL C. */
public final class SourceKernel extends NamedKernel implements NativeKernel {
    private static final Pattern BUILT_IN =
            Pattern.compile("(?:unsigned |u)?(char|short|int|long|half|float|double)(2|3|4|8|16)?");
    private static final Pattern OPAQUE = Pattern.compile("image\\w+_t|sampler_t|queue_t|(struct|union) .*");
    private static final Map<String, Class<?>> NUMBERS = Map.of(
            "char",
            byte.class,
            "short",
            short.class,
            "half",
            short.class,
            "int",
            int.class,
            "long",
            long.class,
            "float",
            float.class,
            "double",
            double.class);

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
        this.signature = built == null
                ? null
                : new Signature(
                        name,
                        built.info().arguments().stream()
                                .filter(argument -> argument.addressQualifier() != CL.CL_KERNEL_ARG_ADDRESS_LOCAL)
                                .map(SourceKernel::parameter)
                                .toList());
        KernelStatsRegistry.of(context).record(name).use(report);
    }

    private static Parameter parameter(KernelInfo.Argument argument) {
        String declared = argument.typeName().strip();
        Matcher builtIn = BUILT_IN.matcher(declared.replace("*", "").strip());
        Class<?> number = builtIn.matches() ? NUMBERS.get(builtIn.group(1)) : null;
        if (declared.endsWith("*")) {
            return new Parameter(
                    argument.name(), declared, Parameter.Kind.POINTER, number == null ? null : number.arrayType());
        }
        boolean supported = argument.addressQualifier() == CL.CL_KERNEL_ARG_ADDRESS_PRIVATE
                && !OPAQUE.matcher(declared).matches()
                && (number == null || builtIn.group(2) == null);
        return new Parameter(
                argument.name(), declared, supported ? Parameter.Kind.SCALAR : Parameter.Kind.UNSUPPORTED, number);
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
