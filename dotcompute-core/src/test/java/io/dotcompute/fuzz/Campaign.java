package io.dotcompute.fuzz;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.translate.internal.call.Simulator;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Compares the kernels of a {@link KernelJar}, on several threads. */
final class Campaign {
    record Summary(int kernels, int launches, int faulting, int skipped, List<String> mismatches) {}

    private final ComputeRuntime jvm;
    private final List<Comparison.Target> targets = new ArrayList<>();
    private final Consumer<String> onMismatch;

    /** @param device null to use only the simulator and the JVM device */
    Campaign(ComputeRuntime jvm, ComputeRuntime device, Consumer<String> onMismatch) {
        this.jvm = jvm;
        this.onMismatch = onMismatch;
        targets.add(new Comparison.Target("the simulator", jvm, Simulator::run));
        targets.add(new Comparison.Target("the simulator, with polls", jvm, Simulator::runStoppable));
        targets.add(new Comparison.Target("the JVM device", jvm, null));
        if (device != null) {
            targets.add(new Comparison.Target(device.device().name(), device, null));
        }
    }

    /** Runs every {@code shards}-th class of the jar, from the one at {@code shard} on. */
    Summary run(Path jar, int shard, int shards, int threads)
            throws IOException, InterruptedException, ExecutionException {
        List<String> classes;
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            classes = zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> !name.contains("$"))
                    .toList();
        }
        List<Callable<List<Comparison.Result>>> tasks = new ArrayList<>();
        for (int at = shard; at < classes.size(); at += shards) {
            String name = classes.get(at).replace(".class", "");
            tasks.add(() -> runClass(jar, name));
        }
        List<Comparison.Result> results = new ArrayList<>();
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            for (Future<List<Comparison.Result>> task : pool.invokeAll(tasks)) {
                results.addAll(task.get());
            }
        } finally {
            pool.shutdown();
        }
        return new Summary(
                results.size(),
                results.stream().mapToInt(Comparison.Result::launches).sum(),
                results.stream().mapToInt(Comparison.Result::faulting).sum(),
                (int) results.stream().filter(Comparison.Result::skipped).count(),
                results.stream()
                        .map(Comparison.Result::mismatch)
                        .filter(Objects::nonNull)
                        .toList());
    }

    /** Each class has a loader of its own, so that its translations can be collected. */
    private List<Comparison.Result> runClass(Path jar, String name) throws IOException, ReflectiveOperationException {
        List<Comparison.Result> results = new ArrayList<>();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {jar.toUri().toURL()}, Campaign.class.getClassLoader())) {
            for (Method method : loader.loadClass(name).getDeclaredMethods()) {
                if (method.getName().matches("k\\d+")) {
                    Specimen specimen =
                            new Specimen(Long.parseLong(method.getName().substring(1)));
                    Comparison.Result result = new Comparison(method, specimen, jvm).run(targets);
                    Optional.ofNullable(result.mismatch()).ifPresent(onMismatch);
                    results.add(result);
                }
            }
        }
        return results;
    }
}
