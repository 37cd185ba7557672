package io.dotcompute.bench;

import io.dotcompute.device.Device;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;

/** Plain JOCL on DotCompute's device, with a context of its own and the hand-written kernels. */
final class RawOpenCl implements AutoCloseable {
    private static final int NAME_BYTES = 1024;

    final cl_device_id deviceId;
    final cl_command_queue queue;

    private final cl_context context;
    private final cl_program program;

    RawOpenCl(Device device) {
        int[] status = new int[1];
        deviceId = find(device);
        context = CL.clCreateContext(null, 1, new cl_device_id[] {deviceId}, null, null, status);
        check(status[0]);
        queue = newQueue();
        program = CL.clCreateProgramWithSource(context, 1, new String[] {Resources.text("baselines.cl")}, null, status);
        check(status[0]);
        String options = device.exactDivideAndSqrt() ? "-cl-fp32-correctly-rounded-divide-sqrt" : "";
        check(CL.clBuildProgram(program, 0, null, options, null, null));
    }

    /** The device with this name on the platform with that name; among twins, the one in the same place. */
    private static cl_device_id find(Device device) {
        long twinsBefore = device.platform().devices().stream()
                .filter(other -> other.name().equals(device.name()) && other.index() < device.index())
                .count();
        int[] count = new int[1];
        check(CL.clGetPlatformIDs(0, null, count));
        cl_platform_id[] platforms = new cl_platform_id[count[0]];
        check(CL.clGetPlatformIDs(platforms.length, platforms, null));
        return Arrays.stream(platforms)
                .filter(platform -> name(text ->
                                CL.clGetPlatformInfo(platform, CL.CL_PLATFORM_NAME, NAME_BYTES, text, null))
                        .equals(device.platform().name()))
                .flatMap(RawOpenCl::devicesOf)
                .filter(id -> name(text -> CL.clGetDeviceInfo(id, CL.CL_DEVICE_NAME, NAME_BYTES, text, null))
                        .equals(device.name()))
                .skip(twinsBefore)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("JOCL does not list " + device));
    }

    private static Stream<cl_device_id> devicesOf(cl_platform_id platform) {
        int[] count = new int[1];
        check(CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, 0, null, count));
        cl_device_id[] devices = new cl_device_id[count[0]];
        check(CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, devices.length, devices, null));
        return Arrays.stream(devices);
    }

    private static String name(ToIntFunction<Pointer> query) {
        byte[] text = new byte[NAME_BYTES];
        check(query.applyAsInt(Pointer.to(text)));
        return new String(text, StandardCharsets.UTF_8).trim();
    }

    static void check(int status) {
        if (status != CL.CL_SUCCESS) {
            throw new IllegalStateException("JOCL answered " + CL.stringFor_errorCode(status));
        }
    }

    @SuppressWarnings("deprecation") // Its successor needs OpenCL 2.0.
    cl_command_queue newQueue() {
        int[] status = new int[1];
        cl_command_queue made = CL.clCreateCommandQueue(context, deviceId, 0, status);
        check(status[0]);
        return made;
    }

    cl_kernel newKernel(String name) {
        int[] status = new int[1];
        cl_kernel kernel = CL.clCreateKernel(program, name, status);
        check(status[0]);
        return kernel;
    }

    long largestGroup(cl_kernel kernel) {
        long[] items = new long[1];
        check(CL.clGetKernelWorkGroupInfo(
                kernel, deviceId, CL.CL_KERNEL_WORK_GROUP_SIZE, Sizeof.size_t, Pointer.to(items), null));
        return items[0];
    }

    /** A buffer of 4-byte elements. */
    cl_mem newBuffer(long flags, int elements, @Nullable Pointer contents) {
        int[] status = new int[1];
        cl_mem buffer = CL.clCreateBuffer(context, flags, 4L * elements, contents, status);
        check(status[0]);
        return buffer;
    }

    /** The value is an Integer, a Float or a cl_mem. */
    static void setArgument(cl_kernel kernel, int index, Object value) {
        if (value instanceof cl_mem buffer) {
            check(CL.clSetKernelArg(kernel, index, Sizeof.cl_mem, Pointer.to(buffer)));
        } else if (value instanceof Float number) {
            check(CL.clSetKernelArg(kernel, index, Sizeof.cl_float, Pointer.to(new float[] {number})));
        } else {
            check(CL.clSetKernelArg(kernel, index, Sizeof.cl_int, Pointer.to(new int[] {(Integer) value})));
        }
    }

    @Override
    public void close() {
        check(CL.clReleaseProgram(program));
        check(CL.clReleaseCommandQueue(queue));
        check(CL.clReleaseContext(context));
    }
}
