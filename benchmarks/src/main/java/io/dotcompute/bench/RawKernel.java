package io.dotcompute.bench;

import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.program.Dimensions3D;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/** A hand-written kernel on resident data. Its arguments are set once, so a call is an enqueue and a finish. */
final class RawKernel implements Runnable, AutoCloseable {
    private static final int TUNING_RUNS = 3;
    // Among them are the ones that DotCompute picks on a GPU and on a CPU.
    private static final long[][] GROUPS_1D = {{128}, {256}, {512}, {4096}};
    private static final long[][] GROUPS_2D = {{16, 16}, {32, 4}, {32, 8}, {64, 4}, {128, 2}, {256, 8}};

    private final cl_command_queue queue;
    private final cl_kernel kernel;
    private final List<cl_mem> buffers = new ArrayList<>();
    private final long[] global;
    private final long largestGroup;
    private long @Nullable [] local;
    private int launches = 1;

    /** Each array among the arguments is uploaded. The last is the output. */
    RawKernel(RawOpenCl openCl, String name, ExecutionConfiguration items, Object... arguments) {
        this.queue = openCl.queue;
        this.kernel = openCl.newKernel(name);
        this.largestGroup = openCl.largestGroup(kernel);
        this.global = sizes(items.globalSize(), items.dimensions());
        this.local =
                items.localSize().map(group -> sizes(group, items.dimensions())).orElse(null);
        for (int i = 0; i < arguments.length; i++) {
            Object argument = arguments[i];
            if (argument.getClass().isArray()) {
                cl_mem buffer = openCl.newBuffer(CL.CL_MEM_READ_WRITE, length(argument), null);
                buffers.add(buffer);
                writeLast(argument);
                argument = buffer;
            }
            RawOpenCl.setArgument(kernel, i, argument);
        }
    }

    private static long[] sizes(Dimensions3D sizes, int dimensions) {
        return IntStream.range(0, dimensions).mapToLong(sizes::get).toArray();
    }

    /** Unless the kernel needs one work-group size, takes the fastest of the driver's choice and the usual ones. */
    void tune() {
        if (local != null) {
            return;
        }
        long[] best = null;
        long bestNanos = fastestRun();
        for (long[] candidate : global.length == 1 ? GROUPS_1D : GROUPS_2D) {
            if (fits(candidate)) {
                local = candidate;
                long nanos = fastestRun();
                if (nanos < bestNanos) {
                    best = candidate;
                    bestNanos = nanos;
                }
            }
        }
        local = best;
    }

    private boolean fits(long[] group) {
        return LongStream.of(group).reduce(1, Math::multiplyExact) <= largestGroup
                && IntStream.range(0, global.length).allMatch(d -> global[d] % group[d] == 0);
    }

    private long fastestRun() {
        run();
        long fastest = Long.MAX_VALUE;
        for (int i = 0; i < TUNING_RUNS; i++) {
            long start = System.nanoTime();
            run();
            fastest = Math.min(fastest, System.nanoTime() - start);
        }
        return fastest;
    }

    /** Makes each call enqueue the kernel so often before it waits. */
    void repeat(int count) {
        launches = count;
    }

    @Override
    public void run() {
        for (int i = 0; i < launches; i++) {
            RawOpenCl.check(
                    CL.clEnqueueNDRangeKernel(queue, kernel, global.length, null, global, local, 0, null, null));
        }
        RawOpenCl.check(CL.clFinish(queue));
    }

    /** Starts the output from the contents of this float[] or int[], runs, and reads the output back into it. */
    void runOn(Object array) {
        writeLast(array);
        run();
        RawOpenCl.check(
                CL.clEnqueueReadBuffer(queue, last(), true, 0, 4L * length(array), pointer(array), 0, null, null));
    }

    private void writeLast(Object array) {
        RawOpenCl.check(
                CL.clEnqueueWriteBuffer(queue, last(), true, 0, 4L * length(array), pointer(array), 0, null, null));
    }

    private cl_mem last() {
        return buffers.get(buffers.size() - 1);
    }

    private static int length(Object array) {
        return Array.getLength(array);
    }

    private static Pointer pointer(Object array) {
        return array instanceof float[] floats ? Pointer.to(floats) : Pointer.to((int[]) array);
    }

    @Override
    public void close() {
        buffers.forEach(CL::clReleaseMemObject);
        CL.clReleaseKernel(kernel);
    }
}
