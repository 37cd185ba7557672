package io.dotcompute.launch.internal;

import io.dotcompute.error.ComputeException;
import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.event.internal.DeviceEvent;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.launch.ProbeResult;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.program.internal.BuiltKernel;
import io.dotcompute.program.internal.KernelArguments;
import io.dotcompute.program.internal.ProgramCache;
import io.dotcompute.queue.internal.PreparedLaunch;
import io.dotcompute.transfer.internal.CommandStream;
import io.dotcompute.transfer.internal.DeviceResources;
import io.dotcompute.transfer.internal.Staging;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernels;
import io.dotcompute.translate.internal.JvmWork;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The health check of a device. It takes nothing that is not free, and has at most one kernel on the device. */
final class HealthProbe {
    private static final String NAME = "health probe";
    private static final String SOURCE =
            "kernel void probe(global int* out, int seed) { out[get_global_id(0)] = seed ^ (int) get_global_id(0); }";
    private static final int ITEMS = 16;
    private static final int BYTES = ITEMS * Integer.BYTES;

    /** A device that has no room for the probe is not just busy if it has worked for nobody this long. */
    private static final long ABANDONED_NANOS = TimeUnit.SECONDS.toNanos(3);

    private final DeviceResources resources;
    private final BooleanSupplier othersInFlight;
    private final ReentrantLock probing = new ReentrantLock();
    private @Nullable DeviceEvent previous;
    private int seed;

    HealthProbe(DeviceResources resources, BooleanSupplier othersInFlight) {
        this.resources = resources;
        this.othersInFlight = othersInFlight;
    }

    ProbeResult run(long timeoutNanos) {
        resources.context().session();
        refuseIfAny(resources.context().stuckKernels());
        try {
            if (tryKernel(timeoutNanos) == ProbeResult.UP) {
                return ProbeResult.UP;
            }
        } catch (ComputeTimeoutException e) {
            refuseIfAny(resources.context().stuck().abandonedFor(ABANDONED_NANOS));
            throw e;
        }
        refuseIfAny(resources.context().stuck().abandonedFor(ABANDONED_NANOS));
        return ProbeResult.BUSY;
    }

    private void refuseIfAny(List<String> abandoned) {
        if (!abandoned.isEmpty()) {
            throw new ComputeException(
                    "Kernels on " + resources.context().device().name()
                            + " could not be stopped, and go on though their callers have given up: "
                            + String.join(", ", new TreeSet<>(abandoned)));
        }
    }

    private ProbeResult tryKernel(long timeoutNanos) {
        if (!probing.tryLock()) {
            return ProbeResult.BUSY;
        }
        try {
            if (previous != null && !previous.isDone()) {
                previous.await(timeoutNanos);
            }
            seed += ITEMS;
            return resources.isJvm() ? onJvm() : onDevice(timeoutNanos);
        } catch (ComputeTimeoutException | ComputeOverloadException e) {
            if (e instanceof ComputeOverloadException || othersInFlight.getAsBoolean()) {
                return ProbeResult.BUSY;
            }
            throw e;
        } finally {
            probing.unlock();
        }
    }

    private ProbeResult onJvm() {
        int[] out = new int[ITEMS];
        int key = seed;
        JvmWork work =
                JavaKernels.call((ItemKernel) i -> out[i] = key ^ i).onJvm(new Grid(1, ITEMS, 1, 1, ITEMS, 1, 1, 0));
        work.run(0, work.units());
        return verify(out);
    }

    private ProbeResult onDevice(long timeoutNanos) {
        BuiltKernel kernel =
                ProgramCache.of(resources.context()).get(SOURCE, "").kernel("probe");
        try (Buffer buffer = resources.memory().device().tryAcquire(BYTES);
                CommandStream stream = new CommandStream(resources, NAME);
                Staging staging = new Staging(stream, BYTES, 0)) {
            if (buffer == null || !staging.tryOpen()) {
                return ProbeResult.BUSY;
            }
            buffer.willBeOverwritten();
            KernelArguments arguments = new KernelArguments(kernel);
            arguments.setBuffer(0, buffer);
            arguments.setScalar(1, Integer.BYTES, seed);
            new PreparedLaunch(kernel, arguments, null, new long[] {ITEMS}, null).enqueue(stream.commands(), NAME);
            stream.commands().last();
            staging.downloadPack(buffer, 0, 0, BYTES, 0);
            previous = stream.submit();
            previous.await(timeoutNanos);
            int[] out = new int[ITEMS];
            staging.pack().slice(0, BYTES).asIntBuffer().get(out);
            return verify(out);
        }
    }

    private ProbeResult verify(int[] out) {
        for (int i = 0; i < ITEMS; i++) {
            if (out[i] != (seed ^ i)) {
                throw new ComputeException(
                        resources.context().device().name() + " gave a wrong result in the health probe");
            }
        }
        return ProbeResult.UP;
    }
}
