package io.dotcompute.device.internal;

import io.dotcompute.device.DeviceType;
import io.dotcompute.driver.internal.JoclQueries;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jocl.CL;

/**
 * What a driver says of a device.
 *
 * @param floatConfig the bits of {@code CL_DEVICE_SINGLE_FP_CONFIG}
 * @param queueFlags the bits of {@code CL_DEVICE_QUEUE_PROPERTIES}
 * @param computeCapability the major version of an NVIDIA GPU's instruction set, or 0 for any other device
 */
public record DeviceFacts(
        String name,
        String vendor,
        String version,
        String driverVersion,
        DeviceType type,
        Limits limits,
        Set<String> extensions,
        long floatConfig,
        long queueFlags,
        int computeCapability) {
    static DeviceFacts query(long device) {
        Function<Integer, Long> number = parameter -> JoclQueries.deviceNumber(device, parameter);
        Limits limits = new Limits(
                clamp(number.apply(CL.CL_DEVICE_MAX_COMPUTE_UNITS)),
                clamp(number.apply(CL.CL_DEVICE_MAX_CLOCK_FREQUENCY)),
                number.apply(CL.CL_DEVICE_GLOBAL_MEM_SIZE),
                number.apply(CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                number.apply(CL.CL_DEVICE_LOCAL_MEM_SIZE),
                number.apply(CL.CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE),
                number.apply(CL.CL_DEVICE_MAX_PARAMETER_SIZE),
                clamp(number.apply(CL.CL_DEVICE_MAX_WORK_GROUP_SIZE)),
                JoclQueries.deviceSizes(device, CL.CL_DEVICE_MAX_WORK_ITEM_SIZES).stream()
                        .map(DeviceFacts::clamp)
                        .toList(),
                number.apply(HOST_UNIFIED_MEMORY) != 0);
        Set<String> extensions = Set.copyOf(
                List.of(JoclQueries.deviceText(device, CL.CL_DEVICE_EXTENSIONS).split("\\s+")));
        return new DeviceFacts(
                JoclQueries.deviceText(device, CL.CL_DEVICE_NAME),
                JoclQueries.deviceText(device, CL.CL_DEVICE_VENDOR),
                JoclQueries.deviceText(device, CL.CL_DEVICE_VERSION),
                JoclQueries.deviceText(device, CL.CL_DRIVER_VERSION),
                type(number.apply(CL.CL_DEVICE_TYPE)),
                limits,
                extensions,
                number.apply(CL.CL_DEVICE_SINGLE_FP_CONFIG),
                number.apply(CL.CL_DEVICE_QUEUE_ON_HOST_PROPERTIES),
                extensions.contains("cl_nv_device_attribute_query")
                        ? clamp(number.apply(COMPUTE_CAPABILITY_MAJOR_NV))
                        : 0);
    }

    /** {@code CL_DEVICE_HOST_UNIFIED_MEMORY}, which is deprecated without a successor. */
    private static final int HOST_UNIFIED_MEMORY = 0x1035;

    private static final int COMPUTE_CAPABILITY_MAJOR_NV = 0x4000;

    private static int clamp(long value) {
        return (int) Math.min(value, Integer.MAX_VALUE);
    }

    private static DeviceType type(long bits) {
        if ((bits & CL.CL_DEVICE_TYPE_GPU) != 0) {
            return DeviceType.GPU;
        }
        return (bits & CL.CL_DEVICE_TYPE_CPU) != 0 ? DeviceType.CPU : DeviceType.ACCELERATOR;
    }
}
