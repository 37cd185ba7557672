package io.dotcompute.sample.denoise;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The denoiser's settings.
 *
 * @param maxMegapixels the largest photo that is accepted
 * @param memory the heap that photos in progress may take together; 70% of the heap when not set
 * @param patience how long a request waits for its share of that memory
 * @param benchmarkMegapixels the size of the photo that the benchmark generates
 */
@ConfigurationProperties("denoise")
record DenoiseProperties(
        @DefaultValue("50") double maxMegapixels,
        @Nullable DataSize memory,
        @DefaultValue("30s") Duration patience,
        @DefaultValue("12") double benchmarkMegapixels) {}
