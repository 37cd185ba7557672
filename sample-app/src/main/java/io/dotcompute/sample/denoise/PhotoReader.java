package io.dotcompute.sample.denoise;

import io.dotcompute.sample.web.Refusal;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileCacheImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.io.InputStreamSource;

/** Reads an uploaded file in two steps, so that its size is known before memory is spent on it. */
final class PhotoReader {
    private static final Set<String> FORMATS = Set.of("JPEG", "PNG");

    private static final Logger LOG = LoggerFactory.getLogger(PhotoReader.class);

    static {
        // ImageIO may have looked for plug-ins through a loader that cannot see into the Boot jar.
        ImageIO.scanForPlugins();
    }

    private PhotoReader() {}

    /** The size is as stored, before the photo is turned upright. */
    record Header(String format, int width, int height) {}

    static Header header(InputStreamSource file) throws IOException {
        return withReader(file, reader -> new Header(formatOf(reader), reader.getWidth(0), reader.getHeight(0)));
    }

    static Photo decode(InputStreamSource file) throws IOException {
        BufferedImage stored = withReader(file, PhotoReader::readWhole);
        if (header(file).format().equals("JPEG")) {
            // The JPEG decoder has applied the profile.
            return upright(stored, Orientation.ofJpeg(file), Photo.Colours.SRGB, -1);
        }
        PngChunks chunks = new PngChunks(file);
        return upright(stored, Orientation.ofExif(chunks.exif()), chunks.colours(), chunks.transparentGrey());
    }

    private static Photo upright(
            BufferedImage stored, Orientation orientation, Photo.Colours colours, int transparentGrey) {
        Photo photo = orientation.blankPhoto(stored, colours);
        int[] row = new int[stored.getWidth()];
        for (int y = 0; y < stored.getHeight(); y++) {
            if (stored.getColorModel().getColorSpace().getType() == ColorSpace.TYPE_GRAY) {
                readGreyRow(stored, y, transparentGrey, row);
            } else {
                stored.getRGB(0, y, row.length, 1, row, 0, row.length);
            }
            orientation.placeRow(row, y, photo);
        }
        return photo;
    }

    private static BufferedImage readWhole(ImageReader reader) throws IOException {
        // The JPEG decoder only warns of missing data, and paints it grey.
        List<String> warnings = new ArrayList<>();
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
        BufferedImage image = reader.read(0);
        if (warnings.stream()
                .anyMatch(warning -> warning.toLowerCase(Locale.ROOT).contains("premature end"))) {
            throw new EOFException();
        }
        return image;
    }

    /** Java takes grey to be linear, so getRGB would brighten it. Files hold it as it is shown. */
    private static void readGreyRow(BufferedImage stored, int y, int transparentGrey, int[] row) {
        int bands = stored.getRaster().getNumBands();
        int[] samples = stored.getRaster().getPixels(0, y, row.length, 1, (int[]) null);
        float scale = 255f / ((1 << stored.getColorModel().getComponentSize(0)) - 1);
        for (int x = 0; x < row.length; x++) {
            int alpha = bands == 1 ? 255 : Math.round(samples[x * bands + 1] * scale);
            int level = Math.round(samples[x * bands] * scale);
            if (transparentGrey >= 0) {
                // Below 8 bits, the JDK compares the file's transparent level with samples that it has scaled up.
                alpha = level == transparentGrey ? 0 : 255;
            }
            row[x] = (alpha << 24) | (level * 0x010101);
        }
    }

    private static <T> T withReader(InputStreamSource file, Read<T> read) throws IOException {
        try (InputStream bytes = file.getInputStream();
                ImageInputStream input = new FileCacheImageInputStream(bytes, null)) {
            return withReader(input, read);
        }
    }

    private static <T> T withReader(ImageInputStream input, Read<T> read) {
        Iterator<ImageReader> readers = ImageIO.getImageReaders(input);
        if (!readers.hasNext()) {
            throw Refusal.badRequest("The file is not a JPEG or PNG image.");
        }
        ImageReader reader = readers.next();
        String format = formatOf(reader);
        if (!FORMATS.contains(format)) {
            throw Refusal.badRequest("The file is a " + format + " image. Save it as JPEG or PNG.");
        }
        try {
            reader.setInput(input, false, true);
            return read.from(reader);
        } catch (IOException | RuntimeException damaged) {
            // Decoders answer malformed files with unchecked exceptions too.
            if (NestedExceptionUtils.getMostSpecificCause(damaged) instanceof OutOfMemoryError) {
                throw Refusal.tooLarge("The server ran out of memory while it read the " + format + " image.");
            }
            LOG.debug("An upload could not be decoded", damaged);
            throw Refusal.badRequest("The " + format + " image is damaged or cut short. Copy or save it again.");
        } finally {
            reader.dispose();
        }
    }

    private static String formatOf(ImageReader reader) {
        return reader.getOriginatingProvider().getFormatNames()[0].toUpperCase(Locale.ROOT);
    }

    private interface Read<T> {
        T from(ImageReader reader) throws IOException;
    }
}
