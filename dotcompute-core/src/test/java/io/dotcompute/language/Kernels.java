package io.dotcompute.language;

import io.dotcompute.Runtimes;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.program.KernelHandle;
import io.dotcompute.program.Program;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Launches the {@code @Kernel} methods of a test class. Each class is compiled once for each device. */
record Kernels(Runtimes runtimes, Class<?> owner) {
    private static final Map<Kernels, Program> PROGRAMS = new ConcurrentHashMap<>();

    void run(String name, ExecutionConfiguration configuration, Object... arguments) {
        runtimes.shared().execute(handle(name), configuration, arguments);
    }

    KernelHandle handle(String name) {
        return PROGRAMS.computeIfAbsent(
                        this, unused -> runtimes.shared().compiler().compileKernel(owner))
                .kernel(name);
    }

    static int[] ints(int length, IntUnaryOperator element) {
        return IntStream.range(0, length).map(element).toArray();
    }
}
