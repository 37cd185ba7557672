package io.dotcompute.bench;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiConsumer;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;

/** Saxpy requests of one size in plain JOCL, with a kernel object of their own. For one thread at a time. */
final class RawRequests implements AutoCloseable {
    private final RawOpenCl openCl;
    private final int length;
    private final long bytes;
    private final cl_kernel kernel;
    private final Deque<Runnable> releases = new ArrayDeque<>();

    RawRequests(RawOpenCl openCl, int length) {
        this.openCl = openCl;
        this.length = length;
        this.bytes = 4L * length;
        this.kernel = openCl.newKernel("saxpy");
        releases.push(() -> CL.clReleaseKernel(kernel));
        RawOpenCl.setArgument(kernel, 0, Saxpy.A);
    }

    /** Makes a queue and two buffers for each request. */
    Requests.Handler unpooled() {
        return (x, y) -> {
            cl_command_queue queue = openCl.newQueue();
            cl_mem onDeviceX = openCl.newBuffer(CL.CL_MEM_READ_ONLY | CL.CL_MEM_COPY_HOST_PTR, length, Pointer.to(x));
            cl_mem onDeviceY = openCl.newBuffer(CL.CL_MEM_READ_WRITE | CL.CL_MEM_COPY_HOST_PTR, length, Pointer.to(y));
            bind(onDeviceX, onDeviceY);
            runAndRead(queue, onDeviceY, Pointer.to(y));
            CL.clReleaseMemObject(onDeviceX);
            CL.clReleaseMemObject(onDeviceY);
            CL.clReleaseCommandQueue(queue);
        };
    }

    /** Keeps its queue and buffers. JOCL moves a Java array only with a blocking call. */
    Requests.Handler pooled() {
        BiConsumer<Pointer, Pointer> request = keepingBuffers(true);
        return (x, y) -> request.accept(Pointer.to(x), Pointer.to(y));
    }

    /** Keeps its queue and buffers, for arrays from {@link #pinned}. */
    Runnable onPinned(FloatBuffer x, FloatBuffer y) {
        BiConsumer<Pointer, Pointer> request = keepingBuffers(false);
        return () -> request.accept(Pointer.to(x), Pointer.to(y));
    }

    FloatBuffer pinned(float[] values) {
        cl_mem buffer = keep(CL.CL_MEM_ALLOC_HOST_PTR);
        int[] status = new int[1];
        ByteBuffer mapped = CL.clEnqueueMapBuffer(
                openCl.queue, buffer, true, CL.CL_MAP_READ | CL.CL_MAP_WRITE, 0, bytes, 0, null, null, status);
        RawOpenCl.check(status[0]);
        releases.push(() -> {
            CL.clEnqueueUnmapMemObject(openCl.queue, buffer, mapped, 0, null, null);
            CL.clFinish(openCl.queue);
        });
        return mapped.order(ByteOrder.nativeOrder()).asFloatBuffer().put(0, values);
    }

    private BiConsumer<Pointer, Pointer> keepingBuffers(boolean blocking) {
        cl_mem onDeviceX = keep(CL.CL_MEM_READ_ONLY);
        cl_mem onDeviceY = keep(CL.CL_MEM_READ_WRITE);
        bind(onDeviceX, onDeviceY);
        return (x, y) -> {
            RawOpenCl.check(CL.clEnqueueWriteBuffer(openCl.queue, onDeviceX, blocking, 0, bytes, x, 0, null, null));
            RawOpenCl.check(CL.clEnqueueWriteBuffer(openCl.queue, onDeviceY, blocking, 0, bytes, y, 0, null, null));
            runAndRead(openCl.queue, onDeviceY, y);
        };
    }

    private cl_mem keep(long flags) {
        cl_mem buffer = openCl.newBuffer(flags, length, null);
        releases.push(() -> CL.clReleaseMemObject(buffer));
        return buffer;
    }

    private void bind(cl_mem x, cl_mem y) {
        RawOpenCl.setArgument(kernel, 1, x);
        RawOpenCl.setArgument(kernel, 2, y);
    }

    private void runAndRead(cl_command_queue queue, cl_mem result, Pointer target) {
        RawOpenCl.check(CL.clEnqueueNDRangeKernel(queue, kernel, 1, null, new long[] {length}, null, 0, null, null));
        RawOpenCl.check(CL.clEnqueueReadBuffer(queue, result, true, 0, bytes, target, 0, null, null));
    }

    @Override
    public void close() {
        releases.forEach(Runnable::run);
    }
}
