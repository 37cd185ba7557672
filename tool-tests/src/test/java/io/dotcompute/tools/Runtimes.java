package io.dotcompute.tools;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceSelector;
import java.util.List;

/** A runtime on the JVM device, and one on an OpenCL device. */
final class Runtimes implements AutoCloseable {
    final List<ComputeRuntime> all = List.of(
            ComputeRuntime.builder().device(Device.jvm()).build(),
            ComputeRuntime.builder()
                    .device(DeviceSelector.auto().fallback(DeviceSelector.Fallback.FAIL))
                    .build());

    @Override
    public void close() {
        all.forEach(ComputeRuntime::close);
    }
}
