package io.dotcompute.sample.denoise;

/** An upright sRGB picture: one {@code 0xAARRGGBB} pixel per int, row by row, alpha not premultiplied. */
final class Photo {
    final int width;
    final int height;
    final boolean hasAlpha;
    final int[] pixels;

    Photo(int width, int height, boolean hasAlpha) {
        this.width = width;
        this.height = height;
        this.hasAlpha = hasAlpha;
        this.pixels = new int[Math.multiplyExact(width, height)];
    }

    Photo blankCopy() {
        return new Photo(width, height, hasAlpha);
    }
}
