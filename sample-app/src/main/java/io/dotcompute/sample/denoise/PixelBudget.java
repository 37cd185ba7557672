package io.dotcompute.sample.denoise;

import io.dotcompute.sample.web.Allowance;
import io.dotcompute.sample.web.Refusal;
import java.util.Locale;
import org.springframework.stereotype.Component;
import org.springframework.util.unit.DataSize;

/** Admits photos by their pixels, since a small file may decode to hundreds of megabytes. */
@Component
class PixelBudget {
    /** The worst case: 16-bit RGBA as decoded (8), the packed photo (4) and the result (4). */
    private static final int BYTES_PER_PIXEL = 16;
    /** The decoder and the encoder keep several copies of a row, which cost as much as this many rows of the photo. */
    private static final int BUFFERED_ROWS = 5;

    private final DenoiseProperties properties;
    private final int capacity;
    private final Allowance free;

    PixelBudget(DenoiseProperties properties) {
        this.properties = properties;
        DataSize memory = properties.memory();
        long bytes = memory != null ? memory.toBytes() : Runtime.getRuntime().maxMemory() / 10 * 7;
        this.capacity = (int) Math.min(bytes / BYTES_PER_PIXEL, Integer.MAX_VALUE);
        this.free = new Allowance(capacity, properties.patience(), "The server's memory is taken by other photos.");
    }

    Allowance.Share admit(int width, int height) {
        long pixels = (long) width * height;
        double megapixels = pixels / 1e6;
        if (megapixels > properties.maxMegapixels()) {
            throw Refusal.tooLarge(String.format(
                    Locale.ROOT,
                    "The image has %,d pixels (%.1f megapixels). The limit is %.1f megapixels.",
                    pixels,
                    megapixels,
                    properties.maxMegapixels()));
        }
        // A photo that is stored on its side has rows of both lengths.
        long cost = pixels + (long) BUFFERED_ROWS * Math.max(width, height);
        if (cost > capacity) {
            throw Refusal.tooLarge(String.format(
                    Locale.ROOT,
                    "The image has %,d × %,d pixels and needs %,d MB. This server has %,d MB for photos.",
                    width,
                    height,
                    DataSize.ofBytes(cost * BYTES_PER_PIXEL).toMegabytes(),
                    DataSize.ofBytes((long) capacity * BYTES_PER_PIXEL).toMegabytes()));
        }
        return free.take((int) cost);
    }
}
