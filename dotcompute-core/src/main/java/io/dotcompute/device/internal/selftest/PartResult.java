package io.dotcompute.device.internal.selftest;

import io.dotcompute.device.SelfTestResult;
import java.time.Duration;

/**
 * How one part ended.
 *
 * @param fault what the driver got wrong without a workaround, or empty
 */
public record PartResult(Part tested, Outcome outcome, String fault, Workaround workaround, Duration duration)
        implements SelfTestResult {
    static PartResult withoutRun(Part part, Outcome outcome) {
        return new PartResult(part, outcome, "", Workaround.NONE, Duration.ZERO);
    }

    @Override
    public String part() {
        return tested.label();
    }

    public boolean failed() {
        return outcome == Outcome.FAILED;
    }

    @Override
    public String detail() {
        return fault.isEmpty() ? "" : fault + ", so " + (failed() ? tested.onFailure : workaround.description);
    }

    /** A phrase to follow the device's name. */
    public String describeFailure() {
        return "failed the self-test of " + part() + ": " + detail();
    }
}
