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

    Allowance.Share admit(long pixels) {
        double megapixels = pixels / 1e6;
        if (megapixels > properties.maxMegapixels()) {
            throw Refusal.tooLarge(String.format(
                    Locale.ROOT,
                    "The image has %,d pixels (%.1f megapixels). The limit is %.1f megapixels.",
                    pixels,
                    megapixels,
                    properties.maxMegapixels()));
        }
        if (pixels > capacity) {
            throw Refusal.tooLarge(String.format(
                    Locale.ROOT,
                    "The image has %.1f megapixels. This server has memory for %.1f.",
                    megapixels,
                    capacity / 1e6));
        }
        return free.take((int) pixels);
    }
}
