package io.dotcompute.sample.pricing;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The pricing benchmark's settings.
 *
 * @param benchmarkCallers the numbers of callers to try
 * @param benchmarkTime how long each mode is measured; in seconds when it has no unit
 */
@ConfigurationProperties("pricing")
record PricingProperties(
        @DefaultValue({"1", "256"}) List<Integer> benchmarkCallers,
        @DefaultValue("3") @DurationUnit(ChronoUnit.SECONDS) Duration benchmarkTime) {}
