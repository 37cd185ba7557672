package io.dotcompute.launch.internal;

import io.dotcompute.transfer.internal.Course;
import io.dotcompute.translate.internal.LaunchPlan;

/** The block in which a kernel reports a fault, or its next stage. It travels in a course's pack. */
final class Status {
    static final int BYTES = LaunchPlan.STATUS_INTS * Integer.BYTES;

    private Status() {}

    static void clear(Course course, long packedAt) {
        for (int i = 0; i < BYTES; i += Long.BYTES) {
            course.pack().putLong(packedAt + i, 0);
        }
    }

    static boolean isClear(Course course, long packedAt) {
        long bits = 0;
        for (int i = 0; i < BYTES; i += Long.BYTES) {
            bits |= course.pack().getLong(packedAt + i);
        }
        return bits == 0;
    }

    /** Waits for the block, and gives the next stage or throws what an item raised. */
    static int await(Course course, long packedAt, LaunchPlan plan) {
        course.finish();
        int[] status = new int[LaunchPlan.STATUS_INTS];
        course.pack().slice(packedAt, BYTES).asIntBuffer().get(status);
        return plan.nextStage(status);
    }
}
