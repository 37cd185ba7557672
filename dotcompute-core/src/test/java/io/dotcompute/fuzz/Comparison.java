package io.dotcompute.fuzz;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.DeviceType;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.internal.kernel.PrivateKernel;
import io.dotcompute.rig.SkipOnLack;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.JavaKernels;
import io.dotcompute.translate.internal.KernelCall;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs one kernel on several sets of data, and compares each target with the {@link Oracle}. */
final class Comparison {
    /** Somewhere to run kernels, with the runtime that holds their device arrays. A real device has no simulator. */
    record Target(String name, ComputeRuntime runtime, BiConsumer<KernelCall, Grid> simulator) {
        boolean isOpenCl() {
            return runtime.device().type() != DeviceType.JVM;
        }
    }

    /**
     * @param skipped whether the device lacks something that the kernel needs
     * @param mismatch null if there was none
     */
    record Result(int launches, int faulting, boolean skipped, String mismatch) {}

    private final Method kernel;
    private final Specimen specimen;
    private final Grid grid;
    private final ComputeRuntime jvm;
    private final Oracle oracle;

    Comparison(Method kernel, Specimen specimen, ComputeRuntime jvm) throws NoSuchMethodException {
        this.kernel = kernel;
        this.specimen = specimen;
        this.jvm = jvm;
        grid = specimen.grid();
        oracle = new Oracle(kernel, grid, specimen.shape().hasBarriers());
    }

    /** Stops at the first mismatch, so that a kernel which goes astray in the simulator never reaches a driver. */
    Result run(List<Target> targets) throws IllegalAccessException {
        List<Data.Recipe> recipes = recipes();
        int faulting = 0;
        for (Data.Recipe recipe : recipes) {
            try (Data expected = new Data(recipe, jvm)) {
                Faults faults = oracle.run(expected);
                faulting += faults.isEmpty() ? 0 : 1;
                for (Target target : targets) {
                    Optional<String> difference = difference(target, recipe, expected, faults);
                    Optional<String> lack =
                            difference.filter(text -> target.isOpenCl()).flatMap(SkipOnLack::lackStatedBy);
                    if (lack.isPresent()) {
                        System.out.println("Skipped: a random kernel: " + lack.get());
                        return new Result(0, 0, true, null);
                    }
                    if (difference.isPresent()) {
                        return new Result(
                                0,
                                0,
                                false,
                                "Seed " + specimen.seed() + " on " + target.name + ", " + grid + ", " + recipe + ":\n"
                                        + difference.get() + "\n" + specimen.source());
                    }
                }
            }
        }
        return new Result(recipes.size(), faulting, false, null);
    }

    /** Inputs that are long enough, only just long enough, one element too short, and of any length. */
    private List<Data.Recipe> recipes() {
        Random random = specimen.random(3);
        int items = (int) grid.items();
        long seed = random.nextLong();
        int enough = specimen.shape().hasBarriers()
                ? items + 1
                : shortestInput(length -> new Data.Recipe(seed, items, length, false));
        return List.of(
                new Data.Recipe(random.nextLong(), items, Data.ROOMY, false),
                new Data.Recipe(seed, items, enough, false),
                new Data.Recipe(seed, items, enough - 1, false),
                new Data.Recipe(random.nextLong(), items, Data.ROOMY / 2, true));
    }

    private int shortestInput(IntFunction<Data.Recipe> recipes) {
        int tooShort = 0;
        int enough = Data.ROOMY / 2;
        while (enough - tooShort > 1) {
            int length = (tooShort + enough) / 2;
            try (Data data = new Data(recipes.apply(length), jvm)) {
                if (oracle.run(data).isEmpty()) {
                    enough = length;
                } else {
                    tooShort = length;
                }
            }
        }
        return enough;
    }

    private Optional<String> difference(Target target, Data.Recipe recipe, Data expected, Faults faults)
            throws IllegalAccessException {
        try (Data actual = new Data(recipe, target.runtime)) {
            launch(target, actual);
            return faults.isEmpty()
                    ? actual.differenceFrom(expected)
                    : Optional.of("It threw nothing, but the JVM had " + faults);
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError thrown) {
            return faults.allow(thrown)
                    ? Optional.empty()
                    : Optional.of("It threw " + describe(thrown) + "\nThe JVM had " + faults);
        }
    }

    private void launch(Target target, Data data) {
        if (target.simulator != null) {
            target.simulator.accept(JavaKernels.call(kernel, new Object[] {data}), grid);
            return;
        }
        ExecutionConfiguration sizes = grid.dimensions() == 1
                ? ExecutionConfiguration.create1D(grid.sizeX(), grid.localX())
                : ExecutionConfiguration.create2D(grid.sizeX(), grid.sizeY(), grid.localX(), grid.localY());
        boolean shares = JavaKernels.call(kernel, new Object[] {data}).kernel().needs(JavaKernel.Feature.SHARED_MEMORY);
        PrivateKernel.of(kernel.getDeclaringClass(), kernel.getName())
                .execute(
                        target.runtime,
                        sizes.withSharedMemoryBytes(shares ? grid.sharedMemoryBytes() : 0)
                                .withCooperativeGroups(specimen.shape() == Shape.STAGES),
                        data);
    }

    private static String describe(Throwable thrown) {
        return Stream.of(thrown.getStackTrace())
                .limit(6)
                .map(frame -> "\n\tat " + frame)
                .collect(Collectors.joining("", thrown.toString(), ""));
    }
}
