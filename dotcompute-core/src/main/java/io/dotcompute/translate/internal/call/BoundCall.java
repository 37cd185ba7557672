package io.dotcompute.translate.internal.call;

import io.dotcompute.kernel.internal.ArrayStorage;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.CheckBudget;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.JvmWork;
import io.dotcompute.translate.internal.KernelCall;
import io.dotcompute.translate.internal.LaunchPlan;
import io.dotcompute.translate.internal.analysis.LaunchPreconditions;
import io.dotcompute.translate.internal.table.PackedArguments;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kernel with the values of one call. */
final class BoundCall implements KernelCall {
    private final CompiledKernel kernel;
    private final Object subject;
    private final Parameters.Values values;

    BoundCall(CompiledKernel kernel, Object subject, Parameters.Values values) {
        this.kernel = kernel;
        this.subject = subject;
        this.values = values;
    }

    @Override
    public JavaKernel kernel() {
        return kernel;
    }

    @Override
    public List<ArrayArgument> arrays() {
        return values.arrays();
    }

    @Override
    public @Nullable PackedArguments objects() {
        return values.objects();
    }

    @Override
    public long[] inputs() {
        return values.inputs();
    }

    @Override
    public LaunchPlan plan(Grid grid) {
        boolean overlapping = overlapping();
        CompiledKernel version = versionFor(grid, overlapping);
        LaunchPreconditions.Result result = version.launchChecks.evaluate(values, grid, overlapping);
        boolean fast =
                result.preconditionsHold() && !overlapping && (!kernel.requirements.accessesVectors || aligned());
        return new DeviceLaunchPlan(
                version,
                fast ? version.fast : version.checked,
                values,
                grid,
                overlapping ? null : result.overwritten(),
                result.workPerItem(),
                version,
                null);
    }

    @Override
    public JvmWork onJvm(Grid grid) {
        boolean overlapping = overlapping();
        CompiledKernel version = versionFor(grid, overlapping);
        double workPerItem =
                version.launchChecks.evaluate(values, grid, overlapping).workPerItem();
        return version.jvm.work(subject, values, grid, overlapping, workPerItem);
    }

    @Override
    public void checkRaces(Grid grid, List<Object> copies, CheckBudget budget) {
        CompiledKernel version = versionFor(grid, overlapping());
        version.jvm
                .raceChecker()
                .check(values.inputs(), values.arrays(), copies, version.sites.of(values.shown()), grid, budget);
    }

    private CompiledKernel versionFor(Grid grid, boolean overlapping) {
        kernel.requirements.check(grid);
        kernel.parameters.complete(values.inputs(), grid);
        return kernel.versionFor(values, grid, overlapping);
    }

    /** Whether an array that is written shares elements with another argument. */
    private boolean overlapping() {
        List<ArrayArgument> arrays = values.arrays();
        for (int i = 1; i < arrays.size(); i++) {
            for (int j = 0; j < i; j++) {
                if ((arrays.get(i).written() || arrays.get(j).written())
                        && LaunchCheckCache.regionOf(arrays.get(i))
                                .overlaps(LaunchCheckCache.regionOf(arrays.get(j)))) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean aligned() {
        for (ArrayArgument array : values.arrays()) {
            if (array.data() instanceof ArrayStorage slice && slice.offset() % 4 != 0) {
                return false;
            }
        }
        return true;
    }
}
