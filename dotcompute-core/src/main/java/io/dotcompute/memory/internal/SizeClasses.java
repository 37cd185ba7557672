package io.dotcompute.memory.internal;

/** Sixteen sizes for each doubling, so that rounding up wastes less than a sixteenth. */
final class SizeClasses {
    private static final int STEP_BITS = 4;
    static final int COUNT = Long.SIZE << STEP_BITS;

    private SizeClasses() {}

    static long roundUp(long bytes) {
        long step = 1L << shift(bytes);
        return (bytes + step - 1) & -step;
    }

    /** For a size that is a class. */
    static int index(long bytes) {
        int shift = shift(bytes);
        return (shift << STEP_BITS) + (int) (bytes >> shift);
    }

    private static int shift(long bytes) {
        return Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes) - STEP_BITS);
    }
}
