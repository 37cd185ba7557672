package io.dotcompute.sample.denoise;

import io.dotcompute.sample.Timings;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Times the filter from Java array to Java array, on the device and as a parallel stream. */
@Component
public final class FilterBenchmark {
    private static final int LEAST_RUNS = 3;
    private static final int MOST_RUNS = 21;
    private static final Duration TIME_PER_SIDE = Duration.ofSeconds(5);

    private final Denoiser denoiser;
    private final double megapixels;

    FilterBenchmark(Denoiser denoiser, DenoiseProperties properties) {
        this.denoiser = denoiser;
        this.megapixels = properties.benchmarkMegapixels();
    }

    /**
     * Returns the report.
     *
     * @throws IllegalStateException if the two results differ by more than one level in a channel
     */
    public String run() {
        int height = (int) Math.max(1, Math.round(Math.sqrt(megapixels * 1e6 * 3 / 4)));
        int width = height * 4 / 3;
        int[] noisy = GeneratedPhoto.noisy(width, height).pixels;
        int[] fromDevice = new int[noisy.length];
        int[] fromStream = new int[noisy.length];
        Timings device = time(out -> denoiser.onDevice(noisy, out, width, height, GeneratedPhoto.NOISE), fromDevice);
        Timings stream =
                time(out -> denoiser.onParallelStream(noisy, out, width, height, GeneratedPhoto.NOISE), fromStream);
        int difference = largestDifference(fromDevice, fromStream);
        if (difference > 1) {
            throw new IllegalStateException("The device and the stream differ by " + difference + " levels");
        }
        return String.format(
                Locale.ROOT,
                """
                Photo:            %d x %d (%.1f megapixels)
                Device:           %s
                On the device:    %s, transfers included
                Parallel stream:  %s, %d cores
                Agreement:        the largest difference in any channel is %d of 255
                Ratio:            %.1f (the stream's time over the device's)
                """,
                width,
                height,
                noisy.length / 1e6,
                denoiser.device().name(),
                device.describe(1),
                stream.describe(1),
                Runtime.getRuntime().availableProcessors(),
                difference,
                stream.medianMillis() / device.medianMillis());
    }

    private static Timings time(Consumer<int[]> filter, int[] out) {
        filter.accept(out);
        // Cleared, so that the comparison sees the work of a timed run and not of that warm-up.
        return Timings.of(LEAST_RUNS, MOST_RUNS, TIME_PER_SIDE, () -> Arrays.fill(out, 0), () -> filter.accept(out));
    }

    static int largestDifference(int[] a, int[] b) {
        int largest = 0;
        for (int at = 0; at < a.length; at++) {
            for (int shift = 0; shift < 32; shift += 8) {
                largest = Math.max(largest, Math.abs(((a[at] >> shift) & 0xFF) - ((b[at] >> shift) & 0xFF)));
            }
        }
        return largest;
    }
}
