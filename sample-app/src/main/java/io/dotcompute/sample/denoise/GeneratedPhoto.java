package io.dotcompute.sample.denoise;

import java.util.Random;
import java.util.stream.IntStream;

/** A sunset over hills and a lake, with smooth areas, edges and fine ripples. The same on every call. */
final class GeneratedPhoto {
    static final float NOISE = 22;

    private static final double SHORE = 0.68;
    private static final int[] HILL_COLOURS = {0x9A6080, 0x634870, 0x35345A};

    private GeneratedPhoto() {}

    static Photo clean(int width, int height) {
        Photo photo = new Photo(width, height, false);
        IntStream.range(0, height).parallel().forEach(y -> {
            for (int x = 0; x < width; x++) {
                photo.pixels[y * width + x] = 0xFF000000 | scene((double) x / height, (double) y / height);
            }
        });
        return photo;
    }

    static Photo noisy(int width, int height) {
        Photo photo = clean(width, height);
        IntStream.range(0, height).parallel().forEach(y -> {
            Random random = new Random(y * 0x9E3779B97F4A7C15L);
            for (int at = y * width; at < (y + 1) * width; at++) {
                int pixel = 0xFF000000;
                for (int shift = 0; shift < 24; shift += 8) {
                    long level = Math.round(((photo.pixels[at] >> shift) & 0xFF) + NOISE * random.nextGaussian());
                    pixel |= (int) Math.max(0, Math.min(level, 255)) << shift;
                }
                photo.pixels[at] = pixel;
            }
        });
        return photo;
    }

    private static int scene(double x, double y) {
        if (y < SHORE) {
            return land(x, y);
        }
        double depth = y - SHORE;
        double ripple = 0.06 * depth * Math.sin(9 / (depth + 0.06) + 2 * Math.sin(7 * x));
        return mix(land(x + ripple, SHORE - 1.25 * depth), 0x1C2C52, 0.22 + depth);
    }

    private static int land(double x, double y) {
        for (int hill = HILL_COLOURS.length - 1; hill >= 0; hill--) {
            double below = y - ridge(x, hill);
            if (below > 0) {
                return mix(HILL_COLOURS[hill], 0xD8907C, 2 * below);
            }
        }
        double fromSun = Math.hypot(x - 0.9, y - 0.35);
        if (fromSun < 0.07) {
            return 0xFFF0C4;
        }
        int sky = mix(mix(0x263672, 0xC8688A, y / 0.34), 0xF8B068, (y - 0.26) / 0.24);
        return mix(sky, 0xFFD490, 0.8 * Math.exp(-9 * (fromSun - 0.07)));
    }

    private static double ridge(double x, int hill) {
        double top = 0.44 + 0.085 * hill;
        for (int octave = 0; octave < 5; octave++) {
            double frequency = 4.3 * Math.pow(2.2, octave);
            top += 0.2 / frequency * Math.sin(frequency * x + 2.4 * hill + 1.7 * octave * (hill + 1) + 3.6);
        }
        return top;
    }

    private static int mix(int from, int to, double share) {
        double bounded = Math.max(0, Math.min(share, 1));
        int colour = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int start = (from >> shift) & 0xFF;
            colour |= (int) Math.round(start + bounded * (((to >> shift) & 0xFF) - start)) << shift;
        }
        return colour;
    }
}
