package io.dotcompute.sample.denoise;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.color.ICC_Profile;
import java.awt.geom.AffineTransform;
import java.awt.image.AffineTransformOp;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.IntBinaryOperator;
import java.util.zip.CRC32;
import java.util.zip.DeflaterInputStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.springframework.core.io.ByteArrayResource;

/** Image files made in memory. */
final class Pictures {
    static final int GREY = 0;
    static final int RGB = 2;

    private Pictures() {}

    static byte[] encode(BufferedImage image, String format) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        assertThat(ImageIO.write(image, format, file)).isTrue();
        return file.toByteArray();
    }

    static byte[] png(Photo photo) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        PngWriter.write(photo, file);
        return file.toByteArray();
    }

    /** A square PNG of a depth and colour type, each of whose rows repeats the samples. */
    static byte[] png(int side, int depth, int colourType, int... samples) throws IOException {
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        try (ImageOutputStream rows = new MemoryCacheImageOutputStream(data)) {
            for (int y = 0; y < side; y++) {
                rows.write(0);
                for (int at = 0; at < side * (colourType == RGB ? 3 : 1); at++) {
                    rows.writeBits(samples[at % samples.length], depth);
                }
            }
            rows.writeBits(0, -rows.getBitOffset() & 7);
        }
        ByteBuffer header = ByteBuffer.allocate(13)
                .putInt(side)
                .putInt(side)
                .put((byte) depth)
                .put((byte) colourType);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(HexFormat.of().parseHex("89504E470D0A1A0A"));
        file.write(chunk("IHDR", header.array()));
        file.write(chunk("IDAT", deflate(data.toByteArray())));
        file.write(chunk("IEND", new byte[0]));
        return file.toByteArray();
    }

    /** Puts a chunk straight after the header. */
    static byte[] withChunk(byte[] png, String type, byte[] payload) {
        byte[] chunk = chunk(type, payload);
        return ByteBuffer.allocate(png.length + chunk.length)
                .put(png, 0, 33)
                .put(chunk)
                .put(png, 33, png.length - 33)
                .array();
    }

    /** The payload of an iCCP chunk with one of the JDK's profiles. */
    static byte[] profile(int colourSpace) throws IOException {
        byte[] deflated = deflate(ICC_Profile.getInstance(colourSpace).getData());
        return ByteBuffer.allocate(3 + deflated.length)
                .put(new byte[] {'p', 0, 0})
                .put(deflated)
                .array();
    }

    static byte[] jpeg(Photo photo, float quality) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
            ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
            ImageWriteParam compression = writer.getDefaultWriteParam();
            compression.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            compression.setCompressionQuality(quality);
            writer.setOutput(out);
            writer.write(null, new IIOImage(image(photo), null, null), compression);
        }
        return file.toByteArray();
    }

    static Photo enlarge(Photo photo, int factor) throws IOException {
        AffineTransformOp scale = new AffineTransformOp(
                AffineTransform.getScaleInstance(factor, factor), AffineTransformOp.TYPE_BILINEAR);
        return decode(encode(scale.filter(image(photo), null), "png"));
    }

    private static BufferedImage image(Photo photo) {
        return paint(
                photo.width, photo.height, BufferedImage.TYPE_INT_RGB, (x, y) -> photo.pixels[y * photo.width + x]);
    }

    static Photo decode(byte[] file) throws IOException {
        return PhotoReader.decode(new ByteArrayResource(file));
    }

    static BufferedImage paint(int width, int height, int type, IntBinaryOperator colour) {
        BufferedImage image = new BufferedImage(width, height, type);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                image.setRGB(x, y, colour.applyAsInt(x, y));
            }
        }
        return image;
    }

    static byte[] withExifOrientation(byte[] jpeg, int orientation) {
        ByteBuffer segment = ByteBuffer.allocate(32).put("Exif\0\0".getBytes(StandardCharsets.US_ASCII));
        return withSegment(jpeg, 0xFFE1, segment.put(exif(orientation)).array());
    }

    static byte[] exif(int orientation) {
        ByteBuffer exif = ByteBuffer.allocate(26).put("MM\0*".getBytes(StandardCharsets.US_ASCII));
        exif.putInt(8).putShort((short) 1);
        return exif.putShort((short) 0x0112)
                .putShort((short) 3)
                .putInt(1)
                .putShort((short) orientation)
                .array();
    }

    /** One flat colour as Photoshop stores it: inverted inks under an Adobe marker. */
    static byte[] cmykJpeg(int... inks) throws IOException {
        WritableRaster raster = Raster.createInterleavedRaster(DataBuffer.TYPE_BYTE, 16, 16, 4, null);
        int[] inverted = Arrays.stream(inks).map(ink -> 255 - ink).toArray();
        for (int at = 0; at < 256; at++) {
            raster.setPixel(at % 16, at / 16, inverted);
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ImageOutputStream out = ImageIO.createImageOutputStream(file)) {
            ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
            writer.setOutput(out);
            writer.write(new IIOImage(raster, null, null));
        }
        return withSegment(file.toByteArray(), 0xFFEE, "Adobe\0d\0\0\0\0\0".getBytes(StandardCharsets.US_ASCII));
    }

    /** A PNG whose header claims a size and whose data is one pixel, so that decoding it would fail. */
    static byte[] pngClaiming(int width, int height) throws IOException {
        byte[] file = png(new Photo(1, 1, false));
        ByteBuffer header = ByteBuffer.wrap(file).putInt(16, width).putInt(20, height);
        CRC32 checksum = new CRC32();
        checksum.update(file, 12, 17);
        header.putInt(29, (int) checksum.getValue());
        return file;
    }

    static int distance(int pixel, int expected) {
        return FilterBenchmark.largestDifference(new int[] {pixel}, new int[] {expected});
    }

    static double rootMeanSquareError(Photo photo, Photo truth) {
        double sum = 0;
        for (int at = 0; at < truth.pixels.length; at++) {
            for (int shift = 0; shift < 24; shift += 8) {
                sum += Math.pow(((photo.pixels[at] >> shift) & 0xFF) - ((truth.pixels[at] >> shift) & 0xFF), 2);
            }
        }
        return Math.sqrt(sum / truth.pixels.length / 3);
    }

    private static byte[] chunk(String type, byte[] payload) {
        ByteBuffer chunk = ByteBuffer.allocate(payload.length + 12).putInt(payload.length);
        chunk.put(type.getBytes(StandardCharsets.US_ASCII)).put(payload);
        CRC32 checksum = new CRC32();
        checksum.update(chunk.array(), 4, payload.length + 4);
        return chunk.putInt((int) checksum.getValue()).array();
    }

    private static byte[] deflate(byte[] bytes) throws IOException {
        return new DeflaterInputStream(new ByteArrayInputStream(bytes)).readAllBytes();
    }

    private static byte[] withSegment(byte[] jpeg, int marker, byte[] payload) {
        return ByteBuffer.allocate(jpeg.length + 4 + payload.length)
                .put(jpeg, 0, 2)
                .putShort((short) marker)
                .putShort((short) (payload.length + 2))
                .put(payload)
                .put(jpeg, 2, jpeg.length - 2)
                .array();
    }
}
