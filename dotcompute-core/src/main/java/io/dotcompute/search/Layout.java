package io.dotcompute.search;

import io.dotcompute.ComputeRuntime;

/**
 * The sizes of an index's segments, in rows. Of the memory budget it leaves room for the searches, and for the copy of
 * one segment, so that a full index can still be searched and compacted.
 *
 * @param segmentRows the most in one segment
 * @param maxRows the most in all segments
 * @param spareRows so few that any segment may have them spare
 */
record Layout(int dimensions, Precision precision, int segmentRows, int maxRows, int spareRows) {
    private static final long MAX_SEGMENT_BYTES = 2L << 30;
    private static final long MAX_SEARCH_BYTES = 512L << 20;
    private static final long SPARE_BYTES = 64L << 10;

    /** A search scores this many rows again for each result, and for a few more. */
    private static final int CANDIDATES_PER_RESULT = 64;

    private static final int SPARE_RESULTS = 6;
    private static final int BYTES_PER_CANDIDATE = 32;

    private static final double GROWTH = 1.1;

    /** With the pool's rounding of up to a sixteenth, this keeps the memory under 1.3 times the vectors' bytes. */
    private static final double MAX_ROWS_PER_VECTOR = 1.21;

    static Layout of(ComputeRuntime compute, Precision precision, int dimensions) {
        long budget = compute.memoryPool().statistics().maxBytes();
        long rowBytes = (long) dimensions * precision.bytes;
        long segmentBytes = Math.min(
                Math.min(MAX_SEGMENT_BYTES, budget / 8),
                compute.device().limits().maxAllocationBytes());
        // Where vectors are short, the limit is the scratch of a query that wants every row.
        int segmentRows = (int) Math.min(productBytes(compute) / BYTES_PER_CANDIDATE, segmentBytes / rowBytes);
        long maxRows = (budget - searchBytes(compute)) / 17 * 16 / rowBytes - segmentRows;
        return new Layout(
                dimensions,
                precision,
                segmentRows,
                segmentRows == 0 ? 0 : (int) Math.min(Integer.MAX_VALUE, maxRows),
                (int) (SPARE_BYTES / rowBytes));
    }

    /** The scratch that one product may take. Two run at once, and as much again is left for other work. */
    static long productBytes(ComputeRuntime compute) {
        return searchBytes(compute) / 4;
    }

    /** About the scratch that {@code Algorithms.nearest} takes for one query, with its mask. */
    static long queryBytes(int rows, int dimensions, int k) {
        long candidates = Math.min(rows + CANDIDATES_PER_RESULT, ((long) k + SPARE_RESULTS) * CANDIDATES_PER_RESULT);
        return rows / 4 + candidates * BYTES_PER_CANDIDATE + 2L * dimensions * Float.BYTES;
    }

    private static long searchBytes(ComputeRuntime compute) {
        return Math.min(MAX_SEARCH_BYTES, compute.memoryPool().statistics().maxBytes() / 8);
    }

    long bytes(long rows) {
        return rows * dimensions * precision.bytes;
    }

    int grownCapacity(int capacity, int needed) {
        return Math.min(segmentRows, Math.max(needed, Math.max(spareRows, (int) (capacity * GROWTH))));
    }

    boolean isWasteful(Segment<?> segment) {
        return segment.capacity() > segment.liveCount() * MAX_ROWS_PER_VECTOR + spareRows;
    }

    /** A merged segment has room left, or else each later add could start a segment that is merged again. */
    boolean fitsOneSegment(long rows) {
        return rows <= segmentRows * 3L / 4;
    }
}
