package io.dotcompute.sample.denoise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.web.ErrorResponseException;

class PhotoReaderTest {
    private static final Map<Character, Integer> COLOURS =
            Map.of('R', 0xFFFF0000, 'G', 0xFF00FF00, 'B', 0xFF0000FF, 'W', 0xFFFFFFFF);

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpeg"})
    void greyKeepsItsLevel(String format) throws IOException {
        BufferedImage grey = new BufferedImage(1, 1, BufferedImage.TYPE_BYTE_GRAY);
        grey.getRaster().setSample(0, 0, 0, 0x40);

        assertThat(Pictures.decode(Pictures.encode(grey, format)).pixels).containsExactly(0xFF404040);
    }

    @Test
    void sixteenBitGreyWithAlphaIsScaledToEightBits() throws IOException {
        ColorModel model = new ComponentColorModel(
                ColorSpace.getInstance(ColorSpace.CS_GRAY),
                true,
                false,
                Transparency.TRANSLUCENT,
                DataBuffer.TYPE_USHORT);
        BufferedImage grey = new BufferedImage(model, model.createCompatibleWritableRaster(1, 1), false, null);
        grey.getRaster().setPixel(0, 0, new int[] {0x4040, 0x8080});

        assertThat(Pictures.decode(Pictures.encode(grey, "png")).pixels).containsExactly(0x80404040);
    }

    @Test
    void paletteKeepsItsColoursAndTransparency() throws IOException {
        int[] palette = {0xFF123456, 0x80ABCDEF, 0x00000000};
        IndexColorModel model = new IndexColorModel(8, 3, palette, 0, true, -1, DataBuffer.TYPE_BYTE);
        BufferedImage indexed = new BufferedImage(3, 1, BufferedImage.TYPE_BYTE_INDEXED, model);
        indexed.getRaster().setPixels(0, 0, 3, 1, new int[] {0, 1, 2});

        Photo photo = Pictures.decode(Pictures.encode(indexed, "png"));

        assertThat(photo.pixels).containsExactly(palette);
        assertThat(photo.hasAlpha).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 1", "1, 1, 0", "2, 1, 2", "2, 3, 0", "4, 6, 7", "4, 0, 15", "8, 102, 6", "16, 26214, 26215"})
    void transparentGreyIsKeptAtEveryDepth(int depth, int key, int other) throws IOException {
        byte[] transparent = ByteBuffer.allocate(2).putShort((short) key).array();

        Photo photo =
                rewritten(Pictures.withChunk(Pictures.png(2, depth, Pictures.GREY, key, other), "tRNS", transparent));

        assertThat(photo.pixels[0] >>> 24).isZero();
        assertThat(photo.pixels[1]).isEqualTo(0xFF000000 | (Math.round(other * 255f / ((1 << depth) - 1)) * 0x010101));
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 16})
    void transparentColourIsKept(int depth) throws IOException {
        byte[] file = Pictures.png(2, depth, Pictures.RGB, 1, 2, 3, 1, 2, 4);

        Photo photo = rewritten(Pictures.withChunk(file, "tRNS", new byte[] {0, 1, 0, 2, 0, 3}));

        assertThat(List.of(photo.pixels[0] >>> 24, photo.pixels[1] >>> 24)).containsExactly(0, 255);
    }

    @ParameterizedTest
    @ValueSource(ints = {Pictures.GREY, Pictures.RGB})
    void pngKeepsItsColourSpaceAndItsNumbers(int colourType) throws IOException {
        Map<String, byte[]> chunks = Map.of(
                "iCCP", Pictures.profile(colourType == Pictures.GREY ? ColorSpace.CS_GRAY : ColorSpace.CS_LINEAR_RGB),
                "gAMA", ByteBuffer.allocate(4).putInt(100_000).array(),
                "cICP", new byte[] {12, 13, 0, 1});
        for (Map.Entry<String, byte[]> chunk : chunks.entrySet()) {
            Photo photo = rewritten(
                    Pictures.withChunk(Pictures.png(1, 8, colourType, 0x40), chunk.getKey(), chunk.getValue()));

            assertThat(photo.pixels).containsExactly(0xFF404040);
            assertThat(photo.colours.grey()).isEqualTo(colourType == Pictures.GREY);
            assertThat(photo.colours.pngChunks()).containsOnly(chunk);
        }
    }

