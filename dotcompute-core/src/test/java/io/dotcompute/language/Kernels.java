package io.dotcompute.language;

import java.util.concurrent.ConcurrentHashMap;
import io.dotcompute.launch.ExecutionConfiguration;
import java.util.stream.IntStream;
import java.util.function.IntUnaryOperator;
import io.dotcompute.program.KernelHandle;
import java.util.Map;
import io.dotcompute.program.Program;
import io.dotcompute.Runtimes;

/** Launches the {@code @Kernel} methods of a test class. Each class is compiled once for each device. */
record Kernels(Runtimes runtimes, Class<?> owner) {
    private static final Map<Kernels, Program> PROGRAMS = new ConcurrentHashMap<>();

    void run(String name, ExecutionConfiguration configuration, Object... arguments) {
        runtimes.shared().execute(handle(name), configuration, arguments);
    }

    KernelHandle handle(String name) {
        return PROGRAMS.computeIfAbsent(this, unused -> runtimes.shared().compiler().compileKernel(owner)).kernel(name);
    }

    static int[] ints(int length, IntUnaryOperator element) {
        return IntStream.range(0, length).map(element).toArray();
    }
}
