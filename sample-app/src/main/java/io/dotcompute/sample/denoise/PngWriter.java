package io.dotcompute.sample.denoise;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.awt.image.DirectColorModel;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.io.OutputStream;
import javax.imageio.ImageIO;

/** Writes a photo as an 8-bit PNG, straight from its pixels. */
final class PngWriter {
    private static final DirectColorModel RGB = new DirectColorModel(24, 0xFF0000, 0xFF00, 0xFF);
    private static final DirectColorModel ARGB = new DirectColorModel(32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000);

    private PngWriter() {}

    static void write(Photo photo, OutputStream out) throws IOException {
        DirectColorModel model = photo.hasAlpha ? ARGB : RGB;
        DataBufferInt pixels = new DataBufferInt(photo.pixels, photo.pixels.length);
        WritableRaster raster =
                Raster.createPackedRaster(pixels, photo.width, photo.height, photo.width, model.getMasks(), null);
        ImageIO.write(new BufferedImage(model, raster, false, null), "png", out);
    }
}
