package io.dotcompute.driver.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jocl.CL;
import org.jocl.NativePointerObject;
import org.jocl.Pointer;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_platform_id;
import org.jspecify.annotations.Nullable;

/** OpenCL's {@code clGet...} calls. */
public final class JoclQueries {
    /** The header's value of {@code CL_DEVICE_TYPE_ALL}. JOCL's has all 64 bits set, which Mesa rejects. */
    private static final long ALL_DEVICES = 0xFFFFFFFFL;

    private JoclQueries() {}

    /** The last three parameters of every info call. */
    interface Query {
        int ask(long bytes, @Nullable Pointer value, long @Nullable [] sizeOut);
    }

    static List<Long> platforms() {
        int[] count = new int[1];
        Jocl.call("clGetPlatformIDs", () -> CL.clGetPlatformIDs(0, null, count));
        cl_platform_id[] ids = new cl_platform_id[count[0]];
        if (ids.length > 0) {
            Jocl.call("clGetPlatformIDs", () -> CL.clGetPlatformIDs(ids.length, ids, null));
        }
        return handles(ids);
    }

    static List<Long> devices(long platform) {
        cl_platform_id id = Jocl.wrap(new cl_platform_id(), platform);
        int[] count = new int[1];
        Jocl.call("clGetDeviceIDs", () -> CL.clGetDeviceIDs(id, ALL_DEVICES, 0, null, count));
        cl_device_id[] ids = new cl_device_id[count[0]];
        Jocl.call("clGetDeviceIDs", () -> CL.clGetDeviceIDs(id, ALL_DEVICES, ids.length, ids, null));
        return handles(ids);
    }

    private static List<Long> handles(NativePointerObject[] objects) {
        return Arrays.stream(objects).map(NativePointerObject::getNativePointer).toList();
    }

    public static String platformText(long platform, int parameter) {
        return text(
                "clGetPlatformInfo",
                (n, value, size) ->
                        CL.clGetPlatformInfo(Jocl.wrap(new cl_platform_id(), platform), parameter, n, value, size));
    }

    public static String deviceText(long device, int parameter) {
        return text("clGetDeviceInfo", device(device, parameter));
    }

    public static long deviceNumber(long device, int parameter) {
        return number("clGetDeviceInfo", device(device, parameter));
    }

    public static List<Long> deviceSizes(long device, int parameter) {
        return sizes("clGetDeviceInfo", device(device, parameter));
    }

    private static Query device(long device, int parameter) {
        return (n, value, size) -> CL.clGetDeviceInfo(Jocl.wrap(new cl_device_id(), device), parameter, n, value, size);
    }

    static KernelInfo kernel(cl_kernel kernel, cl_device_id device) {
        long count = number(
                "clGetKernelInfo",
                (n, value, size) -> CL.clGetKernelInfo(kernel, CL.CL_KERNEL_NUM_ARGS, n, value, size));
        List<KernelInfo.Argument> arguments = IntStream.range(0, (int) count)
                .mapToObj(index -> argument(kernel, index))
                .toList();
        String call = "clGetKernelWorkGroupInfo";
        Function<Integer, Query> group =
                parameter -> (n, value, size) -> CL.clGetKernelWorkGroupInfo(kernel, device, parameter, n, value, size);
        return new KernelInfo(
                arguments,
                number(call, group.apply(CL.CL_KERNEL_WORK_GROUP_SIZE)),
                sizes(call, group.apply(CL.CL_KERNEL_COMPILE_WORK_GROUP_SIZE)),
                number(call, group.apply(CL.CL_KERNEL_LOCAL_MEM_SIZE)));
    }

    private static KernelInfo.Argument argument(cl_kernel kernel, int index) {
        String call = "clGetKernelArgInfo";
        Function<Integer, Query> info =
                parameter -> (n, value, size) -> CL.clGetKernelArgInfo(kernel, index, parameter, n, value, size);
        return new KernelInfo.Argument(
                text(call, info.apply(CL.CL_KERNEL_ARG_NAME)),
                text(call, info.apply(CL.CL_KERNEL_ARG_TYPE_NAME)),
                (int) number(call, info.apply(CL.CL_KERNEL_ARG_ADDRESS_QUALIFIER)),
                (number(call, info.apply(CL.CL_KERNEL_ARG_TYPE_QUALIFIER)) & CL.CL_KERNEL_ARG_TYPE_CONST) != 0);
    }

    static String text(String call, Query query) {
        return new String(bytes(call, query), StandardCharsets.UTF_8).trim();
    }

    /** An unsigned value of 4 or 8 bytes. */
    static long number(String call, Query query) {
        return ByteBuffer.wrap(Arrays.copyOf(bytes(call, query), Long.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getLong();
    }

    private static List<Long> sizes(String call, Query query) {
        ByteBuffer values = ByteBuffer.wrap(bytes(call, query)).order(ByteOrder.LITTLE_ENDIAN);
        return IntStream.range(0, values.capacity() / Long.BYTES)
                .mapToObj(i -> values.getLong(i * Long.BYTES))
                .toList();
    }

    private static byte[] bytes(String call, Query query) {
        long[] size = new long[1];
        Jocl.call(call, () -> query.ask(0, null, size));
        byte[] value = new byte[(int) size[0]];
        if (value.length > 0) {
            Jocl.call(call, () -> query.ask(value.length, Pointer.to(value), null));
        }
        return value;
    }
}
