package io.dotcompute.fuzz;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Device;
import io.dotcompute.rig.Rig;
import io.dotcompute.translate.internal.JavaKernels;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The long run of random kernels, which {@code bin/fuzz} starts. Only {@code make} needs a JDK. */
public final class Fuzz {
    private static final String USAGE = """
            Usage: make JAR FIRST_SEED COUNT                compile kernels
                   run JAR [THREADS [SHARD SHARDS]]         compare them on the best device; shards count from 0
                   simulate JAR [THREADS [SHARD SHARDS]]    the same without an OpenCL driver
                   show JAR SEED                            print a kernel as Java and as OpenCL C
            """;

    private Fuzz() {}

    public static void main(String[] arguments) throws Exception {
        List<String> words = List.of(arguments);
        int status = switch (words.isEmpty() ? "" : words.get(0) + words.size()) {
            case "make4" -> {
                KernelJar.write(
                        Path.of(words.get(1)),
                        Long.parseUnsignedLong(words.get(2)),
                        Integer.parseUnsignedInt(words.get(3)));
                yield 0;
            }
            case "run2", "run3", "run5" -> compare(words, true);
            case "simulate2", "simulate3", "simulate5" -> compare(words, false);
            case "show3" -> show(Path.of(words.get(1)), new Specimen(Long.parseLong(words.get(2))));
            default -> {
                System.err.print(USAGE);
                yield 2;
            }
        };
        System.exit(status);
    }

    private static int compare(List<String> words, boolean onDevice) throws Exception {
        long start = System.nanoTime();
        int threads = number(words, 2, Runtime.getRuntime().availableProcessors());
        try (ComputeRuntime jvm = ComputeRuntime.builder().device(Device.jvm()).build();
                ComputeRuntime device = onDevice ? bestDevice() : null) {
            Campaign.Summary summary = new Campaign(jvm, device, System.out::println)
                    .run(Path.of(words.get(1)), number(words, 3, 0), number(words, 4, 1), threads);
            System.out.printf(
                    Locale.ROOT,
                    "%d kernels (%d skipped), %d launches (%d of them throw), %d mismatches on %s in %d s%n",
                    summary.kernels(),
                    summary.skipped(),
                    summary.launches(),
                    summary.faulting(),
                    summary.mismatches().size(),
                    onDevice ? device.device().name() : "the simulator and the JVM device",
                    Duration.ofNanos(System.nanoTime() - start).toSeconds());
            return summary.mismatches().isEmpty() && summary.kernels() > summary.skipped() ? 0 : 1;
        }
    }

    private static ComputeRuntime bestDevice() {
        return ComputeRuntime.builder()
                .device(Rig.openCl())
                .kernelTimeout(Duration.ofMinutes(2))
                .build();
    }

    private static int show(Path jar, Specimen specimen) throws IOException, ClassNotFoundException {
        System.out.println(specimen.source());
        try (ZipFile zip = new ZipFile(jar.toFile());
                URLClassLoader loader =
                        new URLClassLoader(new URL[] {jar.toUri().toURL()})) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                Stream.of(loader.loadClass(entry.getName().replace(".class", ""))
                                .getDeclaredMethods())
                        .filter(method -> method.getName().equals(specimen.name()))
                        .forEach(method -> System.out.println(
                                JavaKernels.translate(method).orElseThrow().source()));
            }
        }
        return 0;
    }

    private static int number(List<String> words, int index, int otherwise) {
        return index < words.size() ? Integer.parseUnsignedInt(words.get(index)) : otherwise;
    }
}
