package io.dotcompute.algorithms;

import static java.util.Objects.requireNonNull;

import io.dotcompute.algorithms.NearestQuery.Metric;
import io.dotcompute.kernel.Constant;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.internal.kernel.PrivateKernel;
import io.dotcompute.memory.MemoryStatistics;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The nearest rows, in two passes. The first keeps only the best score in each block of {@link #BLOCK} rows. The best k rows
 * lie in the best k blocks, so the second scores just those again, row by row. No step depends on how the scores are spread.
 */
final class NearestRows {
    /** As many as a mask's word has bits. */
    static final int BLOCK = Long.SIZE;

    /** The key of a row that may not be found. */
    static final int ABSENT = Integer.MIN_VALUE;

    /** Queries are taken in batches whose scratch arrays fit in this, unless a single one needs more. */
    private static final long WORKSPACE_BYTES = 128 << 20;

    /** When other calls fill the memory budget, a search waits for this part of it, instead of taking its queries one by one. */
    private static final int LEAST_SHARE_OF_BUDGET = 64;

    /** Larger results do not come back through pinned memory, which has a budget of its own. */
    private static final int MAX_PINNED_RESULTS = 4096;

    /** A top-k that sorts takes the most: a key, and 24 bytes beside it. */
    private static final int BYTES_PER_CANDIDATE = 32;

    /** The passes may round differently, so a few more blocks are kept than are needed. */
    private static final int SPARE_BLOCKS = 6;

    /** A few roundings of a float. The error of a sum grows about as the root of the number of its terms. */
    private static final double CANCELLATION_ERROR = 0x1p-21;

    /**
     * One batch of queries, as its kernels see it.
     *
     * @param masked 1 if any query has a mask
     */
    record Search(Operand queries, Operand rows, int blocks, EnumConstant<Metric> metric, int masked) {
        boolean isBy(Metric wanted) {
            return metric.is(wanted);
        }

        /** A bit for each row of a block that a query may find. */
        long allowed(Masks masks, int query, int block) {
            long left = rows.lines() - (long) block * BLOCK;
            long present = left >= BLOCK ? -1 : (1L << Math.max(left, 0)) - 1;
            return Constant.of(masked) == 1 ? present & masks.word(query, block) : present;
        }
    }

    /** @param starts for each query, where its words start, or -1 if it has no mask */
    @SuppressWarnings("ArrayRecordComponent")
    record Masks(int[] starts, long[] words) {
        static Masks of(List<@Nullable BitSet> masks, int blocks) {
            IdentityHashMap<BitSet, Integer> distinct = new IdentityHashMap<>();
            int[] starts = masks.stream()
                    .mapToInt(mask ->
                            mask == null ? -1 : distinct.computeIfAbsent(mask, unused -> distinct.size() * blocks))
                    .toArray();
            long[] words = new long[distinct.size() * blocks];
            distinct.forEach((mask, start) -> {
                long[] own = mask.toLongArray();
                System.arraycopy(own, 0, words, start, Math.min(own.length, blocks));
            });
            return new Masks(starts, words);
        }

        /** The outermost scope would keep the copies of every batch's masks. */
        void release(DeviceScope scope) {
            if (words.length > 0) {
                PrivateKernel.release(scope, starts);
                PrivateKernel.release(scope, words);
            }
        }

        /** The indices are clamped so that the compiler needs no check. */
        long word(int query, int block) {
            int start = starts[Math.max(0, Math.min(query, starts.length - 1))];
            return start < 0 ? -1 : words[Math.max(0, Math.min(start + block, words.length - 1))];
        }
    }

    private NearestRows() {}

    /** An int that is greater for a greater score, with NaN below every number, and 0 and -0 alike. */
    static int key(float score) {
        return Float.isNaN(score) ? ABSENT + 1 : (int) NumberType.FLOAT.order(score + 0f);
    }

    /** A long that is greater for a greater key, and then for a lower row. */
    static long candidate(int key, int row) {
        return ((long) key << Integer.SIZE) | (Integer.MAX_VALUE - row);
    }

    static Neighbors run(Job job, Object rows, NearestQuery query) {
        long count = Arguments.vectors("rows", rows, requireNonNull(query, "The query is null").dimensions);
        Matvec.requireSides(count, query.dimensions);
        int k = (int) Math.min(query.k, count);
        int[][] found = new int[query.count()][0];
        float[][] scores = new float[query.count()][0];
        int blocks = (int) Job.divideUp(count, BLOCK);
        int kept = (int) Math.min((long) k + SPARE_BLOCKS, blocks);
        // For each block: a score and its share of a top-k's scratch, and a word of a mask.
        long bytesPerQuery = (kept > TopK.MAX_K ? BYTES_PER_CANDIDATE : 8L) * blocks
                + (long) BYTES_PER_CANDIDATE * kept * BLOCK
                + 8L * query.dimensions;
        int batch = (int) Math.max(1, Long.highestOneBit(workspaceBytes(job, rows) / bytesPerQuery));
        Operand stored = Operand.of((int) count, query.dimensions, true, false);
        for (int from = 0; k > 0 && from < query.count(); from += batch) {
            NearestQuery part = query.part(from, from + Math.min(batch, query.count() - from));
            long[][] best = searchBatch(job, stored, rows, part, k, kept);
            for (int i = 0; i < part.count(); i++) {
                // Rows that may not be found come last.
                int present = k;
                while (present > 0 && best[i][present - 1] >> Integer.SIZE == ABSENT) {
                    present--;
                }
                long[] own = Arrays.copyOf(best[i], present);
                found[from + i] = new int[present];
                Arrays.setAll(found[from + i], rank -> Integer.MAX_VALUE - (int) own[rank]);
                scores[from + i] = scoresOf(own, query.metric);
            }
        }
        return new Neighbors(found, scores);
    }

    /** At most half of what the memory budget has left beside the rows. */
    private static long workspaceBytes(Job job, Object rows) {
        MemoryStatistics memory = job.memory();
        long toUpload = rows instanceof float[] onHost ? (long) Float.BYTES * onHost.length : 0;
        long free = memory.maxBytes() - memory.liveBytes() - toUpload;
        return Math.min(WORKSPACE_BYTES, Math.max(free / 2, memory.maxBytes() / LEAST_SHARE_OF_BUDGET));
    }

    /** At least the best k candidates of each query. */
    private static long[][] searchBatch(Job job, Operand stored, Object rows, NearestQuery query, int k, int kept) {
        boolean onTensorCores = kept < Job.divideUp(stored.lines(), BLOCK)
                && BlockScores.suitsTensorCores(job, stored, rows, query.count());
        boolean mayCancel = onTensorCores && query.metric == Metric.EUCLIDEAN;
        long[][] best =
                job.nested(inner -> search(inner, stored, rows, query, mayCancel ? kept : k, kept, onTensorCores));
        return mayCancel && IntStream.range(0, best.length).anyMatch(i -> isTooClose(query, i, best[i], k))
                ? job.nested(inner -> search(inner, stored, rows, query, k, kept, false))
                : best;
    }

    /**
     * Tensor cores get a distance from a product and squares, which cancel far from the origin. True if the error of that
     * may exceed the lead of the k-th candidate over the last spare one.
     */
    private static boolean isTooClose(NearestQuery query, int number, long[] candidates, int k) {
        double squares = squares(query.queries, number * query.dimensions, query.dimensions);
        float lead = scoreOf(candidates[k - 1]) - scoreOf(candidates[candidates.length - 1]);
        return lead < CANCELLATION_ERROR * Math.sqrt(query.dimensions) * squares;
    }

    private static long[][] search(
            Job job, Operand stored, Object rows, NearestQuery query, int k, int kept, boolean onTensorCores) {
        DeviceScope scope = job.scope();
        int queries = query.count();
        int blocks = (int) Job.divideUp(stored.lines(), BLOCK);
        Masks masks = Masks.of(query.masks, blocks);
        Search search = new Search(
                Operand.of(queries, query.dimensions, true, false),
                stored,
                blocks,
                EnumConstant.of(query.metric),
                masks.words.length > 0 ? 1 : 0);
        FloatArray vectors = scope.upload(
                query.metric == Metric.COSINE ? ofLengthOne(query.queries, query.dimensions) : query.queries);
        IntArray chosen;
        if (kept == blocks) {
            chosen = scope.upload(
                    IntStream.range(0, queries * blocks).map(at -> at % blocks).toArray());
        } else {
            IntArray best = scope.ints((long) queries * blocks);
            best.fill(ABSENT);
            if (onTensorCores) {
                BlockScores.inMatrixTiles(job, search, masks, vectors, rows, best);
            } else if (!BlockScores.inTiles(job, search, masks, vectors, rows, best)) {
                RowScores.ofBlocks(job, search, masks, vectors, rows, best);
            }
            chosen = scope.ints((long) queries * kept);
            TopK.run(job, NumberType.INT, best, queries, kept, scope.ints(chosen.length()), chosen);
        }
        LongArray candidates = scope.longs(chosen.length() * BLOCK);
        RowScores.ofRows(job, search, masks, vectors, rows, chosen, candidates);
        long results = (long) queries * k;
        LongArray top = results <= MAX_PINNED_RESULTS ? scope.pinnedLongs(results) : scope.longs(results);
        TopK.run(job, NumberType.LONG, candidates, queries, k, top, scope.ints(top.length()));
        long[] best = top.download();
        masks.release(scope);
        return IntStream.range(0, queries)
                .mapToObj(i -> Arrays.copyOfRange(best, i * k, (i + 1) * k))
                .toArray(long[][]::new);
    }

    /** The kernels then divide only by the row's length. A zero vector becomes NaN. */
    private static float[] ofLengthOne(float[] vectors, int dimensions) {
        float[] result = new float[vectors.length];
        for (int start = 0; start < vectors.length; start += dimensions) {
            double factor = 1 / Math.sqrt(squares(vectors, start, dimensions));
            for (int i = start; i < start + dimensions; i++) {
                result[i] = (float) (vectors[i] * factor);
            }
        }
        return result;
    }

    private static double squares(float[] vectors, int start, int dimensions) {
        double squares = 0;
        for (int i = start; i < start + dimensions; i++) {
            squares += (double) vectors[i] * vectors[i];
        }
        return squares;
    }

    /** NaN for a row that may not be found. */
    private static float scoreOf(long candidate) {
        return NumberType.FLOAT.fromOrder(candidate >> Integer.SIZE);
    }

    private static float[] scoresOf(long[] candidates, Metric metric) {
        float[] scores = new float[candidates.length];
        for (int i = 0; i < scores.length; i++) {
            float score = scoreOf(candidates[i]);
            scores[i] = switch (metric) {
                case DOT_PRODUCT -> score;
                case COSINE -> Math.max(-1, Math.min(1, score));
                case EUCLIDEAN -> (float) Math.sqrt(0 - score);
            };
        }
        return scores;
    }
}
