package io.dotcompute.launch.internal;

import io.dotcompute.transfer.internal.CommandStream;
import io.dotcompute.translate.internal.LaunchPlan;

/** The block in which a kernel reports a fault, or its next stage. It travels in a course's pack. */
final class StatusBuffer {
    static final int BYTES = LaunchPlan.STATUS_INTS * Integer.BYTES;

    private StatusBuffer() {}

    static void clear(CommandStream stream, long packedAt) {
        for (int i = 0; i < BYTES; i += Long.BYTES) {
            stream.pack().putLong(packedAt + i, 0);
        }
    }

    static boolean isClear(CommandStream stream, long packedAt) {
        long bits = 0;
        for (int i = 0; i < BYTES; i += Long.BYTES) {
            bits |= stream.pack().getLong(packedAt + i);
        }
        return bits == 0;
    }

    /** Waits for the block, and gives the next stage or throws what an item raised. */
    static int await(CommandStream stream, long packedAt, LaunchPlan plan) {
        stream.finish();
        int[] status = new int[LaunchPlan.STATUS_INTS];
        stream.pack().slice(packedAt, BYTES).asIntBuffer().get(status);
        return plan.nextStage(status);
    }
}
