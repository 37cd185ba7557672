package io.dotcompute.sample.vectors;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The vector search's settings.
 *
 * @param maxSize the largest set that is accepted, at four bytes a number
 * @param patience how long a request waits for its turn or its share of the device's memory
 * @param benchmarkCount the vectors that the benchmark generates
 * @param benchmarkDimension the numbers in each of them
 */
@ConfigurationProperties("vectors")
record VectorProperties(
        @DefaultValue("4GB") DataSize maxSize,
        @DefaultValue("30s") Duration patience,
        @DefaultValue("1000000") int benchmarkCount,
        @DefaultValue("768") int benchmarkDimension) {}
