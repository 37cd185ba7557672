package io.dotcompute.sample.denoise;

import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.DataBufferInt;
import java.awt.image.DirectColorModel;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Writes a photo as an 8-bit PNG in its own colour space. */
final class PngWriter {
    private static final DirectColorModel RGB = new DirectColorModel(24, 0xFF0000, 0xFF00, 0xFF);
    private static final DirectColorModel ARGB = new DirectColorModel(32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000);
    private static final String METADATA_FORMAT = "javax_imageio_png_1.0";

    private PngWriter() {}

    static void write(Photo photo, OutputStream out) throws IOException {
        BufferedImage image = photo.colours.grey() ? greyImage(photo) : colourImage(photo);
        ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
            metadata.mergeTree(METADATA_FORMAT, asMetadata(photo.colours.pngChunks()));
            writer.setOutput(stream);
            writer.write(new IIOImage(image, null, metadata));
        } finally {
            writer.dispose();
        }
    }

    private static BufferedImage colourImage(Photo photo) {
        DirectColorModel model = photo.hasAlpha ? ARGB : RGB;
        DataBufferInt pixels = new DataBufferInt(photo.pixels, photo.pixels.length);
        WritableRaster raster =
                Raster.createPackedRaster(pixels, photo.width, photo.height, photo.width, model.getMasks(), null);
        return new BufferedImage(model, raster, false, null);
    }

    /** A grey profile is valid only in a grey file. */
    private static BufferedImage greyImage(Photo photo) {
        ColorModel model = new ComponentColorModel(
                ColorSpace.getInstance(ColorSpace.CS_GRAY),
                photo.hasAlpha,
                false,
                photo.hasAlpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE,
                DataBuffer.TYPE_BYTE);
        WritableRaster raster = model.createCompatibleWritableRaster(photo.width, photo.height);
        byte[] samples = ((DataBufferByte) raster.getDataBuffer()).getData();
        int at = 0;
        for (int pixel : photo.pixels) {
            samples[at++] = (byte) pixel;
            if (photo.hasAlpha) {
                samples[at++] = (byte) (pixel >>> 24);
            }
        }
        return new BufferedImage(model, raster, false, null);
    }

    /** ImageIO writes the chunks that it is told are unknown byte for byte. */
    private static IIOMetadataNode asMetadata(Map<String, byte[]> chunks) {
        IIOMetadataNode list = new IIOMetadataNode("UnknownChunks");
        chunks.forEach((type, bytes) -> {
            IIOMetadataNode chunk = new IIOMetadataNode("UnknownChunk");
            chunk.setAttribute("type", type);
            chunk.setUserObject(bytes);
            list.appendChild(chunk);
        });
        IIOMetadataNode root = new IIOMetadataNode(METADATA_FORMAT);
        root.appendChild(list);
        return root;
    }
}
