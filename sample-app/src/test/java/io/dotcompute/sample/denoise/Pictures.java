package io.dotcompute.sample.denoise;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.zip.CRC32;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import org.springframework.core.io.ByteArrayResource;

/** Image files made in memory. */
final class Pictures {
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
        ByteBuffer exif = ByteBuffer.allocate(32).put("Exif\0\0MM\0*".getBytes(StandardCharsets.US_ASCII));
        exif.putInt(8).putShort((short) 1);
        exif.putShort((short) 0x0112).putShort((short) 3).putInt(1).putShort((short) orientation);
        return withSegment(jpeg, 0xFFE1, exif.array());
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
