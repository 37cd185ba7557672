package io.dotcompute.algorithms;

import static java.util.Objects.requireNonNull;

import io.dotcompute.algorithms.NearestQuery.Metric;
import io.dotcompute.algorithms.NearestRows.Masks;
import io.dotcompute.algorithms.NearestRows.Search;
import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.MatrixTile.Format;
import io.dotcompute.kernel.SmallFloatArray;
import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.internal.kernel.PrivateKernel;

/** The best score in each block of rows for many queries, from a matrix product whose sums never leave the registers. */
final class BlockScores {
    private static final PrivateKernel ORDINARY = PrivateKernel.of(BlockScores.class, "ordinary");
    private static final PrivateKernel ON_TENSOR_CORES = PrivateKernel.of(BlockScores.class, "onTensorCores");

    /** With fewer queries, most of a tile would be padding, and reading the rows for each costs less. */
    private static final int LEAST_QUERIES = 5;

    /** On tensor cores even a tile of padding takes about as long as reading its rows. */
    private static final int LEAST_QUERIES_ON_TENSOR_CORES = 2;

    /** Where a query's largest term is put before it is rounded: just under the top of a half's range. */
    private static final int LARGEST_EXPONENT = 14;

    private static final int FRACTION_BITS = 23;

    private interface Scorer {
        float score(int query, int row, float sum);
    }

    private BlockScores() {}

    static boolean suitsTensorCores(Job job, Operand stored, Object rows, int queries) {
        return PackedOperand.formatOf(rows) != null
                && queries >= LEAST_QUERIES_ON_TENSOR_CORES
                && PackedOperand.isInPlace(stored, rows)
                && job.usesMatrixTiles();
    }

    /** As {@link RowScores#ofBlocks}, for rows that suit tensor cores. */
    static void inMatrixTiles(Job job, Search search, Masks masks, FloatArray uploaded, Object rows, IntArray best) {
        Format format = requireNonNull(PackedOperand.formatOf(rows));
        FloatArray scales = scalesOf(job.scope(), format, uploaded, search.queries());
        PackedOperand a = PackedOperand.of(job, search.queries(), rounded(job.scope(), format, uploaded, scales), 1);
        PackedOperand b = PackedOperand.of(job, search.rows(), rows, 1);
        FloatArray norms = normsUnless(search.isBy(Metric.DOT_PRODUCT), job, search, rows);
        Sizes.TensorTile tile = job.tensorTile();
        Matmul.Layout layout = Matmul.Layout.of(a.operand(), b.operand(), tile.height(), tile.width());
        job.launch(
                ON_TENSOR_CORES,
                tile,
                layout.groups(1),
                EnumConstant.of(format),
                tile,
                layout,
                search,
                masks,
                a.words(),
                b.words(),
                scales,
                norms,
                best);
    }

    /** As {@link RowScores#ofBlocks}. Does nothing, and returns false, where that would be faster. */
    static boolean inTiles(Job job, Search search, Masks masks, FloatArray uploaded, Object rows, IntArray best) {
        int count = search.queries().lines();
        Sizes.Tile tile = Matmul.tileFor(job, NumberType.FLOAT, search.queries(), search.rows(), 1);
        if (count < LEAST_QUERIES || tile.items() == 1) {
            return false;
        }
        FloatArray norms = normsUnless(!search.isBy(Metric.COSINE), job, search, rows);
        Matmul.Layout layout = Matmul.Layout.of(search.queries(), search.rows(), tile.height(), tile.width());
        job.launch(ORDINARY, tile, layout.groups(1), tile, layout, search, masks, uploaded, rows, norms, best);
        return true;
    }

    private static FloatArray normsUnless(boolean unused, Job job, Search search, Object rows) {
        return unused ? job.scope().floats(0) : RowScores.normsOf(job, search, rows);
    }

    /** For each query, a power of two that keeps its terms within a half's range. It leaves the order of the rows as it is. */
    private static FloatArray scalesOf(DeviceScope scope, Format format, FloatArray queries, Operand layout) {
        FloatArray scales = scope.floats(layout.lines());
        // A bfloat16 has a float's range, and scaling up could make its sums overflow.
        if (format == Format.BFLOAT16) {
            scales.fill(1);
            return scales;
        }
        int dimensions = layout.terms();
        scope.forEach(layout.lines(), query -> {
            int largest = 0;
            for (int i = 0; i < dimensions; i++) {
                largest = Math.max(
                        largest, Float.floatToRawIntBits(queries.get(query * dimensions + i)) & Integer.MAX_VALUE);
            }
            // Math.scalb would need a device with double.
            int exponent = Math.min(
                    LARGEST_EXPONENT + Float.MAX_EXPONENT - (largest >> FRACTION_BITS), Float.MAX_EXPONENT - 1);
            scales.set(query, Float.intBitsToFloat((exponent + Float.MAX_EXPONENT) << FRACTION_BITS));
        });
        return scales;
    }

