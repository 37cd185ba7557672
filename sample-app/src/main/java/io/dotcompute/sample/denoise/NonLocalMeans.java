package io.dotcompute.sample.denoise;

import io.dotcompute.kernel.FloatMath;

/**
 * Non-local means: a pixel becomes the average of the pixels around it, each weighted by how much its neighbourhood
 * looks like this one's. Plain Java, so that the device and a parallel stream run the same code.
 */
final class NonLocalMeans {
    private static final int SEARCH_RADIUS = 7;
    /** The three channels of a 3 x 3 patch. */
    private static final int PATCH_SAMPLES = 27;
    /** How fast a weight falls once patches differ by more than noise explains, in units of the noise. */
    private static final float FALLOFF = 0.7f;

    private NonLocalMeans() {}

    /** The denoised pixel at (x, y). {@code noise} is the noise's standard deviation in levels, above zero. */
    static int pixel(int[] pixels, int width, int height, float noise, int x, int y) {
        int above = clamp(y - 1, height) * width;
        int row = y * width;
        int below = clamp(y + 1, height) * width;
        int left = clamp(x - 1, width);
        int right = clamp(x + 1, width);
        int northWest = pixels[above + left];
        int north = pixels[above + x];
        int northEast = pixels[above + right];
        int west = pixels[row + left];
        int own = pixels[row + x];
        int east = pixels[row + right];
        int southWest = pixels[below + left];
        int south = pixels[below + x];
        int southEast = pixels[below + right];
        if (alpha(own) == 0) {
            return own;
        }

        float distanceOfNoise = 2 * noise * noise * PATCH_SAMPLES;
        float decay = -1 / (FALLOFF * FALLOFF * noise * noise * PATCH_SAMPLES);
        float total = 0;
        float red = 0;
        float green = 0;
        float blue = 0;
        for (int dy = -SEARCH_RADIUS; dy <= SEARCH_RADIUS; dy++) {
            int otherAbove = clamp(y + dy - 1, height) * width;
            int otherRow = clamp(y + dy, height) * width;
            int otherBelow = clamp(y + dy + 1, height) * width;
            // The other patch slides east, so that a step reads three pixels and not nine.
            int column = clamp(x - SEARCH_RADIUS - 1, width);
            int otherNorthWest = pixels[otherAbove + column];
            int otherWest = pixels[otherRow + column];
            int otherSouthWest = pixels[otherBelow + column];
            column = clamp(x - SEARCH_RADIUS, width);
            int otherNorth = pixels[otherAbove + column];
            int other = pixels[otherRow + column];
            int otherSouth = pixels[otherBelow + column];
            for (int dx = -SEARCH_RADIUS; dx <= SEARCH_RADIUS; dx++) {
                column = clamp(x + dx + 1, width);
                int otherNorthEast = pixels[otherAbove + column];
                int otherEast = pixels[otherRow + column];
                int otherSouthEast = pixels[otherBelow + column];
                int distance = difference(northWest, otherNorthWest)
                        + difference(north, otherNorth)
                        + difference(northEast, otherNorthEast)
                        + difference(west, otherWest)
                        + difference(own, other)
                        + difference(east, otherEast)
                        + difference(southWest, otherSouthWest)
                        + difference(south, otherSouth)
                        + difference(southEast, otherSouthEast);
                // Alpha is a factor so that the colour hidden in transparent pixels does not bleed.
                float weight = likeness(distance - distanceOfNoise, decay) * alpha(other);
                total += weight;
                red += weight * red(other);
                green += weight * green(other);
                blue += weight * blue(other);

                otherNorthWest = otherNorth;
                otherWest = other;
                otherSouthWest = otherSouth;
                otherNorth = otherNorthEast;
                other = otherEast;
                otherSouth = otherSouthEast;
            }
        }
        return (alpha(own) << 24) | (level(red / total) << 16) | (level(green / total) << 8) | level(blue / total);
    }

    private static float likeness(float excessDistance, float decay) {
        // The floor keeps weights out of the denormal range, where CPUs are many times slower.
        return FloatMath.exp(Math.max(Math.min(excessDistance * decay, 0), -30));
    }

    private static int difference(int a, int b) {
        int red = red(a) - red(b);
        int green = green(a) - green(b);
        int blue = blue(a) - blue(b);
        return red * red + green * green + blue * blue;
    }

    private static int clamp(int coordinate, int size) {
        return Math.max(0, Math.min(coordinate, size - 1));
    }

    private static int level(float value) {
        return (int) (value + 0.5f);
    }

    private static int alpha(int pixel) {
        return pixel >>> 24;
    }

    private static int red(int pixel) {
        return (pixel >> 16) & 0xFF;
    }

    private static int green(int pixel) {
        return (pixel >> 8) & 0xFF;
    }

    private static int blue(int pixel) {
        return pixel & 0xFF;
    }
}
