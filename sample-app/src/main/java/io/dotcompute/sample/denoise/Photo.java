package io.dotcompute.sample.denoise;

import java.util.Map;

/** An upright picture: one {@code 0xAARRGGBB} pixel per int, row by row, alpha not premultiplied. */
final class Photo {
    final int width;
    final int height;
    final boolean hasAlpha;
    final Colours colours;
    final int[] pixels;

    /**
     * What the pixels' numbers mean. A PNG's colour space is carried to the result, since converting would clip it.
     *
     * @param pngChunks the chunks that state the colour space, by type; none for sRGB
     */
    record Colours(boolean grey, Map<String, byte[]> pngChunks) {
        static final Colours SRGB = new Colours(false, Map.of());
    }

    Photo(int width, int height, boolean hasAlpha) {
        this(width, height, hasAlpha, Colours.SRGB);
    }

    Photo(int width, int height, boolean hasAlpha, Colours colours) {
        this.width = width;
        this.height = height;
        this.hasAlpha = hasAlpha;
        this.colours = colours;
        this.pixels = new int[Math.multiplyExact(width, height)];
    }

    Photo blankCopy() {
        return new Photo(width, height, hasAlpha, colours);
    }
}
