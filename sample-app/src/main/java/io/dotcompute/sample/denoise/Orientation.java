package io.dotcompute.sample.denoise;

import com.drew.imaging.ImageMetadataReader;
import com.drew.imaging.ImageProcessingException;
import com.drew.metadata.exif.ExifIFD0Directory;
import java.io.IOException;
import java.io.InputStream;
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
    static Orientation of(InputStreamSource file) {
        try (InputStream in = file.getInputStream()) {
            ExifIFD0Directory exif =
                    ImageMetadataReader.readMetadata(in).getFirstDirectoryOfType(ExifIFD0Directory.class);
            Integer value = exif == null ? null : exif.getInteger(ExifIFD0Directory.TAG_ORIENTATION);
            return value == null || value < 1 || value > values().length ? UPRIGHT : values()[value - 1];
        } catch (ImageProcessingException | IOException damaged) {
            return UPRIGHT;
        }
    }

    Photo blankPhoto(int storedWidth, int storedHeight, boolean hasAlpha) {
        return swapsAxes
                ? new Photo(storedHeight, storedWidth, hasAlpha)
                : new Photo(storedWidth, storedHeight, hasAlpha);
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
