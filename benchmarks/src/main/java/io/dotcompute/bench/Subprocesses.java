package io.dotcompute.bench;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Starts other programs with the environment that this one started with. Khronos' OpenCL loader cuts
 * {@code OCL_ICD_FILENAMES} at its first colon in place, so a child that inherited it would see only the first driver.
 */
final class Subprocesses {
    private final Map<String, String> environment = Map.copyOf(System.getenv());

    /** Call this before OpenCL is loaded. */
    Subprocesses() {}

    Process start(List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().putAll(environment);
        return builder.start();
    }
}
