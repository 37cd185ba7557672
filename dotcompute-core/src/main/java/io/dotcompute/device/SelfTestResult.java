package io.dotcompute.device;

import java.time.Duration;

/** One part of a device's self-test, in which kernels with known answers run. Immutable. Only DotCompute implements this interface. */
public interface SelfTestResult {
    /** How a part ended. */
    enum Outcome {
        /** Nothing has relied on it yet. */
        NOT_RUN,
        PASSED,
        /** It failed, and then passed with a workaround, which is now in use. */
        WORKED_AROUND,
        FAILED,
        /** The device does not claim the feature, or its driver would not survive the test. */
        UNSUPPORTED
    }

    /** A name such as {@code barriers}. Later versions may have more parts. */
    String part();

    Outcome outcome();

    /** What went wrong and what follows from it, for people to read. Empty if nothing did. */
    String detail();

    /** The time that it took, with its build. */
    Duration duration();
}
