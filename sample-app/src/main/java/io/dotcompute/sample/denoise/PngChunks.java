package io.dotcompute.sample.denoise;

import io.dotcompute.sample.web.Refusal;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.InputStreamSource;

/**
 * The chunks of a PNG that say how its pixels are to be shown, as they are stored. The libraries' readers of metadata
 * would also inflate every compressed text, whatever its size.
 */
final class PngChunks {
    private static final Set<String> COLOUR_SPACE = Set.of("cICP", "iCCP", "sRGB", "gAMA", "cHRM");
    private static final Set<String> OTHERS = Set.of("IHDR", "tRNS", "eXIf");
    private static final int MOST_BYTES = 4 << 20;
    private static final int SIGNATURE_BYTES = 8;
    private static final int CHECKSUM_BYTES = 4;
    private static final int BIT_DEPTH_AT = 8;
    private static final int COLOUR_TYPE_AT = 9;
    private static final int GREY = 0;
    private static final int GREY_WITH_ALPHA = 4;

    private final Map<String, byte[]> chunks = new LinkedHashMap<>();

    /** The file's header must have been read without an error. */
    PngChunks(InputStreamSource png) throws IOException {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(png.getInputStream()))) {
            in.skipNBytes(SIGNATURE_BYTES);
            while (readChunk(in)) {
                in.skipNBytes(CHECKSUM_BYTES);
            }
        } catch (EOFException cutShort) {
            // The decoder says whether any of the picture is missing.
        }
    }

    private boolean readChunk(DataInputStream in) throws IOException {
        long length = Integer.toUnsignedLong(in.readInt());
        String type = new String(in.readNBytes(4), StandardCharsets.US_ASCII);
        if (!COLOUR_SPACE.contains(type) && !OTHERS.contains(type)) {
            in.skipNBytes(length);
        } else if (length > MOST_BYTES) {
            throw Refusal.tooLarge("The PNG image has a colour profile or other metadata of more than 4 MB.");
        } else {
            chunks.putIfAbsent(type, in.readNBytes((int) length));
        }
        return !type.equals("IEND");
    }

    Photo.Colours colours() {
        Map<String, byte[]> space = new LinkedHashMap<>(chunks);
        space.keySet().retainAll(COLOUR_SPACE);
        return new Photo.Colours(header(COLOUR_TYPE_AT) == GREY || header(COLOUR_TYPE_AT) == GREY_WITH_ALPHA, space);
    }

    byte @Nullable [] exif() {
        return chunks.get("eXIf");
    }

    /** The transparent level, from 0 to 255, of a grey picture with under 8 bits. Otherwise -1. */
    int transparentGrey() {
        byte[] key = chunks.get("tRNS");
        if (key == null || key.length != 2 || header(COLOUR_TYPE_AT) != GREY || header(BIT_DEPTH_AT) >= 8) {
            return -1;
        }
        int white = (1 << header(BIT_DEPTH_AT)) - 1;
        return (key[1] & white) * 255 / white;
    }

    private int header(int at) {
        return Objects.requireNonNull(chunks.get("IHDR"))[at];
    }
}
