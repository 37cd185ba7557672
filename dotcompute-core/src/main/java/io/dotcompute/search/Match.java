package io.dotcompute.search;

/** An entry that a search found. Immutable. */
public final class Match<T> {
    private final T entry;
    private final float score;

    Match(T entry, float score) {
        this.entry = entry;
        this.score = score;
    }

    public T entry() {
        return entry;
    }

    /** The cosine of the entry's vector and the query, from -1 to 1. */
    public float score() {
        return score;
    }

    @Override
    public String toString() {
        return entry + " (" + score + ")";
    }
}
