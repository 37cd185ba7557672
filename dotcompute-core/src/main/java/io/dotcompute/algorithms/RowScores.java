package io.dotcompute.algorithms;

import io.dotcompute.algorithms.NearestQuery.Metric;
import io.dotcompute.algorithms.NearestRows.Masks;
import io.dotcompute.algorithms.NearestRows.Search;
import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.Constant;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.FloatMath;
import io.dotcompute.kernel.HalfArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.internal.kernel.PrivateKernel;

/** Scores blocks of rows for one query at a time, as fast as they can be read. A run of neighbouring items shares each row. */
final class RowScores {
    private static final PrivateKernel BLOCKS = PrivateKernel.of(RowScores.class, "blocks");
    private static final PrivateKernel ROWS =
            PrivateKernel.of(RowScores.class, "rows").overwriting("candidates");
    private static final PrivateKernel NORMS =
            PrivateKernel.of(RowScores.class, "norms").overwriting("norms");

    /** The items that share a row, in a group that has as many. */
    private static final int RUN = 8;

    /** A sum of squares below this, or above its inverse, may have lost terms to underflow or overflow. */
    private static final float LEAST_SQUARES = 0x1p-90f;

    /** Brings the terms of such a row back to where their squares are normal floats. */
    private static final float RESCALE = 0x1p85f;

    private interface KeyConsumer {
        void accept(int inBlock, int key);
    }

    /** A group's way through the rows of a block. */
    private record Reader(
            Operand layout, DeviceArray rows, int items, int perItem, int width, KernelArray<Float> cells) {
        static Reader of(Sizes.Walk walk, Operand layout, DeviceArray rows) {
            int items = Constant.of(walk.items());
            return new Reader(
                    layout,
                    rows,
                    items,
                    Constant.of(walk.perItem()),
                    Math.min(items, RUN),
                    NumberType.FLOAT.local(items));
        }

        int rowsAtOnce() {
            return items / width;
        }

        int ownRow() {
            return Group.item(items) / width;
        }

        boolean isFirstOfRun() {
            return (Group.item(items) & (width - 1)) == 0;
        }

        long startOf(int row) {
            return (long) Math.max(0, Math.min(row, layout.lines() - 1)) * layout.terms();
        }

        /** Sums over the first {@code terms} terms of a row and of another vector. The first item of the run gets the result. */
        float sum(long start, DeviceArray other, long otherStart, int terms, TiledProduct.Step<Float> step) {
            int lane = Group.item(items) & (width - 1);
            int stride = perItem * width;
            float[] sums = new float[perItem];
            for (int from = 0; from < terms - (stride - 1); from += stride) {
                for (int slot = 0; slot < perItem; slot += 4) {
                    int term = from + slot * width + 4 * lane;
                    Quad<Float> a = quad(rows, start + term);
                    Quad<Float> b = quad(other, otherStart + term);
                    sums[slot] = step.apply(a.x(), b.x(), sums[slot]);
                    sums[slot + 1] = step.apply(a.y(), b.y(), sums[slot + 1]);
                    sums[slot + 2] = step.apply(a.z(), b.z(), sums[slot + 2]);
                    sums[slot + 3] = step.apply(a.w(), b.w(), sums[slot + 3]);
                }
            }
            float sum = 0;
            for (int term = (terms & -stride) + lane; term < terms; term += width) {
                sum = step.apply(
                        NumberType.FLOAT.get(rows, start + term), NumberType.FLOAT.get(other, otherStart + term), sum);
            }
            for (int slot = 0; slot < perItem; slot++) {
                sum += sums[slot];
            }
            return Group.reduceRuns(cells, items, width, sum, Float::sum);
        }

        float squares(long start, int terms) {
            return sum(start, rows, start, terms, Math::fma);
        }

        /** One over a row's length, from its {@link #squares}. For the first item of a run. */
        float inverseLength(long start, int terms, float squares) {
            boolean tiny = squares < LEAST_SQUARES;
            // A half's square is always a normal float.
            if (rows instanceof HalfArray || !(tiny || squares > 1 / LEAST_SQUARES)) {
                return 1 / FloatMath.sqrt(squares);
            }
            float scale = tiny ? RESCALE : 1 / RESCALE;
            float sum = 0;
            for (int term = 0; term < terms; term++) {
                float scaled = NumberType.FLOAT.get(rows, start + term) * scale;
                sum = Math.fma(scaled, scaled, sum);
            }
            float inverse = scale / FloatMath.sqrt(sum);
            // A row too short even for this counts as zero.
            return inverse > Float.MAX_VALUE ? Float.NaN : inverse;
        }

        private Quad<Float> quad(DeviceArray array, long index) {
            return Constant.of(layout.wide()) == 1
                    ? NumberType.FLOAT.quad(array, index)
                    : Quad.of(part -> NumberType.FLOAT.get(array, index + part));
        }

        /** Gives each row's key to the first item of its run. A row that the mask leaves out is not read. */
        void score(Search search, Masks masks, FloatArray queries, int query, int block, KeyConsumer consumer) {
            long allowed = search.allowed(masks, query, block);
            long queryStart = (long) query * layout.terms();
            for (int first = 0; first < NearestRows.BLOCK; first += rowsAtOnce()) {
                int inBlock = first + ownRow();
                boolean present = ((allowed >> inBlock) & 1) != 0;
                int terms = present ? layout.terms() : 0;
                long start = startOf(block * NearestRows.BLOCK + inBlock);
                float score = sum(start, queries, queryStart, terms, stepOf(search));
                float squares = search.isBy(Metric.COSINE) ? squares(start, terms) : 0;
                if (isFirstOfRun()) {
                    if (search.isBy(Metric.COSINE)) {
                        score *= inverseLength(start, terms, squares);
                    }
                    consumer.accept(inBlock, present ? NearestRows.key(score) : NearestRows.ABSENT);
                }
            }
        }
    }

