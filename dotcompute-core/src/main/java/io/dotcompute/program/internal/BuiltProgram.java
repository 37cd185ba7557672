package io.dotcompute.program.internal;

import io.dotcompute.device.internal.DeviceContext;
import java.util.List;

/** OpenCL C that has been built. It needs no closing, and outlives the native program: see {@link BuiltKernel#borrow()}. */
public final class BuiltProgram {
    private final ProgramCache cache;
    private final ProgramCache.Key key;
    private final String buildLog;
    private final long buildNanos;
    private final List<BuiltKernel> kernels;

    BuiltProgram(ProgramCache cache, ProgramCache.Key key, Build build) {
        this.cache = cache;
        this.key = key;
        this.buildLog = build.log();
        this.buildNanos = build.nanos();
        this.kernels = build.kernels().entrySet().stream()
                .map(entry -> new BuiltKernel(this, entry.getKey(), entry.getValue()))
                .toList();
    }

    public String source() {
        return key.source();
    }

    String options() {
        return key.options();
    }

    DeviceContext context() {
        return cache.context();
    }

    public String buildLog() {
        return buildLog;
    }

    public long buildNanos() {
        return buildNanos;
    }

    public List<BuiltKernel> kernels() {
        return kernels;
    }

    public BuiltKernel kernel(String name) {
        for (BuiltKernel kernel : kernels) {
            if (kernel.name().equals(name)) {
                return kernel;
            }
        }
        throw new IllegalArgumentException("The program has no kernel " + name + ", only "
                + kernels.stream().map(BuiltKernel::name).toList());
    }

    Build holdBuild() {
        return cache.hold(key);
    }
}
