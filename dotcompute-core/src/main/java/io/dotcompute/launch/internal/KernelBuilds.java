package io.dotcompute.launch.internal;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.program.internal.BuiltProgram;
import io.dotcompute.program.internal.ProgramCache;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.LaunchPlan;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one context knows of one Java kernel. It must not refer to the kernel, which is its weak key. */
final class KernelBuilds {
    /** A build, with the limits that hold for all of its entry points. The JVM device has no program. */
    record Variant(
            @Nullable BuiltProgram program, int maxWorkGroupSize, long localMemoryBytes, KernelStats.Build report) {}

    private static final class Known {
        final Cache<JavaKernel, KernelBuilds> builds =
                Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();
    }

    private static final long WORTH_A_BUILD_ITEMS = 1 << 20;

    private final Map<Long, PlacementSelector> selectors = new ConcurrentHashMap<>();
    private volatile @Nullable Variant exact;
    private volatile @Nullable Variant fast;
    volatile double jvmNanosPerUnit = Double.POSITIVE_INFINITY;

    static KernelBuilds of(DeviceContext context, JavaKernel kernel) {
        return context.part(Known.class, ignored -> new Known()).builds.get(kernel, ignored -> new KernelBuilds());
    }

    Variant variant(DeviceContext context, JavaKernel kernel, boolean fastMath) {
        Variant known = fastMath ? fast : exact;
        if (known == null) {
            // Threads that race here share one build in the program cache.
            known = build(context, kernel, fastMath);
            if (fastMath) {
                fast = known;
            } else {
                exact = known;
            }
        }
        return known;
    }

    private static Variant build(DeviceContext context, JavaKernel kernel, boolean fastMath) {
        Device device = context.device();
        int most = device.limits().maxWorkGroupSize();
        if (device.type() == DeviceType.JVM) {
            return new Variant(null, most, kernel.localMemoryBytes(), new KernelStats.Build(kernel.source(), "", 0));
        }
        if (kernel.needs(JavaKernel.Feature.DOUBLE) && !device.supportsDouble()) {
            throw new KernelTranslationException(
                    "Kernel " + kernel.name() + " computes in double, which " + device.name()
                            + " cannot do. Use float, with literals such as 0.5f and FloatMath in place of Math");
        }
        if (kernel.needs(JavaKernel.Feature.LONG_ATOMICS) && !device.supportsLongAtomics()) {
            throw new KernelTranslationException("Kernel " + kernel.name() + " updates a long atomically, which "
                    + device.name() + " cannot do. Use int");
        }
        BuiltProgram program = ProgramCache.of(context).get(kernel.source(), options(device, fastMath));
        for (String entryPoint : kernel.entryPoints()) {
            most = (int) Math.min(most, program.kernel(entryPoint).info().maxWorkGroupSize());
        }
        return new Variant(program, most, kernel.localMemoryBytes(), KernelStats.Build.of(program));
    }

    private static String options(Device device, boolean fastMath) {
        return fastMath
                ? "-D DC_FAST_MATH -cl-mad-enable -cl-denorms-are-zero"
                : device.exactDivideAndSqrt() ? "-cl-fp32-correctly-rounded-divide-sqrt" : "";
    }

    /**
     * The program that runs a plan. PoCL 3.1 can give wrong results, hang or abort if code is optimised before it is cut
     * at its barriers. Plain barriers are spared, and so are groups of one item that cannot fail, which the algorithms use
     * on a CPU.
     */
    BuiltProgram program(DeviceContext context, JavaKernel kernel, boolean fastMath, Grid grid, LaunchPlan plan) {
        Device device = context.device();
        if (kernel.needs(JavaKernel.Feature.WHOLE_GROUPS)
                && !plan.hasPlainBarriers()
                && (plan.needsStatus() || grid.itemsPerGroup() > 1)
                && device.platform().name().equals("Portable Computing Language")) {
            return ProgramCache.of(context).get(kernel.source(), options(device, fastMath) + " -cl-opt-disable");
        }
        if (device.type() == DeviceType.CPU && !kernel.needs(JavaKernel.Feature.WHOLE_GROUPS) && isLargeAndEven(grid)) {
            // Without the test for extra items, a CPU driver vectorizes more.
            return ProgramCache.of(context).get(kernel.source(), options(device, fastMath) + " -D DC_NO_OVERHANG");
        }
        return requireNonNull(variant(context, kernel, fastMath).program());
    }

    private static boolean isLargeAndEven(Grid grid) {
        return grid.items() >= WORTH_A_BUILD_ITEMS
                && IntStream.range(0, 3).allMatch(dimension -> grid.size(dimension) % grid.local(dimension) == 0);
    }

    PlacementSelector selector(long items, KernelStats record) {
        long size = Long.highestOneBit(items);
        PlacementSelector selector = selectors.computeIfAbsent(size, ignored -> new PlacementSelector());
        if (!selector.equals(record.selectors.get(size))) {
            record.selectors.put(size, selector);
        }
        return selector;
    }
}
