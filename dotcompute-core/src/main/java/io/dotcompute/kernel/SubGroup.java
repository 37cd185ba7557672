package io.dotcompute.kernel;

import io.dotcompute.kernel.internal.CurrentItem;

/**
 * Exchanges between the lanes of a sub-group: {@link #SIZE} items with consecutive local ids, x varying fastest. NVIDIA
 * GPUs do these in registers; other devices use local memory and barriers.
 *
 * <p>As with {@link WorkItem#barrier()}, every item of the work-group must reach each call. A work-group must hold a
 * multiple of {@link #SIZE} items, and at most 1,024. Outside a kernel every method throws {@link IllegalStateException}.
 */
public final class SubGroup {
    public static final int SIZE = 32;

    private SubGroup() {}

    /** The value that another lane passed. Only the low five bits of {@code lane} count. */
    public static int shuffle(int value, int lane) {
        throw CurrentItem.outsideKernel("SubGroup");
    }

    /** As {@link #shuffle(int, int)}. */
    public static long shuffle(long value, int lane) {
        return (long) shuffle((int) (value >>> 32), lane) << 32 | Integer.toUnsignedLong(shuffle((int) value, lane));
    }

    /** As {@link #shuffle(int, int)}. */
    public static float shuffle(float value, int lane) {
        return Float.intBitsToFloat(shuffle(Float.floatToRawIntBits(value), lane));
    }

    /** As {@link #shuffle(int, int)}. */
    public static double shuffle(double value, int lane) {
        return Double.longBitsToDouble(shuffle(Double.doubleToRawLongBits(value), lane));
    }

    /** A mask in which bit n is set if lane n passed true. */
    public static int ballot(boolean vote) {
        throw CurrentItem.outsideKernel("SubGroup");
    }

    /** Makes the writes of this sub-group's lanes visible to one another. */
    public static void barrier() {
        throw CurrentItem.outsideKernel("SubGroup");
    }
}
