package io.dotcompute.bench;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceType;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What the rows of one JVM share: the device, and each library's hold on it. For one thread. */
final class Bench implements AutoCloseable {
    final Device device;
    final ComputeRuntime compute;
    final Pace pace;
    final Subprocesses subprocesses;

    private final Scale scale;
    private final Optional<Path> inspectionFolder;
    private final Map<Class<?>, Object> shared = new HashMap<>();
    private final Deque<AutoCloseable> ofRow = new ArrayDeque<>();
    private final Set<String> seen = new HashSet<>();
    private String rowName = "";

    Bench(Options options) {
        this.device = options.selectDevice();
        this.compute = ComputeRuntime.builder().device(device).build();
        this.pace = options.pace();
        this.subprocesses = options.subprocesses;
        this.scale = options.scale(device);
        this.inspectionFolder = options.inspectionFolder();
    }

    Outcome measure(Row row) {
        rowName = row.name();
        try {
            return row.measurement().apply(this);
        } finally {
            while (!ofRow.isEmpty()) {
                close(ofRow.pop());
            }
            compute.memoryPool().trim();
        }
    }

    int size(int onGpu, int onCpu, int tiny) {
        return switch (scale) {
            case GPU -> onGpu;
            case CPU -> onCpu;
            case TINY -> tiny;
        };
    }

    /** False on the JVM device, where JOCL and Aparapi cannot follow. */
    boolean hasOpenCl() {
        return device.type() != DeviceType.JVM;
    }

    RawOpenCl openCl() {
        return shared(RawOpenCl.class, () -> new RawOpenCl(device));
    }

    /** Made at first use, and kept for later rows. */
    <T> T shared(Class<T> type, Supplier<T> maker) {
        if (!shared.containsKey(type)) {
            shared.put(type, maker.get());
        }
        return type.cast(shared.get(type));
    }

    /** True once for each key. */
    boolean isFirstTime(String key) {
        return seen.add(key);
    }

    /** Closes the resource when the row ends. */
    <T extends AutoCloseable> T own(T resource) {
        ofRow.push(resource);
        return resource;
    }

    FloatArray upload(float[] values) {
        return own(compute.upload(values));
    }

    IntArray upload(int[] values) {
        return own(compute.upload(values));
    }

    /** If asked for, runs the work once and writes down the kernel that it launches. */
    void inspect(Consumer<ComputeRuntime> work) {
        inspectionFolder.ifPresent(folder -> work.accept(Inspection.watch(compute, folder, rowName)));
    }

    @Override
    public void close() {
        for (Object part : shared.values()) {
            if (part instanceof AutoCloseable resource) {
                close(resource);
            }
        }
        compute.close();
    }

    private static void close(AutoCloseable resource) {
        try {
            resource.close();
        } catch (Exception e) {
            throw new IllegalStateException("Closing " + resource + " failed", e);
        }
    }
}
