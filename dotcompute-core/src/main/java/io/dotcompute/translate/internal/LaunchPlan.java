package io.dotcompute.translate.internal;

import org.jspecify.annotations.Nullable;

/**
 * How to run one call on an OpenCL device. Run stage 0; then, if it {@link #needsStatus()}, read the status back and run
 * {@link #nextStage} until that is {@link #DONE}. Only grid barriers make more than one stage.
 */
public interface LaunchPlan {
    int DONE = -1;

    /** The size of the status buffer, which must be all zeros when a stage starts. */
    int STATUS_INTS = 96;

    /** The longs in the table of {@link ArgumentSink#stopWord}. A power of two. */
    int STOP_WORDS = 8192;

    /**
     * The kernel whose program has the entry points, or null for OpenCL C. It is a version of the call's kernel, and not
     * that kernel itself, if the launch is coarsened or stoppable, or its items turn out to share elements that they update.
     */
    default @Nullable JavaKernel kernel() {
        return null;
    }

    String entryPoint(int stage);

    /** Passes the arguments to the sink in order. They are the same for every stage. */
    void bind(ArgumentSink sink);

    /** The sizes of the buffers that {@link ArgumentSink#scratch} stands for, in order. */
    default long[] scratchBytes() {
        return new long[0];
    }

    /** False when nothing can fail: the kernel then never touches the status buffer, and any buffer may be bound. */
    default boolean needsStatus() {
        return false;
    }

    /**
     * Whether the kernel's barriers, if any, are known to be unconditional and inside at most one simple counted loop.
     */
    default boolean hasPlainBarriers() {
        return false;
    }

    /** Returns the stage to run next, or throws the exception that an item raised. */
    default int nextStage(int[] status) {
        return DONE;
    }

    /**
     * Whether a successful launch writes every element of this array and reads none. After a failed one, its buffer
     * holds stale bytes that must not reach the user.
     */
    default boolean overwrites(int slot) {
        return false;
    }

    /** Which elements of an array the launch writes, or null if it counts as writing all, as OpenCL C does. */
    default @Nullable Writes writes(int slot) {
        return null;
    }

    /**
     * The elements of an array that the items {@code from} (inclusive) to {@code to} (exclusive) along the grid's last
     * dimension may touch, or null if that is not known. Such a chunk may run alone, with a global work offset.
     */
    default @Nullable Span touched(int slot, int from, int to) {
        return null;
    }

    /**
     * The same launch with polls of a stop word, unless it is sure to be short, or has them already.
     *
     * @param shortWork the simple operations, over all items, that are not worth stopping
     */
    default LaunchPlan stoppableAbove(double shortWork) {
        return this;
    }

    /** The same launch with the polls of another plan of the same call. */
    default LaunchPlan pollingLike(LaunchPlan other) {
        return this;
    }

    /** Whether its items return early once their {@link ArgumentSink#stopWord} is set. */
    default boolean isStoppable() {
        return false;
    }

    /** Whether enough items accumulate into few enough elements that {@link #coarsened} may pay. */
    default boolean gainsFromCoarsening() {
        return false;
    }

    /** The same launch with partial results in each work-group, or this plan if none would fit. */
    default LaunchPlan coarsened(Coarsening coarsening) {
        return this;
    }

    /** Null unless this plan is {@link #coarsened}. */
    default @Nullable Coarsening coarsening() {
        return null;
    }

    /**
     * A launch of one dimension, with no offset, in which each work-item runs many items. Two ints follow the arguments
     * that {@link #bind} gives: the first item and the end (exclusive), with the grid's items numbered row by row.
     *
     * @param tableBytes the local memory for the partial results of whole arrays
     */
    record Coarsening(int groupSize, int maxGroups, long tableBytes) {}

    /** Elements {@code from} (inclusive) to {@code to} (exclusive). */
    record Span(long from, long to) {}

    /**
     * Each buffer is two OpenCL arguments: the {@code cl_mem}, then a {@code long} with the byte offset in it of the
     * array's element 0. So one buffer can hold a slice, several small arrays, or (with a negative offset) part of an array.
     * Element 0 must lie on a 16-byte boundary, unless it starts a slice of a device array. An empty array still needs
     * a buffer.
     */
    interface ArgumentSink {
        /** A value of 4 or 8 bytes, as raw bits. */
        void scalar(int bytes, long bits);

        /** A vector or a struct of OpenCL C. */
        void value(byte[] bytes);

        void array(int slot);

        /** A buffer of {@link #STATUS_INTS} ints. */
        void status();

        /**
         * A buffer of {@link #STOP_WORDS} longs, and in place of its offset a ticket, which is never 0. The launch stops once
         * the word at the ticket's low bits holds the ticket.
         */
        void stopWord();

        /** A buffer that keeps its contents from stage to stage, and may start with any. */
        void scratch();

        /** One argument: local memory of this size, which is never 0. */
        void localMemory(long bytes);
    }
}
