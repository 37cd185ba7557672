package io.dotcompute.launch.internal.device;

import io.dotcompute.launch.internal.device.ArrayBinding.Route;

/**
 * Places a launch's small Java arrays side by side in the staging's pack, in the order: read, read and written, status,
 * overwritten. A Java kernel takes them in one buffer of the same layout, so they need one upload and one download.
 */
final class PackLayout {
    /** A GPU reads whole lines of this size fastest. */
    private static final int ALIGNMENT = 128;

    final long downloadStart;
    final long statusAt;
    final long uploadEnd;
    private long bytes;

    /** Sets each region's place in the pack, for as many as fit. */
    PackLayout(BufferRegion[] regions, boolean hasStatus, long largest) {
        long room = largest;
        for (BufferRegion region : regions) {
            if (region.binding.route == Route.STAGED && aligned(region.bufferBytes()) <= room) {
                room -= aligned(region.bufferBytes());
                region.packedAt = 0;
            }
        }
        place(regions, false, true);
        downloadStart = bytes;
        place(regions, true, true);
        statusAt = hasStatus ? aligned(bytes) : 0;
        bytes = hasStatus ? statusAt + StatusBuffers.BYTES : bytes;
        uploadEnd = bytes;
        place(regions, true, false);
    }

    long bytes() {
        return bytes;
    }

    private static long aligned(long offset) {
        return (offset + ALIGNMENT - 1) & -ALIGNMENT;
    }

    private void place(BufferRegion[] regions, boolean written, boolean uploads) {
        for (BufferRegion region : regions) {
            if (region.isPacked() && region.moves(written, uploads)) {
                bytes = region.packAt(aligned(bytes));
            }
        }
    }
}
