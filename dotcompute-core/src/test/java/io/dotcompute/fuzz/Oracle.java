package io.dotcompute.fuzz;

import io.dotcompute.kernel.internal.CurrentItem;
import io.dotcompute.translate.internal.Grid;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a kernel's own bytecode with none of the compiler: as a plain loop, or as a {@link Team} if it has barriers. */
final class Oracle {
    private static final Executor THREADS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "fuzz-item");
        thread.setDaemon(true);
        return thread;
    });
    private static final ClassValue<Class<?>> ADOPTED = new ClassValue<>() {
        @Override
        protected Class<?> computeValue(Class<?> kernels) {
            return Team.adopt(kernels);
        }
    };

    private final Method kernel;
    private final Grid grid;
    private final boolean hasBarriers;

    Oracle(Method kernel, Grid grid, boolean hasBarriers) throws NoSuchMethodException {
        this.kernel = hasBarriers
                ? ADOPTED.get(kernel.getDeclaringClass()).getDeclaredMethod(kernel.getName(), Data.class)
                : kernel;
        this.kernel.setAccessible(true);
        this.grid = grid;
        this.hasBarriers = hasBarriers;
    }

    Faults run(Data data) {
        Map<String, Throwable> thrown = new ConcurrentHashMap<>();
        if (!hasBarriers) {
            IntStream.range(0, data.items).forEach(item -> runItem(item, data, thrown));
            return new Faults(thrown, false);
        }
        Team launch = new Team(data.items, 0);
        List<Team> groups = Stream.generate(() -> new Team(grid.itemsPerGroup(), grid.sharedMemoryBytes()))
                .limit(grid.groups())
                .toList();
        List<CompletableFuture<Void>> items = IntStream.range(0, data.items)
                .mapToObj(item -> CompletableFuture.runAsync(
                        () -> {
                            int x = item % grid.sizeX();
                            Team group = groups.get(
                                    item / grid.sizeX() / grid.localY() * grid.groups(0) + x / grid.localX());
                            group.join(launch, x % grid.localX());
                            boolean returned = runItem(item, data, thrown);
                            group.leave(returned);
                            launch.leave(returned);
                        },
                        THREADS))
                .toList();
        items.forEach(CompletableFuture::join);
        return new Faults(thrown, launch.diverged() || groups.stream().anyMatch(Team::diverged));
    }

    private boolean runItem(int item, Data data, Map<String, Throwable> thrown) {
        int x = item % grid.sizeX();
        int y = item / grid.sizeX();
        CurrentItem.enter(new int[] {grid.sizeX(), grid.sizeY(), 1}, new int[] {grid.localX(), grid.localY(), 1})
                .moveTo(x, y, 0);
        try {
            kernel.invoke(null, data);
            return true;
        } catch (InvocationTargetException e) {
            if (!(e.getCause() instanceof Team.Stranded)) {
                thrown.put(grid.describe(List.of(x, y, 0)), e.getCause());
            }
            return false;
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        } finally {
            CurrentItem.leave();
        }
    }
}
