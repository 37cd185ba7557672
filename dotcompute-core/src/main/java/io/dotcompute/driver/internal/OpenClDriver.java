package io.dotcompute.driver.internal;

import static io.dotcompute.driver.internal.DriverException.check;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_context_properties;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;
import org.jocl.cl_queue_properties;
import org.jspecify.annotations.Nullable;

/** The real driver. Objects are made through JOCL, and commands go through {@link NativeCommands}. */
public final class OpenClDriver implements Driver {
    public static final Driver INSTANCE = new OpenClDriver();

    /** The name of PoCL's platform. */
    public static final String POCL = "Portable Computing Language";

    /** JOCL keeps contexts in a native map that has no lock. */
    private final ReentrantLock contexts = new ReentrantLock();

    private final Set<Long> usedDevices = new HashSet<>();
    private final PoclPrograms pocl = new PoclPrograms(this);

    private OpenClDriver() {}

    @Override
    public long createContext(long platform, long device) {
        cl_context_properties properties = new cl_context_properties();
        properties.addProperty(CL.CL_CONTEXT_PLATFORM, Jocl.wrap(new cl_platform_id(), platform));
        contexts.lock();
        try {
            Supplier<Long> creation = () -> Jocl.create(
                    "clCreateContext",
                    error -> CL.clCreateContext(properties, 1, new cl_device_id[] {device(device)}, null, null, error));
            return usedDevices.add(device) ? SignalGuard.around(creation) : creation.get();
        } finally {
            contexts.unlock();
        }
    }

    @Override
    public void releaseContext(long context) {
        pocl.removeContext(context);
        contexts.lock();
        try {
            Jocl.call("clReleaseContext", () -> CL.clReleaseContext(context(context)));
        } finally {
            contexts.unlock();
        }
    }

    @Override
    @SuppressWarnings("deprecation") // The only version that OpenCL 1.2 has.
    public long createQueue(long context, long device, long[] properties) {
        if (properties.length == 2 && properties[0] == CL.CL_QUEUE_PROPERTIES) {
            return Jocl.create(
                    "clCreateCommandQueue",
                    error -> CL.clCreateCommandQueue(context(context), device(device), properties[1], error));
        }
        cl_queue_properties list = new cl_queue_properties();
        for (int i = 0; i < properties.length; i += 2) {
            list.addProperty(properties[i], properties[i + 1]);
        }
        return Jocl.create(
                "clCreateCommandQueueWithProperties",
                error -> CL.clCreateCommandQueueWithProperties(context(context), device(device), list, error));
    }

    @Override
    public void retainQueue(long queue) {
        Jocl.call("clRetainCommandQueue", () -> CL.clRetainCommandQueue(queue(queue)));
    }

    @Override
    public void releaseQueue(long queue) {
        Jocl.call("clReleaseCommandQueue", () -> CL.clReleaseCommandQueue(queue(queue)));
    }

    @Override
    public long queueInfo(long queue, int parameter) {
        return JoclQueries.number(
                "clGetCommandQueueInfo",
                (n, value, size) -> CL.clGetCommandQueueInfo(queue(queue), parameter, n, value, size));
    }

    @Override
    public long createBuffer(long context, long bytes, boolean pinned) {
        long flags = CL.CL_MEM_READ_WRITE | (pinned ? CL.CL_MEM_ALLOC_HOST_PTR : 0);
        return Jocl.create("clCreateBuffer", error -> CL.clCreateBuffer(context(context), flags, bytes, null, error));
    }

    @Override
    public void releaseBuffer(long buffer) {
        Jocl.call("clReleaseMemObject", () -> CL.clReleaseMemObject(buffer(buffer)));
    }

    @Override
    public long map(long queue, long buffer, long bytes) {
        int[] error = new int[1];
        long address = NativeCommands.clEnqueueMapBuffer(
                queue, buffer, 0, CL.CL_MAP_READ | CL.CL_MAP_WRITE, 0, bytes, 0, 0, 0, error);
        check("clEnqueueMapBuffer", error[0]);
        return address;
    }

    @Override
    public void unmap(long queue, long buffer, long address) {
        check("clEnqueueUnmapMemObject", NativeCommands.clEnqueueUnmapMemObject(queue, buffer, address, 0, 0, 0));
        flush(queue);
    }

    @Override
    public long createProgram(long context, String source) {
        return Jocl.create(
                "clCreateProgramWithSource",
                error -> CL.clCreateProgramWithSource(context(context), 1, new String[] {source}, null, error));
    }

