package io.dotcompute.spring.autoconfigure;

import io.dotcompute.error.ComputeException;
import io.dotcompute.error.KernelBuildException;
import io.dotcompute.error.KernelTranslationException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Explains a start that met a kernel that cannot be translated or built. */
final class KernelFailureAnalyzer extends AbstractFailureAnalyzer<ComputeException> {
    @Override
    protected @Nullable FailureAnalysis analyze(Throwable rootFailure, ComputeException cause) {
        if (cause instanceof KernelTranslationException) {
            return new FailureAnalysis(
                    "A Java kernel cannot be translated for a device.\n\n" + cause.getMessage(),
                    "Change that line as the message says, or do that work before or after the launch. The same code "
                            + "is refused on every device, the JVM too.",
                    cause);
        }
        if (cause instanceof KernelBuildException) {
            return new FailureAnalysis(
                    cause.getMessage(),
                    "Correct the OpenCL C at the line that the driver's log names. Macros and compiler flags go in "
                            + "dotcompute.kernels.build-options, and dotcompute.kernels.locations says which files are built.",
                    cause);
        }
        return null;
    }
}
