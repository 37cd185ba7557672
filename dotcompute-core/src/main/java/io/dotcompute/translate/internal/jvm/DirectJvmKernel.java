package io.dotcompute.translate.internal.jvm;

import io.dotcompute.kernel.internal.CurrentItem;
import io.dotcompute.translate.internal.ClassTemplates;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JvmWork;
import io.dotcompute.translate.internal.ir.FaultSites;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Runs a kernel's own bytecode, so that breakpoints and coverage work. Safe from many threads. */
public final class DirectJvmKernel {
    private final ItemRunner loop;
    private final int dimensions;
    private final boolean usesWorkItem;
    private final JvmFaults faults;

    /** @param method null for a lambda, which takes {@code dimensions} ids */
    public DirectJvmKernel(@Nullable Method method, int dimensions, boolean usesWorkItem, FaultSites sites) {
        this.dimensions = dimensions;
        this.usesWorkItem = usesWorkItem;
        faults = new JvmFaults(sites);
        try {
            Optional<MethodHandle> target = method == null ? Optional.empty() : Optional.of(spread(method));
            loop = ClassTemplates.instantiate(MethodHandles.lookup(), ItemLoop.class, ItemRunner.class, target);
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot prepare a kernel for the JVM", e);
        }
    }

    static @Nullable MethodHandle methodOf(MethodHandles.Lookup copy) {
        try {
            return (MethodHandle) ((Optional<?>) MethodHandles.classData(copy, "_", Optional.class)).orElse(null);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static MethodHandle spread(Method method) throws IllegalAccessException {
        method.setAccessible(true);
        return MethodHandles.lookup()
                .unreflect(method)
                .asFixedArity()
                .asSpreader(Object[].class, method.getParameterCount());
    }

    /**
     * Prepares one launch.
     *
     * @param subject the lambda, or the method's arguments
     * @param replay throws a unit's exception again, with its details and without its writes, if that can be done
     */
    public JvmWork work(Object subject, Grid grid, LongConsumer replay) {
        return new JvmWork() {
            @Override
            public long units() {
                return grid.items();
            }

            @Override
            public void run(long from, long to) {
                runItems(subject, grid, from, to, replay);
            }

            @Override
            public boolean nextStage() {
                return false;
            }
        };
    }

    private void runItems(Object subject, Grid grid, long from, long to, LongConsumer replay) {
        CurrentItem item = !usesWorkItem
                ? null
                : CurrentItem.enter(
                        new int[] {grid.sizeX(), grid.sizeY(), grid.sizeZ()},
                        new int[] {grid.localX(), grid.localY(), grid.localZ()});
        ItemRunner.Failures failures = (thrown, x, y, z) -> faults.explain(
                thrown,
                grid.describe(List.of(x, y, z)),
                () -> replay.accept(((long) z * grid.sizeY() + y) * grid.sizeX() + x));
        try {
            for (long at = from; at < to; ) {
                long row = at / grid.sizeX();
                int first = (int) (at - row * grid.sizeX());
                int count = (int) Math.min(grid.sizeX() - first, to - at);
                loop.run(
                        subject,
                        dimensions,
                        first,
                        first + count,
                        (int) (row % grid.sizeY()),
                        (int) (row / grid.sizeY()),
                        item,
                        failures);
                at += count;
            }
        } finally {
            if (item != null) {
                CurrentItem.leave();
            }
        }
    }
}
