package io.dotcompute.algorithms;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@link Algorithms#nearest} looks for. It does not copy its arguments, so leave them unchanged until the search returns. */
public final class NearestQuery {
    /** How a row is scored against a query. */
    public enum Metric {
        /** Greatest first. It is the fastest, and equals the cosine if all vectors have length 1. */
        DOT_PRODUCT,
        /** Greatest first. It is NaN if either vector is zero. */
        COSINE,
        /** The distance, least first. */
        EUCLIDEAN
    }

    final float[] queries;
    final int dimensions;
    final int k;
    final Metric metric;
    final List<@Nullable BitSet> masks;

    private NearestQuery(float[] queries, int dimensions, int k, Metric metric, List<@Nullable BitSet> masks) {
        this.queries = queries;
        this.dimensions = dimensions;
        this.k = k;
        this.metric = metric;
        this.masks = masks;
    }

    /**
     * A search of all rows, by dot product.
     *
     * @param queries vectors, one after another
     * @param k how many rows to find for each. If there are fewer, all are found
     */
    public static NearestQuery of(float[] queries, int dimensions, int k) {
        Arguments.requireAtLeast("dimensions", dimensions, 1);
        Arguments.requireAtLeast("k", k, 0);
        int count = (int) Arguments.vectors("queries", queries, dimensions);
        return new NearestQuery(
                queries, dimensions, k, Metric.DOT_PRODUCT, Collections.<@Nullable BitSet>nCopies(count, null));
    }

    public NearestQuery withMetric(Metric metric) {
        return new NearestQuery(queries, dimensions, k, requireNonNull(metric, "The metric is null"), masks);
    }

    /** Gives each query the rows that it may find, or null for all. Queries may share a mask, which then moves once. */
    public NearestQuery withMasks(List<? extends @Nullable BitSet> masks) {
        if (requireNonNull(masks, "The list of masks is null").size() != count()) {
            throw new IllegalArgumentException("There are " + count() + " queries, but " + masks.size() + " masks");
        }
        return new NearestQuery(queries, dimensions, k, metric, new ArrayList<@Nullable BitSet>(masks));
    }

    int count() {
        return masks.size();
    }

    /** Queries {@code from} (inclusive) to {@code to} (exclusive). */
    NearestQuery part(int from, int to) {
        return to - from == count()
                ? this
                : new NearestQuery(
                        Arrays.copyOfRange(queries, from * dimensions, to * dimensions),
                        dimensions,
                        k,
                        metric,
                        masks.subList(from, to));
    }
}
