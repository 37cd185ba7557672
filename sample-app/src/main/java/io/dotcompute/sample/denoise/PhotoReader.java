package io.dotcompute.sample.denoise;

import io.dotcompute.sample.web.Refusal;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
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
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.io.InputStreamSource;

/** Reads an uploaded file in two steps, so that its size is known before memory is spent on it. */
final class PhotoReader {
    private static final Set<String> FORMATS = Set.of("JPEG", "PNG");

    static {
        // ImageIO may have looked for plug-ins through a loader that cannot see into the Boot jar.
        ImageIO.scanForPlugins();
    }

    private PhotoReader() {}

    /** Reads only the header. */
    static long pixelCount(InputStreamSource file) throws IOException {
        return withReader(file, reader -> (long) reader.getWidth(0) * reader.getHeight(0));
    }

    static Photo decode(InputStreamSource file) throws IOException {
        BufferedImage stored = withReader(file, PhotoReader::readWhole);
        Orientation orientation = Orientation.of(file);
        ColorModel model = stored.getColorModel();
        Photo photo = orientation.blankPhoto(stored.getWidth(), stored.getHeight(), model.hasAlpha());
        int[] row = new int[stored.getWidth()];
        for (int y = 0; y < stored.getHeight(); y++) {
            if (model.getColorSpace().getType() == ColorSpace.TYPE_GRAY) {
                readGreyRow(stored, y, row);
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
        if (warnings.stream().anyMatch(warning -> warning.contains("premature end"))) {
            throw new IOException("the file ends before the picture does");
        }
        return image;
    }

    /** Java takes grey to be linear, so getRGB would brighten it. Files hold it as it is shown. */
    private static void readGreyRow(BufferedImage stored, int y, int[] row) {
        int bands = stored.getRaster().getNumBands();
        int[] samples = stored.getRaster().getPixels(0, y, row.length, 1, (int[]) null);
        float scale = 255f / ((1 << stored.getColorModel().getComponentSize(0)) - 1);
        for (int x = 0; x < row.length; x++) {
            int alpha = bands == 1 ? 255 : Math.round(samples[x * bands + 1] * scale);
            row[x] = (alpha << 24) | (Math.round(samples[x * bands] * scale) * 0x010101);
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
        String format = reader.getOriginatingProvider().getFormatNames()[0].toUpperCase(Locale.ROOT);
        if (!FORMATS.contains(format)) {
            throw Refusal.badRequest("The file is a " + format + " image. Save it as JPEG or PNG.");
        }
        try {
            reader.setInput(input, false, true);
            return read.from(reader);
        } catch (IOException | RuntimeException damaged) {
            // Decoders answer malformed files with unchecked exceptions too.
            Throwable cause = NestedExceptionUtils.getMostSpecificCause(damaged);
            throw Refusal.badRequest("The " + format + " image is damaged: "
                    + (cause.getMessage() == null ? "the file ends too early" : cause.getMessage()));
        } finally {
            reader.dispose();
        }
    }

    private interface Read<T> {
        T from(ImageReader reader) throws IOException;
    }
}
