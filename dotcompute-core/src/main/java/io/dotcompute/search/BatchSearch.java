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
        int step = Math.max(1, Integer.highestOneBit(queries) / 2);
        return (queries + step - 1) / step * step;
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
            Neighbors neighbors = segment.vectors().nearest(segment.count(), product);
            for (int i = 0; i < wanted.size(); i++) {
                wanted.get(i).add(segment, neighbors, i);
            }
        }
    }
}
