package io.dotcompute.launch.internal.kernel;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.driver.internal.KernelInfo;
import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.internal.device.ResidentLaunch;
import io.dotcompute.launch.internal.jvm.PlacementSelector;
import io.dotcompute.launch.internal.stats.KernelStats;
import io.dotcompute.program.internal.BuiltProgram;
import io.dotcompute.program.internal.DriverQuirks;
import io.dotcompute.program.internal.ProgramCache;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.JavaKernel.Prologue;
import io.dotcompute.translate.internal.LaunchPlan;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What one context keeps of one Java kernel between calls. It must not refer to the kernel, which is its weak key. */
public final class KernelBuilds {
    /** A build, with the limit that holds for all of its entry points. The JVM device has no program. */
    public record Variant(
            @Nullable BuiltProgram program, int maxWorkGroupSize, long localMemoryBytes, KernelStats.Build report) {}

    private record Key(Prologue prologue, boolean fastMath, String furtherOptions) {}

    private static final class Known {
        final Cache<JavaKernel, KernelBuilds> builds =
                Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

        /** Spares most launches the look-up. Threads may race, since each entry knows its kernel. */
        final @Nullable KernelBuilds[] recent = new KernelBuilds[64];
    }

    private final WeakReference<JavaKernel> owner;
    private final DeviceContext context;
    private final DriverQuirks quirks;
    private final Map<Key, Variant> variants = new ConcurrentHashMap<>();
    private final Map<Long, PlacementSelector> selectors = new ConcurrentHashMap<>();
    private final @Nullable ResidentLaunch[] launches = new ResidentLaunch[4];
    private int nextLaunch;
    private volatile @Nullable Variant usual;

    public volatile double jvmNanosPerUnit = Double.POSITIVE_INFINITY;

    private KernelBuilds(DeviceContext context, JavaKernel kernel) {
        this.owner = new WeakReference<>(kernel);
        this.context = context;
        this.quirks = new DriverQuirks(context);
    }

    public static KernelBuilds of(DeviceContext context, JavaKernel kernel) {
        Known known = context.part(Known.class, ignored -> new Known());
        int slot = kernel.hashCode() & (known.recent.length - 1);
        KernelBuilds builds = known.recent[slot];
        if (builds == null || !builds.owner.refersTo(kernel)) {
            builds = known.builds.get(kernel, ignored -> new KernelBuilds(context, kernel));
            known.recent[slot] = builds;
        }
        return builds;
    }

    /** One of the last few resident launches, if it has this call's values. */
    public @Nullable ResidentLaunch find(JavaCall call, ExecutionConfiguration configuration, boolean fastMath) {
        for (ResidentLaunch launch : launches) {
            if (launch != null && launch.fits(call, configuration, fastMath)) {
                return launch;
            }
        }
        return null;
    }

    /** Gives the launch back. Threads may race, since it is immutable. */
    public @Nullable ResidentLaunch keep(@Nullable ResidentLaunch launch) {
        if (launch != null) {
            launches[nextLaunch++ & (launches.length - 1)] = launch;
        }
        return launch;
    }

    public Variant variant(JavaKernel kernel, boolean fastMath) {
        Variant known = fastMath ? null : usual;
        if (known == null) {
            known = variant(kernel, new Key(Prologue.PLAIN, fastMath, ""));
            if (!fastMath) {
                usual = known;
            }
        }
        return known;
    }

    private Variant variant(JavaKernel kernel, Key key) {
        Variant known = variants.get(key);
        if (known == null) {
            // Threads that race here share one build in the program cache.
            known = build(kernel, key);
            variants.put(key, known);
        }
        return known;
    }

    private Variant build(JavaKernel kernel, Key key) {
        Device device = context.device();
        int most = quirks.maxWorkGroupSize(kernel);
        if (device.type() == DeviceType.JVM) {
            return new Variant(null, most, kernel.localMemoryBytes(), new KernelStats.Build(kernel.source(), "", 0));
        }
        quirks.refusal(kernel).ifPresent(why -> {
            throw new KernelTranslationException("Kernel " + kernel.name() + " " + why);
        });
        BuiltProgram program = ProgramCache.of(context)
                .get(kernel.source(key.prologue), quirks.options(kernel, key.fastMath) + key.furtherOptions);
        long localBytes = 0;
        for (String entryPoint : kernel.entryPoints()) {
            KernelInfo info = program.kernel(entryPoint).info();
            most = (int) Math.min(most, info.maxWorkGroupSize());
            localBytes = Math.max(localBytes, quirks.localMemoryBytes(kernel, info));
        }
        return new Variant(program, most, localBytes, KernelStats.Build.of(program));
    }

    /** Whether the device has what the kernel needs. */
    boolean canRun(JavaKernel kernel) {
        return usual != null || quirks.refusal(kernel).isEmpty();
    }

    /** The program that runs a plan. */
    BuiltProgram program(JavaKernel kernel, boolean fastMath, Grid grid, LaunchPlan plan) {
        String further = quirks.furtherOptions(kernel, grid, plan);
        return requireNonNull((further.isEmpty()
                        ? variant(kernel, fastMath)
                        : variant(kernel, new Key(Prologue.PLAIN, fastMath, further)))
                .program());
    }

    /** The program with the {@link Prologue#GUARDED} prologue, or null if that cannot run in this grid. */
    public @Nullable BuiltProgram guarded(JavaKernel kernel, boolean fastMath, Grid grid) {
        Variant variant = quirks.canGuard(kernel) ? variant(kernel, new Key(Prologue.GUARDED, fastMath, "")) : null;
        return variant != null && variant.maxWorkGroupSize >= grid.itemsPerGroup() ? variant.program : null;
    }

    public PlacementSelector selector(long items, KernelStats stats) {
        long size = Long.highestOneBit(items);
        PlacementSelector selector = selectors.computeIfAbsent(size, ignored -> new PlacementSelector());
        if (!selector.equals(stats.selectors.get(size))) {
            stats.selectors.put(size, selector);
        }
        return selector;
    }

    /** The build with the {@link Prologue#MERGED} prologue. */
    public Variant merged(JavaKernel kernel, boolean fastMath) {
        return variant(kernel, new Key(Prologue.MERGED, fastMath, ""));
    }
}
