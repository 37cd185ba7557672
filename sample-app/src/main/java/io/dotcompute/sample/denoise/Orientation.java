package io.dotcompute.sample.denoise;

import com.drew.imaging.jpeg.JpegMetadataReader;
import com.drew.imaging.jpeg.JpegProcessingException;
import com.drew.lang.ByteArrayReader;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.exif.ExifReader;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.InputStreamSource;

/** How stored pixels must be turned to stand upright, in the order of the EXIF values 1 to 8. */
enum Orientation {
    UPRIGHT(false, false, false),
    MIRROR(false, true, false),
    HALF_TURN(false, true, true),
    FLIP(false, false, true),
    TRANSPOSE(true, false, false),
    TURN_RIGHT(true, true, false),
    TRANSVERSE(true, true, true),
    TURN_LEFT(true, false, true);

    private final boolean swapsAxes;
    private final boolean reversesX;
    private final boolean reversesY;

    Orientation(boolean swapsAxes, boolean reversesX, boolean reversesY) {
        this.swapsAxes = swapsAxes;
        this.reversesX = reversesX;
        this.reversesY = reversesY;
    }

    /** Missing or damaged metadata means upright, as it does in a browser. */
    static Orientation ofJpeg(InputStreamSource file) {
        try (InputStream in = file.getInputStream()) {
            return of(JpegMetadataReader.readMetadata(in, List.of(new ExifReader())));
        } catch (JpegProcessingException | IOException damaged) {
            return UPRIGHT;
        }
    }

    static Orientation ofExif(byte @Nullable [] exif) {
        Metadata metadata = new Metadata();
        if (exif != null) {
            new ExifReader().extract(new ByteArrayReader(exif), metadata);
        }
        return of(metadata);
    }

    private static Orientation of(Metadata metadata) {
        ExifIFD0Directory exif = metadata.getFirstDirectoryOfType(ExifIFD0Directory.class);
        Integer value = exif == null ? null : exif.getInteger(ExifIFD0Directory.TAG_ORIENTATION);
        return value == null || value < 1 || value > values().length ? UPRIGHT : values()[value - 1];
    }

    Photo blankPhoto(BufferedImage stored, Photo.Colours colours) {
        boolean hasAlpha = stored.getColorModel().hasAlpha();
        return swapsAxes
                ? new Photo(stored.getHeight(), stored.getWidth(), hasAlpha, colours)
                : new Photo(stored.getWidth(), stored.getHeight(), hasAlpha, colours);
    }

    void placeRow(int[] storedRow, int storedY, Photo upright) {
        for (int storedX = 0; storedX < storedRow.length; storedX++) {
            int x = swapsAxes ? storedY : storedX;
            int y = swapsAxes ? storedX : storedY;
            int row = reversesY ? upright.height - 1 - y : y;
            int column = reversesX ? upright.width - 1 - x : x;
            upright.pixels[row * upright.width + column] = storedRow[storedX];
        }
    }
}