    @Test
    void pngIsTurnedByItsExif() throws IOException {
        byte[] file = Pictures.withChunk(Pictures.png(2, 8, Pictures.GREY, 0, 255), "eXIf", Pictures.exif(3));

        assertThat(Pictures.decode(file).pixels).startsWith(0xFFFFFFFF, 0xFF000000);
    }

    @Test
    void metadataPastItsLimitIsRefused() throws IOException {
        assertRefused(Pictures.withChunk(Pictures.png(1, 8, Pictures.RGB, 0), "iCCP", new byte[5 << 20]), "4 MB.");
    }

    private static Photo rewritten(byte[] file) throws IOException {
        return Pictures.decode(Pictures.png(Pictures.decode(file)));
    }

    @Test
    void transparencySurvivesWritingAndReading() throws IOException {
        Photo photo = new Photo(2, 1, true);
        photo.pixels[0] = 0x01FE8040;
        photo.pixels[1] = 0xFF102030;

        assertThat(Pictures.decode(Pictures.png(photo)).pixels).containsExactly(photo.pixels);
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 0, 0, FFFFFF", "0, 255, 255, 0, FF0000", "0, 0, 0, 255, 000000"})
    void cmykBecomesTheColourThatTheInksPrint(int c, int m, int y, int k, String rgb) throws IOException {
        Photo photo = Pictures.decode(Pictures.cmykJpeg(c, m, y, k));

        // Printed red and black are duller than a screen's, by how much depends on the system's CMYK profile.
        assertThat(Pictures.distance(photo.pixels[0], 0xFF000000 | Integer.parseInt(rgb, 16)))
                .isLessThan(60);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 64, RGBW", "2, 64, GRWB", "3, 64, WBGR", "4, 64, BWRG", "5, 32, RBGW",
        "6, 32, BRWG", "7, 32, WGBR", "8, 32, GWRB", "0, 64, RGBW", "9, 64, RGBW"
    })
    void exifOrientationIsApplied(int orientation, int width, String corners) throws IOException {
        BufferedImage stored = Pictures.paint(
                64, 32, BufferedImage.TYPE_INT_RGB, (x, y) -> COLOURS.get("RGBW".charAt(x / 32 + 2 * (y / 16))));

        Photo photo = Pictures.decode(Pictures.withExifOrientation(Pictures.encode(stored, "jpeg"), orientation));

        assertThat(photo.width).isEqualTo(width);
        int[] places = {0, width - 1, photo.pixels.length - width, photo.pixels.length - 1};
        for (int corner = 0; corner < 4; corner++) {
            assertThat(Pictures.distance(photo.pixels[places[corner]], COLOURS.get(corners.charAt(corner))))
                    .isLessThan(8);
        }
    }

    @Test
    void sizeIsReadWithoutDecoding() throws IOException {
        assertThat(PhotoReader.header(new ByteArrayResource(Pictures.pngClaiming(100_000, 90_000))))
                .isEqualTo(new PhotoReader.Header("PNG", 100_000, 90_000));
    }

    @ParameterizedTest
    @ValueSource(strings = {"PNG", "JPEG"})
    void fileCutShortIsRefused(String format) throws IOException {
        Random random = new Random(1);
        byte[] whole =
                Pictures.encode(Pictures.paint(64, 64, BufferedImage.TYPE_INT_RGB, (x, y) -> random.nextInt()), format);

        for (int length = 10; length < whole.length - 50; length += 1 + length / 8) {
            assertRefused(
                    Arrays.copyOf(whole, length),
                    "The " + format + " image is damaged or cut short. Copy or save it again.");
        }
    }

    @Test
    void otherFormatIsRefusedByName() throws IOException {
        assertRefused(
                Pictures.encode(new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB), "gif"),
                "is a GIF image. Save it as JPEG or PNG.");
    }

    private static void assertRefused(byte[] file, String cause) {
        assertThatExceptionOfType(ErrorResponseException.class)
                .isThrownBy(() -> Pictures.decode(file))
                .satisfies(refusal -> assertThat(refusal.getBody().getDetail()).endsWith(cause));
    }
}