    @Override
    public void buildProgram(long program, long device, String options) {
        String allOptions = PoclPrograms.isPocl(device)
                ? pocl.add(
                        program,
                        JoclQueries.number("clGetProgramInfo", programInfo(program, CL.CL_PROGRAM_CONTEXT)),
                        JoclQueries.text("clGetProgramInfo", programInfo(program, CL.CL_PROGRAM_SOURCE)),
                        options)
                : options;
        try {
            Jocl.call(
                    "clBuildProgram",
                    () -> CL.clBuildProgram(
                            program(program), 1, new cl_device_id[] {device(device)}, allOptions, null, null));
        } finally {
            SignalGuard.repair();
        }
    }

    @Override
    public String buildLog(long program, long device) {
        return JoclQueries.text(
                "clGetProgramBuildInfo",
                (n, value, size) -> CL.clGetProgramBuildInfo(
                        program(program), device(device), CL.CL_PROGRAM_BUILD_LOG, n, value, size));
    }

    @Override
    public List<String> kernelNames(long program) {
        if (JoclQueries.number("clGetProgramInfo", programInfo(program, CL.CL_PROGRAM_NUM_KERNELS)) == 0) {
            return List.of();
        }
        return List.of(JoclQueries.text("clGetProgramInfo", programInfo(program, CL.CL_PROGRAM_KERNEL_NAMES))
                .split(";"));
    }

    private static JoclQueries.Query programInfo(long program, int parameter) {
        return (n, value, size) -> CL.clGetProgramInfo(program(program), parameter, n, value, size);
    }

    @Override
    public void releaseProgram(long program) {
        pocl.remove(program);
        Jocl.call("clReleaseProgram", () -> CL.clReleaseProgram(program(program)));
    }

    @Override
    public long createKernel(long program, String name) {
        long kernel = Jocl.create("clCreateKernel", error -> CL.clCreateKernel(program(program), name, error));
        pocl.addKernel(program, name, kernel);
        return kernel;
    }

    @Override
    public KernelInfo kernelInfo(long kernel, long device) {
        return JoclQueries.kernel(Jocl.wrap(new cl_kernel(), kernel), device(device));
    }

    @Override
    public void releaseKernel(long kernel) {
        pocl.removeKernel(kernel);
        Jocl.call("clReleaseKernel", () -> CL.clReleaseKernel(Jocl.wrap(new cl_kernel(), kernel)));
    }

    @Override
    public void setArgument(long kernel, int index, int bytes, long bits) {
        try (NativeArguments memory = NativeArguments.take()) {
            check("clSetKernelArg", NativeCommands.clSetKernelArg(kernel, index, bytes, memory.word(bits)));
        }
    }

    @Override
    public void setValueArgument(long kernel, int index, byte[] value) {
        try (Memory copy = new Memory(value.length)) {
            copy.write(0, value, 0, value.length);
            check(
                    "clSetKernelArg",
                    NativeCommands.clSetKernelArg(kernel, index, value.length, Pointer.nativeValue(copy)));
        }
    }

    @Override
    public void setLocalArgument(long kernel, int index, long bytes) {
        check("clSetKernelArg", NativeCommands.clSetKernelArg(kernel, index, bytes, 0));
    }

    @Override
    public long write(
            long queue, long buffer, long offset, long bytes, long address, long @Nullable [] waits, boolean signal) {
        try (NativeArguments memory = NativeArguments.take()) {
            return enqueued(
                    "clEnqueueWriteBuffer",
                    NativeCommands.clEnqueueWriteBuffer(
                            queue, buffer, 0, offset, bytes, address, count(waits), waits, eventOut(memory, signal)),
                    memory);
        }
    }

    @Override
    public long read(
            long queue, long buffer, long offset, long bytes, long address, long @Nullable [] waits, boolean signal) {
        try (NativeArguments memory = NativeArguments.take()) {
            return enqueued(
                    "clEnqueueReadBuffer",
                    NativeCommands.clEnqueueReadBuffer(
                            queue, buffer, 0, offset, bytes, address, count(waits), waits, eventOut(memory, signal)),
                    memory);
        }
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
        try (NativeArguments memory = NativeArguments.take()) {
            return enqueued(
                    "clEnqueueCopyBuffer",
                    NativeCommands.clEnqueueCopyBuffer(
                            queue,
                            from,
                            to,
                            fromOffset,
                            toOffset,
                            bytes,
                            count(waits),
                            waits,
                            eventOut(memory, signal)),
                    memory);
        }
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
        try (NativeArguments memory = NativeArguments.take()) {
            return enqueued(
                    "clEnqueueFillBuffer",
                    NativeCommands.clEnqueueFillBuffer(
                            queue,
                            buffer,
                            new long[] {pattern},
                            patternBytes,
                            offset,
                            bytes,
                            count(waits),
                            waits,
                            eventOut(memory, signal)),
                    memory);
        }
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
        PoclLaunchOrder order = pocl.orderOf(kernel);
        if (order == null) {
            return enqueueKernel(queue, kernel, dimensions, offset, global, local, waits, signal);
        }
        return order.launch(
                PoclLaunchOrder.Shape.of(dimensions, offset, global, local),
                waits,
                signal,
                allWaits -> enqueueKernel(queue, kernel, dimensions, offset, global, local, allWaits, true));
    }

