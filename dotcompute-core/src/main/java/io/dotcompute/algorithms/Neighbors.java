package io.dotcompute.algorithms;

/** The rows that {@link Algorithms#nearest} found. Immutable. */
public final class Neighbors {
    private final int[][] rows;
    private final float[][] scores;

    Neighbors(int[][] rows, float[][] scores) {
        this.rows = rows;
        this.scores = scores;
    }

    /** The number of queries. */
    public int queries() {
        return rows.length;
    }

    /** One query's rows, nearest first. Ties go to the lowest row, and rows whose score is NaN come last. */
    public int[] rows(int query) {
        return rows[query].clone();
    }

    /** The score of each of {@link #rows}. */
    public float[] scores(int query) {
        return scores[query].clone();
    }
}
