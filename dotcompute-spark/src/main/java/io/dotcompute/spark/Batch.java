package io.dotcompute.spark;

/**
 * Some rows of a partition, as one Java array for each column. Element {@code i} of every array belongs to the same row.
 * It is for one thread, and valid only during {@link SparkKernel.Body#bind}. Only DotCompute implements this interface.
 *
 * <p>A type is {@code float[].class} for a column of numbers and {@code float[][].class} for a column of arrays, or the
 * same of {@code boolean}, {@code byte}, {@code short}, {@code int}, {@code long} or {@code double}, and for an input
 * also of {@code String}. Within a batch, the arrays of a column all have one length: rows with other lengths come in
 * other batches. A row with a null in any input, or in an input's array, is in no batch, and its outputs are null.
 * {@link #inputAsIs} lifts both rules.
 *
 * <p>Outputs start as zeros. Each replaces the column of its name, or else is added after the last.
 *
 * <p>A wrong column, type or length throws {@link IllegalArgumentException} on the driver. On an executor, a request
 * that differs from the driver's throws {@link IllegalStateException}.
 */
public interface Batch {
    /** The values of a top-level column, widened to this type if that loses nothing. Changes to them are dropped. */
    <A> A input(String column, Class<A> type);

    /**
     * As {@link #input}, but rows whose arrays have any lengths share a batch, and nulls reach the kernel. The type may also
     * be an array of boxes, such as {@code Float[].class}, or of deeper arrays. A row with a null where the type has a
     * primitive is still in no batch. The kernel may not write to these values.
     */
    <A> A inputAsIs(String column, Class<A> type);

    /** A new column of numbers. */
    <A> A output(String column, Class<A> type);

    /** A new column of arrays of this length. */
    <A> A output(String column, Class<A> type, int length);

    /** A new column of arrays, each as long as the same row's array in an input that has been asked for, and null if that is. */
    <A> A outputLike(String column, Class<A> type, String input);
}
