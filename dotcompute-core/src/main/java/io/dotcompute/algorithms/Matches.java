package io.dotcompute.algorithms;

/**
 * The result of a join: element {@code left()[i]} has the same key as element {@code right()[i]}. The pairs are in ascending order of
 * the left index, and then of the right. The caller closes device arrays, or this.
 *
 * @param <I> {@code int[]} or {@code IntArray}
 */
public final class Matches<I> implements AutoCloseable {
    private final I left;
    private final I right;

    Matches(I left, I right) {
        this.left = left;
        this.right = right;
    }

    public I left() {
        return left;
    }

    public I right() {
        return right;
    }

    @Override
    public void close() {
        Results.close(left);
        Results.close(right);
    }
}