    private RowScores() {}

    /** A distance is summed as minus its square, so that the greatest is the nearest by every metric. */
    static TiledProduct.Step<Float> stepOf(Search search) {
        return (a, b, sum) -> search.isBy(Metric.EUCLIDEAN) ? Math.fma(a - b, -(a - b), sum) : Math.fma(a, b, sum);
    }

    /** Raises each element of {@code best} to the greatest key of its query and block. */
    static void ofBlocks(Job job, Search search, Masks masks, FloatArray queries, Object rows, IntArray best) {
        launch(job, BLOCKS, best.length(), walk(job), search, masks, queries, rows, best);
    }

    /** Makes a candidate of each row of the blocks that were chosen for each query. */
    static void ofRows(
            Job job,
            Search search,
            Masks masks,
            FloatArray queries,
            Object rows,
            IntArray chosen,
            LongArray candidates) {
        int each = (int) chosen.length() / search.queries().lines();
        launch(job, ROWS, chosen.length(), walk(job), search, masks, queries, rows, chosen, each, candidates);
    }

    /** For a cosine, one over each row's length; otherwise the square of that length. */
    static FloatArray normsOf(Job job, Search search, Object rows) {
        FloatArray norms = job.scope().floats(search.rows().lines());
        launch(job, NORMS, search.blocks(), walk(job), search, rows, norms);
        return norms;
    }

    private static Sizes.Walk walk(Job job) {
        return job.walk(TuningTask.MATVEC);
    }

    private static void launch(Job job, PrivateKernel kernel, long tasks, Object... arguments) {
        job.launch(kernel, walk(job), Math.min(tasks, job.maxGroups(walk(job))), arguments);
    }

    /** Neighbouring groups take the same block for different queries, and so find it in the cache. */
    static void blocks(
            Sizes.Walk walk, Search search, Masks masks, FloatArray queries, DeviceArray rows, IntArray best) {
        Reader reader = Reader.of(walk, search.rows(), rows);
        int count = search.queries().lines();
        int tasks = count * search.blocks();
        for (int task = WorkItem.groupId(0); task < tasks; task += WorkItem.groupCount(0)) {
            int query = task % count;
            int block = task / count;
            reader.score(
                    search,
                    masks,
                    queries,
                    query,
                    block,
                    (inBlock, key) -> Atomics.max(best, (long) query * search.blocks() + block, key));
        }
    }

    static void rows(
            Sizes.Walk walk,
            Search search,
            Masks masks,
            FloatArray queries,
            DeviceArray rows,
            IntArray chosen,
            int each,
            LongArray candidates) {
        Reader reader = Reader.of(walk, search.rows(), rows);
        int tasks = search.queries().lines() * each;
        for (int task = WorkItem.groupId(0); task < tasks; task += WorkItem.groupCount(0)) {
            int block = chosen.get(task);
            long first = (long) task * NearestRows.BLOCK;
            reader.score(
                    search,
                    masks,
                    queries,
                    task / each,
                    block,
                    (inBlock, key) -> candidates.set(
                            first + (inBlock & (NearestRows.BLOCK - 1)),
                            NearestRows.candidate(key, block * NearestRows.BLOCK + inBlock)));
        }
    }

    static void norms(Sizes.Walk walk, Search search, DeviceArray rows, FloatArray norms) {
        Operand layout = search.rows();
        Reader reader = Reader.of(walk, layout, rows);
        for (int block = WorkItem.groupId(0); block < search.blocks(); block += WorkItem.groupCount(0)) {
            for (int first = 0; first < NearestRows.BLOCK; first += reader.rowsAtOnce()) {
                int row = block * NearestRows.BLOCK + first + reader.ownRow();
                long start = reader.startOf(row);
                float squares = reader.squares(start, layout.terms());
                if (reader.isFirstOfRun() && row < layout.lines()) {
                    norms.set(
                            row,
                            search.isBy(Metric.COSINE)
                                    ? reader.inverseLength(start, layout.terms(), squares)
                                    : squares);
                }
            }
        }
    }
}
