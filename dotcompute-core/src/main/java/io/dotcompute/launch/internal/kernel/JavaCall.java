package io.dotcompute.launch.internal.kernel;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.Device;
import io.dotcompute.device.internal.CancellationToken;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.internal.device.ScopeUploads;
import io.dotcompute.launch.internal.jvm.ArgumentAdapters;
import io.dotcompute.launch.internal.jvm.JvmLaunch;
import io.dotcompute.launch.internal.jvm.RaceCheck;
import io.dotcompute.launch.internal.scope.ScopeBufferCache;
import io.dotcompute.launch.internal.stats.KernelStats;
import io.dotcompute.transfer.internal.CommandStream;
import io.dotcompute.transfer.internal.DeviceResources;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.JavaKernel.Feature;
import io.dotcompute.translate.internal.JavaKernels;
import io.dotcompute.translate.internal.JvmWork;
import io.dotcompute.translate.internal.KernelCall;
import io.dotcompute.translate.internal.LaunchPlan;
import io.dotcompute.translate.internal.table.PackedArguments;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A call of a lambda or a {@code @Kernel} method. */
public final class JavaCall extends Call {
    private final Supplier<KernelCall> reading;
    private final KernelCall call;
    private final @Nullable ArgumentAdapters adapters;
    private final Set<Object> overwritten;
    private @Nullable KernelBuilds builds;

    JavaCall(Supplier<KernelCall> reading, @Nullable ArgumentAdapters adapters, Set<Object> overwritten) {
        this.overwritten = overwritten;
        this.reading = reading;
        this.call = reading.get();
        this.adapters = adapters;
    }

    public static JavaCall of(Serializable lambda) {
        return new JavaCall(() -> JavaKernels.call(requireNonNull(lambda, "The kernel is null")), null, Set.of());
    }

    /** The same call, with its objects packed as they are now. */
    public JavaCall readAgain() {
        return new JavaCall(reading, adapters, overwritten);
    }

    @Override
    public String name() {
        return call.kernel().name();
    }

    @Override
    public List<ArrayArgument> arrays() {
        return call.arrays();
    }

    @Override
    public boolean vouchesToOverwrite(ArrayArgument array) {
        return overwritten.contains(array.data());
    }

    public JavaKernel kernel() {
        return call.kernel();
    }

    public @Nullable PackedArguments objects() {
        return call.objects();
    }

    public long[] inputs() {
        return call.inputs();
    }

    /** Its entry points are those of {@link LaunchPlan#kernel()}, which need not be {@link #kernel()}. */
    public LaunchPlan plan(Grid grid) {
        return call.plan(grid);
    }

    /** A call runs in one context only. */
    public KernelBuilds builds(DeviceContext context) {
        if (builds == null) {
            builds = KernelBuilds.of(context, call.kernel());
        }
        return builds;
    }

    @Override
    public PlannedLaunch onDevice(
            DeviceContext context, ExecutionConfiguration configuration, boolean fastMath, KernelStats stats) {
        KernelBuilds builds = builds(context);
        Grid grid = grid(context.device(), builds.variant(kernel(), fastMath), configuration, stats);
        LaunchPlan plan = CoarseningPolicy.apply(
                StopPolicy.apply(call.plan(grid), grid, context, fastMath), context, configuration, fastMath);
        JavaKernel version = requireNonNull(plan.kernel());
        if (!version.equals(kernel())) {
            builds = KernelBuilds.of(context, version);
            stats.use(builds.variant(version, fastMath).report());
        }
        return new PlannedLaunch(
                this,
                builds.program(version, fastMath, grid, plan),
                plan,
                grid,
                fastMath,
                ignoresGroups() && configuration.localSize().isEmpty());
    }

    /** Runs in the groups of the context's device, so that the result does not depend on the placement. */
    public void runOnJvm(
            DeviceResources resources,
            ExecutionConfiguration configuration,
            boolean fastMath,
            KernelStats stats,
            CancellationToken token,
            Runnable starting) {
        KernelBuilds builds = builds(resources.context());
        Grid grid = grid(resources.context().device(), builds.variant(kernel(), fastMath), configuration, stats);
        JvmWork work = (adapters == null ? call : adapters.exactCall(call)).onJvm(grid);
        starting.run();
        builds.jvmNanosPerUnit = JvmLaunch.run(resources, work, token, builds.jvmNanosPerUnit);
        if (adapters != null) {
            adapters.copyBack();
        }
    }

    /** Checks in the groups that the launch will have. In a scope on an OpenCL device, {@code buffers} are the scope's. */
    public void checkRaces(
            DeviceResources resources,
            ExecutionConfiguration configuration,
            boolean fastMath,
            KernelStats stats,
            CancellationToken token,
            CommandStream stream,
            @Nullable ScopeBufferCache buffers) {
        DeviceContext context = resources.context();
        Grid grid = grid(context.device(), builds(context).variant(kernel(), fastMath), configuration, stats);
        if (buffers != null) {
            ScopeUploads.run(onDevice(context, configuration, fastMath, stats), buffers);
        }
        new RaceCheck(token, resources.timeoutNanos()).run(call, grid, stream, buffers);
    }

    private boolean ignoresGroups() {
        return call.kernel().ignoresGroups();
    }

    private Grid grid(
            Device device, KernelBuilds.Variant variant, ExecutionConfiguration configuration, KernelStats stats) {
        stats.use(variant.report());

        JavaKernel kernel = call.kernel();
        if (kernel.needs(Feature.GRID_BARRIER) && !configuration.useCooperativeGroups()) {
            throw new IllegalArgumentException(
                    "Kernel " + name()
                            + " calls WorkItem.gridBarrier(), which needs useCooperativeGroups: launch it with configuration.withCooperativeGroups(true)");
        }
        boolean shared = kernel.needs(Feature.SHARED_MEMORY);
        if (shared && configuration.sharedMemoryBytes() == 0) {
            throw new IllegalArgumentException(
                    "Kernel " + name()
                            + " uses shared local memory, but sharedMemoryBytes is 0: launch it with configuration.withSharedMemoryBytes(bytes)");
        }
        configuration.localSize().ifPresent(local -> kernel.checkWorkGroupSize(local.count()));
        if (variant.maxWorkGroupSize() == 1 && ignoresGroups() && !shared) {
            return WorkGroups.ofOneItem(configuration);
        }
        WorkGroups groups = new WorkGroups(name(), device, variant.maxWorkGroupSize(), configuration)
                .withLocalMemory(variant.localMemoryBytes() + (shared ? configuration.sharedMemoryBytes() : 0));
        if (kernel.needs(Feature.WHOLE_GROUPS)) {
            return groups.whole("has barriers or local memory").grid();
        }
        return (ignoresGroups() ? groups.tuned(kernel.hasLoop()) : groups).grid();
    }
}
