package io.dotcompute.driver.internal;

import com.sun.jna.Native;
import io.dotcompute.error.ComputeException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/** The driver of the JVM device. A buffer's handle is the address of its native memory. It builds no OpenCL C. */
public final class JvmDriver implements Driver {
    public static final Driver INSTANCE = new JvmDriver();

    private final AtomicLong contexts = new AtomicLong();
    private final JvmQueues queues = new JvmQueues();

    private JvmDriver() {}

    private static ComputeException needsOpenCl() {
        return new ComputeException(
                "This needs an OpenCL device, and the JVM device is in use. Install your GPU's OpenCL driver, or PoCL for the CPU");
    }

    @Override
    public long createContext(long platform, long device) {
        return contexts.incrementAndGet();
    }

    @Override
    public void releaseContext(long context) {}

    @Override
    public long createQueue(long context, long device, long[] properties) {
        return queues.create();
    }

    @Override
    public void retainQueue(long queue) {
        throw needsOpenCl();
    }

    @Override
    public void releaseQueue(long queue) {
        queues.release(queue);
    }

    @Override
    public long queueInfo(long queue, int parameter) {
        throw needsOpenCl();
    }

    @Override
    public long createBuffer(long context, long bytes, boolean pinned) {
        long address = Native.malloc(bytes);
        if (address == 0) {
            throw new DriverException("malloc", CL.CL_OUT_OF_HOST_MEMORY);
        }
        return address;
    }

    @Override
    public void releaseBuffer(long buffer) {
        Native.free(buffer);
    }

    @Override
    public long map(long queue, long buffer, long bytes) {
        return buffer;
    }

    @Override
    public void unmap(long queue, long buffer, long address) {}

    @Override
    public long createProgram(long context, String source) {
        throw needsOpenCl();
    }

    @Override
    public void buildProgram(long program, long device, String options) {
        throw needsOpenCl();
    }

    @Override
    public String buildLog(long program, long device) {
        throw needsOpenCl();
    }

    @Override
    public List<String> kernelNames(long program) {
        throw needsOpenCl();
    }

    @Override
    public void releaseProgram(long program) {
        throw needsOpenCl();
    }

    @Override
    public long createKernel(long program, String name) {
        throw needsOpenCl();
    }

    @Override
    public KernelInfo kernelInfo(long kernel, long device) {
        throw needsOpenCl();
    }

    @Override
    public void releaseKernel(long kernel) {
        throw needsOpenCl();
    }

    @Override
    public void setArgument(long kernel, int index, int bytes, long bits) {
        throw needsOpenCl();
    }

    @Override
    public void setValueArgument(long kernel, int index, byte[] value) {
        throw needsOpenCl();
    }

    @Override
    public void setLocalArgument(long kernel, int index, long bytes) {
        throw needsOpenCl();
    }

    @Override
    public long launch(
            long queue,
            long kernel,
            int dimensions,
            long @Nullable [] offset,
            long[] global,
            long @Nullable [] local,
            long @Nullable [] waits,
            boolean signal) {
        throw needsOpenCl();
    }

    @Override
    public long write(
            long queue, long buffer, long offset, long bytes, long address, long @Nullable [] waits, boolean signal) {
        return copy(queue, address, 0, buffer, offset, bytes, waits, signal);
    }

    @Override
    public long read(
            long queue, long buffer, long offset, long bytes, long address, long @Nullable [] waits, boolean signal) {
        return copy(queue, buffer, offset, address, 0, bytes, waits, signal);
    }

    @Override
    public long copy(
            long queue,
            long from,
            long fromOffset,
            long to,
            long toOffset,
            long bytes,
            long @Nullable [] waits,
            boolean signal) {
        return queues.enqueue(
                queue,
                waits,
                signal,
                () -> new HostMemory(from + fromOffset, bytes)
                        .copyTo(0, new HostMemory(to + toOffset, bytes), 0, bytes));
    }

    @Override
    public long fill(
            long queue,
            long buffer,
            long offset,
            long bytes,
            int patternBytes,
            long pattern,
            long @Nullable [] waits,
            boolean signal) {
        return queues.enqueue(
                queue,
                waits,
                signal,
                () -> new HostMemory(buffer + offset, bytes).fill(0, bytes, patternBytes, pattern));
    }

    @Override
    public long marker(long queue, long @Nullable [] waits) {
        return queues.enqueue(queue, waits, true, () -> {});
    }

    @Override
    public long barrier(long queue, long @Nullable [] waits) {
        return marker(queue, waits);
    }

    @Override
    public void flush(long queue) {}

    @Override
    public long createUserEvent(long context) {
        return queues.createUserEvent();
    }

    @Override
    public void setUserEventStatus(long event, int status) {
        queues.setUserEventStatus(event, status);
    }

    @Override
    public int eventStatus(long event) {
        return queues.status(event);
    }

    @Override
    public void awaitEnd(long event) {
        // Commands run on the callers' own threads, so there is no driver thread to yield to.
    }

    @Override
    public long[] eventTimes(long event) {
        return queues.times(event);
    }

    @Override
    public void releaseEvent(long event) {
        queues.releaseEvent(event);
    }
}
