package io.dotcompute.sample.denoise;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Measures a photo's noise, so that a clean one is not blurred and a grainy one is not left half done. JPEG compression
 * and enlarging make neighbouring pixels share their noise, so pixels that lie apart are compared too.
 */
final class NoiseEstimate {
    static final float MOST = 100;

    private static final float LEAST = 3;
    private static final int TILE = 16;
    private static final int TILES_PER_SIDE = 24;
    /** The distance in pixels at which grain is taken to be independent. */
    private static final int GRAIN = 4;
    /** Patches of coarse grain differ more by chance, so it takes up to this much more filtering. Found by trial. */
    private static final double COARSE_GRAIN_EXTRA = 0.6;
    /** The median response to Gaussian noise of deviation 1: the mask's norm times the normal upper quartile. */
    private static final double MEDIAN_OF_UNIT_NOISE = 6 * 0.6745;

    private NoiseEstimate() {}

    /** The level to filter with. For noise that is independent between pixels, that is its standard deviation. */
    static float of(Photo photo) {
        double[] fine = deviationsOfTiles(photo, 1);
        // Detail answers the wider mask too, so only the smoothest quarter of the photo is believed.
        double grain = quantile(deviationsOfTiles(photo, GRAIN), 0.25);
        double coarseness = grain == 0 ? 0 : Math.max(0, 1 - quantile(fine, 0.25) / grain);
        double level = Math.max(quantile(fine, 0.5), grain * (1 + COARSE_GRAIN_EXTRA * coarseness));
        return (float) Math.max(LEAST, Math.min(level, MOST));
    }

    /** Sorted. A tile's median ignores edges, which answer the mask too but are few. */
    private static double[] deviationsOfTiles(Photo photo, int distance) {
        DoubleStream.Builder deviations = DoubleStream.builder();
        for (int y = distance; y < photo.height - distance; y += Math.max(TILE, photo.height / TILES_PER_SIDE)) {
            for (int x = distance; x < photo.width - distance; x += Math.max(TILE, photo.width / TILES_PER_SIDE)) {
                int[] responses = responses(photo, x, y, distance);
                if (responses.length > 0) {
                    deviations.add(responses[responses.length / 2] / MEDIAN_OF_UNIT_NOISE);
                }
            }
        }
        return deviations.build().sorted().toArray();
    }

    /** The sorted responses of a tile's visible pixels to a mask that cancels shading. */
    private static int[] responses(Photo photo, int left, int top, int distance) {
        IntStream.Builder responses = IntStream.builder();
        int rows = distance * photo.width;
        for (int y = top; y < Math.min(top + TILE, photo.height - distance); y++) {
            for (int x = left; x < Math.min(left + TILE, photo.width - distance); x++) {
                int at = y * photo.width + x;
                if (photo.pixels[at] >>> 24 != 0) {
                    for (int shift = 0; shift < 24; shift += 8) {
                        responses.add(Math.abs(curvature(photo.pixels, at - rows, distance, shift)
                                - 2 * curvature(photo.pixels, at, distance, shift)
                                + curvature(photo.pixels, at + rows, distance, shift)));
                    }
                }
            }
        }
        return responses.build().sorted().toArray();
    }

    private static int curvature(int[] pixels, int at, int distance, int shift) {
        return ((pixels[at - distance] >> shift) & 0xFF)
                - 2 * ((pixels[at] >> shift) & 0xFF)
                + ((pixels[at + distance] >> shift) & 0xFF);
    }

    private static double quantile(double[] sorted, double share) {
        return sorted.length == 0 ? 0 : sorted[(int) (sorted.length * share)];
    }
}
