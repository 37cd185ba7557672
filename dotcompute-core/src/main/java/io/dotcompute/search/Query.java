package io.dotcompute.search;

import io.dotcompute.algorithms.Neighbors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One vector on its way through a batch. Its caller prepares it and reads its matches, so that the batch's thread does
 * little for each query.
 */
final class Query<T> {
    private record Found<T>(Segment<T> segment, Neighbors neighbors, int position) {}

    final float[] unitVector;
    final int k;

    @Nullable
    Selection<T> selection;

    /** What is wrong with this query alone. */
    @Nullable
    RuntimeException failure;

    private final List<Found<T>> found = new ArrayList<>();

    Query(float[] unitVector, int k, @Nullable Selection<T> selection) {
        this.unitVector = unitVector;
        this.k = k;
        this.selection = selection;
    }

    /** @param position its place among the queries of the product */
    void add(Segment<T> segment, Neighbors neighbors, int position) {
        found.add(new Found<>(segment, neighbors, position));
    }

    List<Match<T>> matches() {
        if (failure != null) {
            throw failure;
        }
        List<Match<T>> matches = new ArrayList<>();
        for (Found<T> part : found) {
            int[] rows = part.neighbors.rows(part.position);
            float[] scores = part.neighbors.scores(part.position);
            for (int i = 0; i < Math.min(k, rows.length); i++) {
                // Adding zero turns -0 into 0, which sorts as its equal.
                matches.add(new Match<>(part.segment.entry(rows[i]), scores[i] + 0f));
            }
        }
        // The sort is stable, so ties stay in the order of their adding.
        matches.sort(Comparator.comparingDouble(match -> -match.score()));
        return matches.stream().limit(k).map(Query::clamped).toList();
    }

    /** Rounding can carry a score just past 1, which is no cosine. */
    private static <T> Match<T> clamped(Match<T> match) {
        return Math.abs(match.score()) <= 1 ? match : new Match<>(match.entry(), Math.signum(match.score()));
    }
}