    private static SmallFloatArray rounded(DeviceScope scope, Format format, FloatArray queries, FloatArray scales) {
        SmallFloatArray result =
                format == Format.HALF ? scope.halves(queries.length()) : scope.bfloat16s(queries.length());
        int dimensions = (int) (queries.length() / scales.length());
        scope.forEach((int) queries.length(), i -> result.set(i, queries.get(i) * scales.get(i / dimensions)));
        return result;
    }

    static void ordinary(
            Sizes.Tile tile,
            Matmul.Layout layout,
            Search search,
            Masks masks,
            FloatArray queries,
            DeviceArray rows,
            FloatArray norms,
            IntArray best) {
        TileSums<Float> sums = TiledProduct.multiply(
                tile,
                layout.left(NumberType.FLOAT, queries, tile.height()),
                layout.right(NumberType.FLOAT, rows, tile.width()),
                RowScores.stepOf(search));
        keepBest(
                search,
                masks,
                sums,
                best,
                (query, row, sum) -> search.isBy(Metric.COSINE) ? sum * norms.get(row) : sum);
    }

    @SuppressWarnings("TooManyParameters")
    static void onTensorCores(
            EnumConstant<Format> format,
            Sizes.TensorTile tile,
            Matmul.Layout layout,
            Search search,
            Masks masks,
            IntArray queries,
            IntArray rows,
            FloatArray scales,
            FloatArray norms,
            IntArray best) {
        TileSums<Float> sums = TensorProduct.multiply(
                NumberType.FLOAT,
                format,
                tile,
                layout.left(NumberType.INT, queries, tile.height()),
                layout.right(NumberType.INT, rows, tile.width()));
        keepBest(search, masks, sums, best, (query, row, sum) -> {
            if (search.isBy(Metric.EUCLIDEAN)) {
                // Minus the square of the distance, but for the query's own square, which all its rows share.
                return sum * (2 / scales.get(query)) - norms.get(row);
            }
            return search.isBy(Metric.COSINE) ? sum * norms.get(row) : sum;
        });
    }

    /** Places outside the product are scored as the nearest inside, and then left out as a mask leaves rows out. */
    private static void keepBest(Search search, Masks masks, TileSums<Float> sums, IntArray best, Scorer scorer) {
        int lastRow = search.rows().lines() - 1;
        for (int ownRow = 0; ownRow < sums.rows(); ownRow++) {
            int query = Math.min(sums.row(ownRow), search.queries().lines() - 1);
            float greatest = Float.NaN;
            boolean found = false;
            for (int own = 0; own < sums.columns(); own += 4) {
                int first = sums.column(own);
                int block = sums.column(0) / NearestRows.BLOCK + blocksBefore(sums, own);
                int allowed = (int) (search.allowed(masks, query, block) >> first) & 0b1111;
                Quad<Float> scores = sums.quad(ownRow, own).zip(Quad.of(part -> part), (sum, part) -> {
                    float score = scorer.score(query, Math.min(first + part, lastRow), sum);
                    return ((allowed >> part) & 1) != 0 ? score : Float.NaN;
                });
                greatest = greater(greatest, scores.reduce(BlockScores::greater));
                found |= allowed != 0;
                if (own + 4 == sums.columns() || blocksBefore(sums, own + 4) != blocksBefore(sums, own)) {
                    if (found && query == sums.row(ownRow) && block >= 0 && block < search.blocks()) {
                        Atomics.max(best, (long) query * search.blocks() + block, NearestRows.key(greatest));
                    }
                    greatest = Float.NaN;
                    found = false;
                }
            }
        }
    }

    /** Counted from an item's first column, so that it is the same constant in all items. */
    private static int blocksBefore(TileSums<Float> sums, int own) {
        return (sums.column(own) - sums.column(0)) / NearestRows.BLOCK;
    }

    /** NaN only if both are. */
    private static float greater(float a, float b) {
        return b > a || Float.isNaN(a) ? b : a;
    }
}
