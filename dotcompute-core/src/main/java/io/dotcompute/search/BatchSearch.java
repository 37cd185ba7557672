package io.dotcompute.search;

import io.dotcompute.algorithms.NearestQuery;
import io.dotcompute.algorithms.Neighbors;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Answers a batch of queries on one version of an index, with one product for each segment where memory allows. */
final class BatchSearch<T> {
    static final int MAX_QUERIES = 256;

    /** While a segment doubles, it is searched at this many lengths. */
    private static final int LENGTHS_PER_DOUBLING = 128;

    /** With a larger share of the rows in a result, a spare row is likely to be among them. */
    private static final int LEAST_ROWS_PER_RESULT = 16;

    private final Version<T> version;
    private final SelectionCache<T> selections;
    private final long maxBytes;
    private final int mostRows;

    /** @param maxBytes for the scratch of one product */
    BatchSearch(Version<T> version, SelectionCache<T> selections, long maxBytes) {
        this.version = version;
        this.selections = selections;
        this.maxBytes = maxBytes;
        this.mostRows =
                version.segments().stream().mapToInt(Segment::count).max().orElse(0);
    }

    void answer(List<Query<T>> batch) {
        List<Query<T>> queries = catchUp(batch);
        // A product finds its largest k for all, so the few large ones must not decide the size of every product.
        queries.sort(Comparator.comparingInt(query -> query.k));
        int first = 0;
        for (int end = 1; end <= queries.size(); end++) {
            if (end == queries.size() || !fits(end + 1 - first, queries.get(end).k)) {
                multiply(queries.subList(first, end));
                first = end;
            }
        }
    }

    /** The queries that can run, now that the index may have changed since their callers prepared them. */
    private List<Query<T>> catchUp(List<Query<T>> batch) {
        List<Query<T>> ready = new ArrayList<>();
        Map<Selection<T>, Selection<T>> advanced = new HashMap<>();
        for (Query<T> query : batch) {
            try {
                UnitVectors.checkDimensions(query.unitVector.length, version.dimensions(), () -> "The query");
                if (query.selection != null && query.selection.version != version.number()) {
                    query.selection = advanced.computeIfAbsent(query.selection, this::advance);
                }
                ready.add(query);
            } catch (RuntimeException e) {
                query.failure = e;
            }
        }
        return ready;
    }

    private Selection<T> advance(Selection<T> earlier) {
        Selection<T> cached = selections.get(earlier.filter, version);
        // One from a later version lacks the rows that have been deleted since this one.
        return cached.version == version.number() ? cached : earlier.advanceTo(version);
    }

    private boolean fits(int queries, int k) {
        return queries <= MAX_QUERIES
                && padded(queries) * Layout.queryBytes(mostRows, version.dimensions(), k) <= maxBytes;
    }

    /**
     * The next of 1, 2, 3, 4, 6, 8, 12 and so on. The runtime checks a launch anew at each size that it has not seen
     * lately, which takes longer than a GPU takes for the product.
     */
    private static int padded(int queries) {
        return roundUp(queries, 2);
    }

    private static int roundUp(int count, int stepsPerDoubling) {
        int step = Math.max(1, Integer.highestOneBit(count) / stepsPerDoubling);
        return (count + step - 1) / step * step;
    }

    private void multiply(List<Query<T>> wanted) {
        List<Query<T>> queries = new ArrayList<>(wanted);
        queries.addAll(Collections.nCopies(padded(wanted.size()) - wanted.size(), wanted.get(wanted.size() - 1)));
        int dimensions = version.dimensions();
        float[] vectors = new float[queries.size() * dimensions];
        for (int i = 0; i < queries.size(); i++) {
            System.arraycopy(queries.get(i).unitVector, 0, vectors, i * dimensions, dimensions);
        }
        int k = queries.get(queries.size() - 1).k;
        for (int at = 0; at < version.segments().size(); at++) {
            Segment<T> segment = version.segments().get(at);
            List<@Nullable BitSet> masks = new ArrayList<>();
            for (Query<T> query : queries) {
                masks.add(query.selection == null ? segment.live() : query.selection.mask(at));
            }
            NearestQuery product = NearestQuery.of(vectors, dimensions, Math.min(k, segment.liveCount()))
                    .withMetric(NearestQuery.Metric.DOT_PRODUCT)
                    .withMasks(masks);
            Neighbors neighbors = nearest(segment, product, k);
            for (int i = 0; i < wanted.size(); i++) {
                wanted.get(i).add(segment, neighbors, i);
            }
        }
    }

    /**
     * Takes in some spare rows, so that not every add gives the launches a new size. They hold zeros, or vectors that this
     * version lacks, so the search is repeated without them if it finds one.
     */
    private static Neighbors nearest(Segment<?> segment, NearestQuery product, int k) {
        int count = segment.count();
        int rows = Math.min(segment.capacity(), roundUp(count, LENGTHS_PER_DOUBLING));
        if (rows > count && k <= count / LEAST_ROWS_PER_RESULT) {
            Neighbors found = segment.vectors().nearest(rows, product);
            if (!hasRowFrom(count, found)) {
                return found;
            }
        }
        return segment.vectors().nearest(count, product);
    }

    private static boolean hasRowFrom(int first, Neighbors found) {
        for (int query = 0; query < found.queries(); query++) {
            for (int row : found.rows(query)) {
                if (row >= first) {
                    return true;
                }
            }
        }
        return false;
    }
}
