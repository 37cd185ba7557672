package io.dotcompute.device.internal;

import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceSelection;
import io.dotcompute.device.DeviceSelector;
import io.dotcompute.device.DeviceType;
import io.dotcompute.device.SelfTestResult;
import io.dotcompute.device.internal.selftest.Part;
import io.dotcompute.driver.internal.InstalledDrivers;
import io.dotcompute.driver.internal.OpenClLibrary;
import io.dotcompute.error.ComputeException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Writes what the doctor finds, a line at a time, so that a driver which kills the process still leaves a report. */
public final class DoctorReport {
    private static final String DRIVER_SETTINGS =
            "(OCL_ICD|POCL|RUSTICL|CL_CONFIG)_.*|LP_CL|LD_PRELOAD|LD_LIBRARY_PATH|(CUDA|NVIDIA|ROCR)_VISIBLE_DEVICES|NVIDIA_DRIVER_CAPABILITIES";

    private final Consumer<String> out;

    public DoctorReport(Consumer<String> out) {
        this.out = out;
    }

    /** Tells whether the automatic choice is an OpenCL device that failed nothing. */
    public boolean print() {
        system();
        List<Device> devices = Device.all();
        drivers();
        List<Device> passed = devices.stream()
                .filter(device -> device.type() != DeviceType.JVM && device(DriverDevice.of(device)))
                .toList();
        DeviceSelection selection = DeviceSelector.auto().select();
        line("%nThe automatic choice is %s", selection);
        return passed.contains(selection.device());
    }

    private void system() {
        line(
                "DotCompute %s",
                Objects.requireNonNullElse(getClass().getPackage().getImplementationVersion(), "(not from a jar)"));
        line("Java %s, %s", Runtime.version(), System.getProperty("java.vendor"));
        line(
                "%s %s, %s",
                System.getProperty("os.name"), System.getProperty("os.version"), System.getProperty("os.arch"));
        new TreeMap<>(System.getenv()).forEach((name, value) -> {
            if (name.matches(DRIVER_SETTINGS)) {
                line("%s=%s", name, value);
            }
        });
    }

    private void drivers() {
        line("%nDrivers");
        List<String> libraries = InstalledDrivers.libraries();
        if (libraries.isEmpty()) {
            line("  None is named by OCL_ICD_FILENAMES or by a file in the vendors folder");
        }
        for (String library : libraries) {
            line(
                    "  %s: %s",
                    library,
                    InstalledDrivers.loadFailure(library)
                            .map(why -> "does not load: " + why)
                            .orElse("loads"));
        }
        Throwable failure = Discovery.failure();
        if (Discovery.omissions().isEmpty() && failure != null) {
            line("  OpenCL did not start: %s", OpenClLibrary.summary(failure));
        }
        Discovery.omissions().forEach(omission -> line("  %s", omission));
    }

    private boolean device(DriverDevice device) {
        Limits limits = device.facts().limits();
        line("%n%s", device.withIndex());
        line("  %s; %s; driver %s", device.vendor(), device.version(), device.driverVersion());
        line(
                "  %d compute units, %d MiB, %d KiB of local memory, groups of %d, %d bytes of arguments",
                limits.computeUnits(),
                limits.globalMemoryBytes() >> 20,
                limits.localMemoryBytes() >> 10,
                limits.maxWorkGroupSize(),
                limits.maxParameterBytes());
        device.arithmeticGaps().forEach(gap -> line("  Unlike Java: %s", gap));
        long start = System.nanoTime();
        try (Context context = Context.create(device)) {
            row("(a context)", "created", System.nanoTime() - start, "");
            boolean passed = true;
            for (Part part : Part.values()) {
                SelfTestResult result = device.tests().result(part, DeviceContext.of(context));
                String outcome =
                        result.outcome().name().toLowerCase(Locale.ROOT).replace('_', ' ');
                row(result.part(), outcome, result.duration().toNanos(), result.detail());
                passed &= result.outcome() != SelfTestResult.Outcome.FAILED;
            }
            return passed;
        } catch (ComputeException e) {
            line("  The self-test could not go on: %s", e);
            return false;
        }
    }

    private void row(String part, String outcome, long nanos, String detail) {
        line("  %-13s %-13s %5d ms  %s", part, outcome, TimeUnit.NANOSECONDS.toMillis(nanos), detail);
    }

    @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not a dependency.
    private void line(String format, Object... values) {
        out.accept(String.format(Locale.ROOT, format, values).stripTrailing());
    }
}
