package io.dotcompute.driver.internal;

import java.util.List;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/**
 * The driver calls that the runtime uses. Objects are identified by handles, and 0 means none. Each call either
 * succeeds or throws {@link DriverException}. Nothing here checks its arguments: a wrong one can kill the process.
 *
 * <p>Commands do not block. Each takes the events to wait for, or null, and returns a new event, which the caller must
 * release, if {@code signal} is set. Host memory must stay valid until its command has ended.
 */
public interface Driver {
    /** An event's status when it has succeeded. Higher is pending, and lower is an error code. */
    int COMPLETE = CL.CL_COMPLETE;

    long createContext(long platform, long device);

    void releaseContext(long context);

    /** The properties are pairs of key and value. Any key but {@code CL_QUEUE_PROPERTIES} needs OpenCL 2.0. */
    long createQueue(long context, long device, long[] properties);

    void retainQueue(long queue);

    void releaseQueue(long queue);

    long queueInfo(long queue, int parameter);

    long createBuffer(long context, long bytes, boolean pinned);

    void releaseBuffer(long buffer);

    /** Enqueues a mapping of the whole buffer. The returned address is valid once that command has run. */
    long map(long queue, long buffer, long bytes);

    void unmap(long queue, long buffer, long address);

    long createProgram(long context, String source);

    void buildProgram(long program, long device, String options);

    String buildLog(long program, long device);

    List<String> kernelNames(long program);

    void releaseProgram(long program);

    long createKernel(long program, String name);

    KernelInfo kernelInfo(long kernel, long device);

    void releaseKernel(long kernel);

    /** Sets a value of up to 8 bytes, or a buffer's handle. */
    void setArgument(long kernel, int index, int bytes, long bits);

    /** Sets a vector or a struct. */
    void setValueArgument(long kernel, int index, byte[] value);

    void setLocalArgument(long kernel, int index, long bytes);

    long write(long queue, long buffer, long offset, long bytes, long address, long @Nullable [] waits, boolean signal);

    long read(long queue, long buffer, long offset, long bytes, long address, long @Nullable [] waits, boolean signal);

    long copy(
            long queue,
            long from,
            long fromOffset,
            long to,
            long toOffset,
            long bytes,
            long @Nullable [] waits,
            boolean signal);

    long fill(
            long queue,
            long buffer,
            long offset,
            long bytes,
            int patternBytes,
            long pattern,
            long @Nullable [] waits,
            boolean signal);

    long launch(
            long queue,
            long kernel,
            int dimensions,
            long @Nullable [] offset,
            long[] global,
            long @Nullable [] local,
            long @Nullable [] waits,
            boolean signal);

    /** With no waits, it waits for every earlier command. */
    long marker(long queue, long @Nullable [] waits);

    /** A marker that also holds back every later command. */
    long barrier(long queue, long @Nullable [] waits);

    void flush(long queue);

    long createUserEvent(long context);

    void setUserEventStatus(long event, int status);

    int eventStatus(long event);

    /** Blocks, with no time-out, until a flushed command has succeeded or failed. It may also return sooner. */
    void awaitEnd(long event);

    /** Queued, submitted, started and ended, in nanoseconds, for a complete event of a profiling queue. */
    long[] eventTimes(long event);

    void releaseEvent(long event);
}
