package io.dotcompute;

import io.dotcompute.device.Device;
import io.dotcompute.rig.Rig;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Runtimes that tests share, since each kernel takes a driver up to a second to build. */
public enum Runtimes {
    OPENCL,
    JVM;

    public static final String SOURCE = """
            kernel void axpy(float a, global const float* x, global float* y) {
                size_t i = get_global_id(0);
                y[i] = a * x[i] + y[i];
            }
            kernel void increment(global int* values) { values[get_global_id(0)] += 1; }
            kernel void duplicate(global const int* from, global int* to) { to[get_global_id(0)] = from[get_global_id(0)]; }
            """;

    private static final Map<Runtimes, ComputeRuntime> SHARED = new ConcurrentHashMap<>();

    public Device device() {
        return this == JVM ? Device.jvm() : Rig.openCl();
    }

    /** Nobody closes it. It knows the kernels of {@link #SOURCE}. */
    public ComputeRuntime shared() {
        return SHARED.computeIfAbsent(
                this,
                kind -> withKernels(ComputeRuntime.builder().device(device()).build()));
    }

    /** For a runtime with pools of its own, on the shared context and so with its builds. */
    public ComputeRuntime.Builder builder() {
        return ComputeRuntime.builder().context(shared().context());
    }

    public static ComputeRuntime withKernels(ComputeRuntime runtime) {
        runtime.compiler().compileSource(SOURCE);
        return runtime;
    }

    public static float[] ramp(int length) {
        float[] values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = i % 1021;
        }
        return values;
    }

    public static int[] indices(int length) {
        return IntStream.range(0, length).toArray();
    }
}
