package io.dotcompute.device;

import io.dotcompute.device.internal.DoctorReport;

/**
 * A command that prints this machine's drivers and devices, and the whole self-test of each, for a bug report.
 *
 * <p>It finds driver libraries through {@code OCL_ICD_FILENAMES} and the vendors folder, so it explains a failure to
 * load only on Linux.
 */
public final class Doctor {
    private Doctor() {}

    /** Exits with 0 if {@link DeviceSelector#auto()} finds an OpenCL device and no part of its self-test fails, or else 1. */
    public static void main(String[] arguments) {
        if (arguments.length > 0) {
            System.err.println("The doctor takes no arguments. It tests every OpenCL device and prints a report.");
            System.exit(2);
        }
        System.exit(new DoctorReport(System.out::println).print() ? 0 : 1);
    }
}
