package io.dotcompute.search;

/** The size of a {@link VectorIndex} at one moment. Immutable. Only DotCompute implements this interface. */
public interface IndexStatistics {
    /** The name under which the runtime counts the index's batches. */
    String name();

    int vectors();

    /** 0 while the index is empty. */
    int dimensions();

    Precision precision();

    /** The length of its device arrays, with their spare and deleted rows, before the pool's rounding. */
    long deviceBytes();
}
