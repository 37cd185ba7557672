package io.dotcompute.spring.autoconfigure;

import io.dotcompute.error.DeviceNotFoundException;
import java.util.stream.Collectors;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Explains a start that found no driver, or not the device that was asked for. */
final class DeviceFailureAnalyzer extends AbstractFailureAnalyzer<DeviceNotFoundException> {
    private static final String INSTALL = """
            Install your GPU's OpenCL driver and the OpenCL loader (Debian: ocl-icd-libopencl1), or PoCL for the CPU \
            (pocl-opencl-icd). In a container, pass the GPU in and check /etc/OpenCL/vendors. To run on the JVM \
            instead, set dotcompute.fallback=jvm and ask for no device by type, name or index.""";
    private static final String CHOOSE = """
            Change the type, name or index under dotcompute.device (or dotcompute.devices.<name>) to fit one of these, \
            or remove them to take the best. The index counts only the devices that fit the type and name.""";

    @Override
    protected FailureAnalysis analyze(Throwable rootFailure, DeviceNotFoundException cause) {
        String devices =
                cause.devicesFound().stream().map(device -> "\n    " + device).collect(Collectors.joining());
        return new FailureAnalysis(cause.getMessage(), cause.noDriver() ? INSTALL : CHOOSE + "\n" + devices, cause);
    }
}