    private static long enqueueKernel(
            long queue,
            long kernel,
            int dimensions,
            long @Nullable [] offset,
            long[] global,
            long @Nullable [] local,
            long @Nullable [] waits,
            boolean signal) {
        if (!signal && waits == null) {
            // JOCL's own binding is the cheaper one when it has no event objects to make.
            Jocl.call(
                    "clEnqueueNDRangeKernel",
                    () -> CL.clEnqueueNDRangeKernel(
                            queue(queue),
                            Jocl.wrap(new cl_kernel(), kernel),
                            dimensions,
                            offset,
                            global,
                            local,
                            0,
                            null,
                            null));
            return 0;
        }
        try (NativeArguments memory = NativeArguments.take()) {
            return enqueued(
                    "clEnqueueNDRangeKernel",
                    NativeCommands.clEnqueueNDRangeKernel(
                            queue,
                            kernel,
                            dimensions,
                            memory.add(offset),
                            memory.add(global),
                            memory.add(local),
                            count(waits),
                            waits,
                            eventOut(memory, signal)),
                    memory);
        }
    }

    @Override
    public long marker(long queue, long @Nullable [] waits) {
        try (NativeArguments memory = NativeArguments.take()) {
            return enqueued(
                    "clEnqueueMarkerWithWaitList",
                    NativeCommands.clEnqueueMarkerWithWaitList(queue, count(waits), waits, eventOut(memory, true)),
                    memory);
        }
    }

    @Override
    public long barrier(long queue, long @Nullable [] waits) {
        try (NativeArguments memory = NativeArguments.take()) {
            return enqueued(
                    "clEnqueueBarrierWithWaitList",
                    NativeCommands.clEnqueueBarrierWithWaitList(queue, count(waits), waits, eventOut(memory, true)),
                    memory);
        }
    }

    @Override
    public void flush(long queue) {
        check("clFlush", NativeCommands.clFlush(queue));
    }

    @Override
    public long createUserEvent(long context) {
        int[] error = new int[1];
        long event = NativeCommands.clCreateUserEvent(context, error);
        check("clCreateUserEvent", error[0]);
        pocl.addUserEvent(context, event);
        return event;
    }

    @Override
    public void setUserEventStatus(long event, int status) {
        pocl.removeUserEvent(event);
        check("clSetUserEventStatus", NativeCommands.clSetUserEventStatus(event, status));
    }

    @Override
    public int eventStatus(long event) {
        int status;
        try (NativeArguments memory = NativeArguments.take()) {
            check(
                    "clGetEventInfo",
                    NativeCommands.clGetEventInfo(
                            event, CL.CL_EVENT_COMMAND_EXECUTION_STATUS, Integer.BYTES, memory.word(0), 0));
            status = (int) memory.word();
        }
        // PoCL gives -1 for a failed dependency, which as an error code would read "device not found".
        return status == -1 ? CL.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : status;
    }

    @Override
    public void awaitEnd(long event) {
        check("clWaitForEvents", NativeCommands.clWaitForEvents(1, new long[] {event}));
    }

    @Override
    public long[] eventTimes(long event) {
        long[] times = new long[4];
        long[] time = new long[1];
        for (int i = 0; i < times.length; i++) {
            check(
                    "clGetEventProfilingInfo",
                    NativeCommands.clGetEventProfilingInfo(
                            event, CL.CL_PROFILING_COMMAND_QUEUED + i, Long.BYTES, time, 0));
            times[i] = time[0];
        }
        return times;
    }

    @Override
    public void releaseEvent(long event) {
        check("clReleaseEvent", NativeCommands.clReleaseEvent(event));
    }

    private static long eventOut(NativeArguments memory, boolean signal) {
        long address = memory.word(0);
        return signal ? address : 0;
    }

    private static int count(long @Nullable [] waits) {
        return waits == null ? 0 : waits.length;
    }

    private static long enqueued(String call, int code, NativeArguments memory) {
        check(call, code);
        return memory.word();
    }

    private static cl_device_id device(long handle) {
        return Jocl.wrap(new cl_device_id(), handle);
    }

    private static cl_context context(long handle) {
        return Jocl.wrap(new cl_context(), handle);
    }

    private static cl_command_queue queue(long handle) {
        return Jocl.wrap(new cl_command_queue(), handle);
    }

    private static cl_mem buffer(long handle) {
        return Jocl.wrap(new cl_mem(), handle);
    }

    private static cl_program program(long handle) {
        return Jocl.wrap(new cl_program(), handle);
    }
}
