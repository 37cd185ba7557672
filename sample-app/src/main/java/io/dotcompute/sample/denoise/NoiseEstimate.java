package io.dotcompute.sample.denoise;

import java.util.stream.IntStream;

/** Measures a photo's noise, so that a clean one is not blurred and a grainy one is not left half done. */
final class NoiseEstimate {
    private static final float LEAST = 3;
    private static final int SAMPLES_PER_SIDE = 256;
    /** The median response to Gaussian noise of deviation 1: the mask's norm times the normal upper quartile. */
    private static final float MEDIAN_OF_UNIT_NOISE = 6 * 0.6745f;

    private NoiseEstimate() {}

    /** The standard deviation in levels. The median ignores edges, which answer the mask too but are few. */
    static float of(Photo photo) {
        IntStream.Builder responses = IntStream.builder();
        for (int y = 1; y < photo.height - 1; y += 1 + photo.height / SAMPLES_PER_SIDE) {
            for (int x = 1; x < photo.width - 1; x += 1 + photo.width / SAMPLES_PER_SIDE) {
                int at = y * photo.width + x;
                if (photo.pixels[at] >>> 24 != 0) {
                    for (int shift = 0; shift < 24; shift += 8) {
                        responses.add(Math.abs(curvature(photo.pixels, at - photo.width, shift)
                                - 2 * curvature(photo.pixels, at, shift)
                                + curvature(photo.pixels, at + photo.width, shift)));
                    }
                }
            }
        }
        int[] sorted = responses.build().sorted().toArray();
        return sorted.length == 0 ? LEAST : Math.max(LEAST, sorted[sorted.length / 2] / MEDIAN_OF_UNIT_NOISE);
    }

    private static int curvature(int[] pixels, int at, int shift) {
        return ((pixels[at - 1] >> shift) & 0xFF)
                - 2 * ((pixels[at] >> shift) & 0xFF)
                + ((pixels[at + 1] >> shift) & 0xFF);
    }
}
