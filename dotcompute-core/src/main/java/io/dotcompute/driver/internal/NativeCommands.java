package io.dotcompute.driver.internal;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * The OpenCL calls of the hot path, bound directly. JOCL starts a thread for each transfer that does not block, and
 * cannot map more than 2 GiB. Handles, addresses and sizes are all passed as {@code long}.
 */
final class NativeCommands {
    private NativeCommands() {}

    static void load() {
        if (Native.POINTER_SIZE != Long.BYTES || ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN) {
            throw new UnsatisfiedLinkError("DotCompute uses OpenCL only on a 64-bit little-endian JVM");
        }
        Native.register(NativeCommands.class, Platform.isLinux() ? "libOpenCL.so.1" : "OpenCL");
    }

    static native int clSetKernelArg(long kernel, int index, long bytes, long value);

    static native int clEnqueueWriteBuffer(
            long queue,
            long buffer,
            int blocking,
            long offset,
            long bytes,
            long address,
            int waitCount,
            long @Nullable [] waits,
            long event);

    static native int clEnqueueReadBuffer(
            long queue,
            long buffer,
            int blocking,
            long offset,
            long bytes,
            long address,
            int waitCount,
            long @Nullable [] waits,
            long event);

    static native int clEnqueueCopyBuffer(
            long queue,
            long from,
            long to,
            long fromOffset,
            long toOffset,
            long bytes,
            int waitCount,
            long @Nullable [] waits,
            long event);

    static native int clEnqueueFillBuffer(
            long queue,
            long buffer,
            long[] pattern,
            long patternBytes,
            long offset,
            long bytes,
            int waitCount,
            long @Nullable [] waits,
            long event);

    static native int clEnqueueNDRangeKernel(
            long queue,
            long kernel,
            int dimensions,
            long offset,
            long global,
            long local,
            int waitCount,
            long @Nullable [] waits,
            long event);

    static native int clEnqueueMarkerWithWaitList(long queue, int waitCount, long @Nullable [] waits, long event);

    static native int clEnqueueBarrierWithWaitList(long queue, int waitCount, long @Nullable [] waits, long event);

    static native long clEnqueueMapBuffer(
            long queue,
            long buffer,
            int blocking,
            long flags,
            long offset,
            long bytes,
            int waitCount,
            long waits,
            long event,
            int[] error);

    static native int clEnqueueUnmapMemObject(
            long queue, long buffer, long address, int waitCount, long waits, long event);

    static native int clFlush(long queue);

    static native int clWaitForEvents(int count, long[] events);

    static native int clGetEventInfo(long event, int parameter, long bytes, long value, long sizeOut);

    static native int clGetEventProfilingInfo(long event, int parameter, long bytes, long[] value, long sizeOut);

    static native long clCreateUserEvent(long context, int[] error);

    static native int clSetUserEventStatus(long event, int status);

    static native int clRetainEvent(long event);

    static native int clReleaseEvent(long event);
}
