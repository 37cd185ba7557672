package io.dotcompute.sample.web;

import java.time.Duration;
import org.springframework.stereotype.Component;

/** Lets work whose time is to be compared have the device and the cores to itself. */
@Component
public final class Turns {
    private static final int ALL = 1 << 20;

    private final Allowance allowance =
            new Allowance(ALL, Duration.ofMinutes(5), "Other photos or load tests are keeping the device busy.");

    /** Waits for all earlier turns to end, and keeps later ones waiting. */
    public Allowance.Share alone() {
        return allowance.take(ALL);
    }

    /** Overlaps with other shared turns. */
    public Allowance.Share shared() {
        return allowance.take(1);
    }
}
