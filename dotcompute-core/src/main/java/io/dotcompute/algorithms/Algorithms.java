package io.dotcompute.algorithms;

import static io.dotcompute.algorithms.NumberType.DOUBLE;
import static io.dotcompute.algorithms.NumberType.FLOAT;
import static io.dotcompute.algorithms.NumberType.INT;
import static io.dotcompute.algorithms.NumberType.LONG;
import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.ByteArray;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.DoubleArray;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.kernel.SmallFloatArray;
import io.dotcompute.launch.KernelLauncher;
import io.dotcompute.launch.internal.Launcher;
import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Reductions, scans, sorts, joins, matrix products and searches on a runtime's device. Each takes Java arrays or device arrays, and the
 * Javadoc of its first overload applies to all. Immutable, and as safe from many threads as what it runs on.
 *
 * <pre>{@code
 * Algorithms algorithms = Algorithms.on(compute);
 * long total = algorithms.sum(ints);
 * float squares = algorithms.mapReduce(x.length, 0f, i -> x[i] * x[i], Float::sum);
 * }</pre>
 *
 * <p>Floating-point sums are grouped differently from a loop's, but except for sums by key they give the same bits on every run with one device and
 * {@link Tuning}. A call may make several launches, so nothing else may write its arrays, or read those it writes,
 * meanwhile. Wrong lengths, and a result that shares elements with an input, throw {@link IllegalArgumentException}
 * before anything is written.
 */
public final class Algorithms {
    /** Gives the value for an index. It is kernel code: write it as a lambda or a method reference. */
    @FunctionalInterface
    public interface Mapper<A> extends Serializable {
        A map(int index);
    }

    /** Joins the results of two neighbouring ranges of indices. It is kernel code. */
    @FunctionalInterface
    public interface Combiner<A> extends Serializable {
        A combine(A earlier, A later);
    }

    /** Decides whether to keep a value. It is kernel code, and is called twice for each. A fault names the value's index as the item. */
    @FunctionalInterface
    public interface Condition<T> extends Serializable {
        boolean test(T value);
    }

    private final KernelLauncher launcher;
    private final Tuning tuning;

    private Algorithms(KernelLauncher launcher, Tuning tuning) {
        this.launcher = launcher;
        this.tuning = tuning;
    }

    /** The algorithms on a runtime, a view of one, or a scope. In a scope, Java arrays stay on the device as they do between its launches. */
    public static Algorithms on(KernelLauncher launcher) {
        return new Algorithms(requireNonNull(launcher, "The runtime or scope is null"), Tuning.defaults());
    }

    /** The same algorithms with other tile and group sizes. */
    public Algorithms with(Tuning tuning) {
        return new Algorithms(launcher, requireNonNull(tuning, "The tuning is null"));
    }

    /** The sum, or 0 if there are no values. Ints are added as longs; longs wrap on overflow. */
    public long sum(int[] values) {
        return call(job -> Sums.of(job, INT, LONG, values));
    }

    public long sum(IntArray values) {
        return call(job -> Sums.of(job, INT, LONG, values));
    }

    public long sum(long[] values) {
        return call(job -> Sums.of(job, LONG, LONG, values));
    }

    public long sum(LongArray values) {
        return call(job -> Sums.of(job, LONG, LONG, values));
    }

    public float sum(float[] values) {
        return call(job -> Sums.of(job, FLOAT, FLOAT, values));
    }

    public float sum(FloatArray values) {
        return call(job -> Sums.of(job, FLOAT, FLOAT, values));
    }

    public double sum(double[] values) {
        return call(job -> Sums.of(job, DOUBLE, DOUBLE, values));
    }

    public double sum(DoubleArray values) {
        return call(job -> Sums.of(job, DOUBLE, DOUBLE, values));
    }

    /** The sum of {@code a[i] * b[i]}. Ints are multiplied and added as longs. */
    public long dot(int[] a, int[] b) {
        return call(job -> Sums.ofProducts(job, INT, LONG, a, b));
    }

    public long dot(IntArray a, IntArray b) {
        return call(job -> Sums.ofProducts(job, INT, LONG, a, b));
    }

    public long dot(long[] a, long[] b) {
        return call(job -> Sums.ofProducts(job, LONG, LONG, a, b));
    }

    public long dot(LongArray a, LongArray b) {
        return call(job -> Sums.ofProducts(job, LONG, LONG, a, b));
    }

    public float dot(float[] a, float[] b) {
        return call(job -> Sums.ofProducts(job, FLOAT, FLOAT, a, b));
    }

    public float dot(FloatArray a, FloatArray b) {
        return call(job -> Sums.ofProducts(job, FLOAT, FLOAT, a, b));
    }

    public double dot(double[] a, double[] b) {
        return call(job -> Sums.ofProducts(job, DOUBLE, DOUBLE, a, b));
    }

    public double dot(DoubleArray a, DoubleArray b) {
        return call(job -> Sums.ofProducts(job, DOUBLE, DOUBLE, a, b));
    }

    /** The least value as {@code Math.min} finds it, so NaN if there is one. No values give {@code MAX_VALUE}, or {@code POSITIVE_INFINITY} in floating point. */
    public int min(int[] values) {
        return call(job -> Extremes.value(job, INT, values, Extremes.LEAST, Integer.MAX_VALUE));
    }

    public int min(IntArray values) {
        return call(job -> Extremes.value(job, INT, values, Extremes.LEAST, Integer.MAX_VALUE));
    }

    public long min(long[] values) {
        return call(job -> Extremes.value(job, LONG, values, Extremes.LEAST, Long.MAX_VALUE));
    }

    public long min(LongArray values) {
        return call(job -> Extremes.value(job, LONG, values, Extremes.LEAST, Long.MAX_VALUE));
    }

    public float min(float[] values) {
        return call(job -> Extremes.value(job, FLOAT, values, Extremes.LEAST, Float.POSITIVE_INFINITY));
    }

    public float min(FloatArray values) {
        return call(job -> Extremes.value(job, FLOAT, values, Extremes.LEAST, Float.POSITIVE_INFINITY));
    }

    public double min(double[] values) {
        return call(job -> Extremes.value(job, DOUBLE, values, Extremes.LEAST, Double.POSITIVE_INFINITY));
    }

    public double min(DoubleArray values) {
        return call(job -> Extremes.value(job, DOUBLE, values, Extremes.LEAST, Double.POSITIVE_INFINITY));
    }

    /** The greatest value as {@code Math.max} finds it, so NaN if there is one. No values give {@code MIN_VALUE}, or {@code NEGATIVE_INFINITY} in floating point. */
    public int max(int[] values) {
        return call(job -> Extremes.value(job, INT, values, Extremes.GREATEST, Integer.MIN_VALUE));
    }

    public int max(IntArray values) {
        return call(job -> Extremes.value(job, INT, values, Extremes.GREATEST, Integer.MIN_VALUE));
    }

    public long max(long[] values) {
        return call(job -> Extremes.value(job, LONG, values, Extremes.GREATEST, Long.MIN_VALUE));
    }

    public long max(LongArray values) {
        return call(job -> Extremes.value(job, LONG, values, Extremes.GREATEST, Long.MIN_VALUE));
    }

    public float max(float[] values) {
        return call(job -> Extremes.value(job, FLOAT, values, Extremes.GREATEST, Float.NEGATIVE_INFINITY));
    }

    public float max(FloatArray values) {
        return call(job -> Extremes.value(job, FLOAT, values, Extremes.GREATEST, Float.NEGATIVE_INFINITY));
    }

    public double max(double[] values) {
        return call(job -> Extremes.value(job, DOUBLE, values, Extremes.GREATEST, Double.NEGATIVE_INFINITY));
    }

    public double max(DoubleArray values) {
        return call(job -> Extremes.value(job, DOUBLE, values, Extremes.GREATEST, Double.NEGATIVE_INFINITY));
    }

    /** The first index of what {@code min} gives, or -1 if there are no values. */
    public int argMin(int[] values) {
        return call(job -> (int) Extremes.index(job, INT, values, Extremes.LEAST));
    }

    public long argMin(IntArray values) {
        return call(job -> Extremes.index(job, INT, values, Extremes.LEAST));
    }

    public int argMin(long[] values) {
        return call(job -> (int) Extremes.index(job, LONG, values, Extremes.LEAST));
    }

    public long argMin(LongArray values) {
        return call(job -> Extremes.index(job, LONG, values, Extremes.LEAST));
    }

    public int argMin(float[] values) {
        return call(job -> (int) Extremes.index(job, FLOAT, values, Extremes.LEAST));
    }

    public long argMin(FloatArray values) {
        return call(job -> Extremes.index(job, FLOAT, values, Extremes.LEAST));
    }

    public int argMin(double[] values) {
        return call(job -> (int) Extremes.index(job, DOUBLE, values, Extremes.LEAST));
    }

    public long argMin(DoubleArray values) {
        return call(job -> Extremes.index(job, DOUBLE, values, Extremes.LEAST));
    }

    /** The first index of what {@code max} gives, or -1 if there are no values. */
    public int argMax(int[] values) {
        return call(job -> (int) Extremes.index(job, INT, values, Extremes.GREATEST));
    }

    public long argMax(IntArray values) {
        return call(job -> Extremes.index(job, INT, values, Extremes.GREATEST));
    }

    public int argMax(long[] values) {
        return call(job -> (int) Extremes.index(job, LONG, values, Extremes.GREATEST));
    }

    public long argMax(LongArray values) {
        return call(job -> Extremes.index(job, LONG, values, Extremes.GREATEST));
    }

    public int argMax(float[] values) {
        return call(job -> (int) Extremes.index(job, FLOAT, values, Extremes.GREATEST));
    }

    public long argMax(FloatArray values) {
        return call(job -> Extremes.index(job, FLOAT, values, Extremes.GREATEST));
    }

    public int argMax(double[] values) {
        return call(job -> (int) Extremes.index(job, DOUBLE, values, Extremes.GREATEST));
    }

    public long argMax(DoubleArray values) {
        return call(job -> Extremes.index(job, DOUBLE, values, Extremes.GREATEST));
    }

    /**
     * Combines {@code mapper.map(i)} for each i from 0 to {@code count} (exclusive), with no array in between.
     * The combiner must be associative, but need not commute. A fault in the mapper names its index as the item, any one if several fail; a fault in the combiner names the algorithm's work item.
     *
     * @param identity what leaves a value unchanged when combined with it: an int, a long, a float, a double, or a record of primitives and such records
     */
    public <A> A mapReduce(int count, A identity, Mapper<A> mapper, Combiner<A> combiner) {
        return call(job -> MapReduce.run(job, count, identity, mapper, combiner));
    }

    /** Replaces each value with the sum of it and those before it. Integers wrap on overflow. */
    public void inclusiveScan(int[] values) {
        run(job -> Scan.run(job, INT, values, true));
    }

    public void inclusiveScan(IntArray values) {
        run(job -> Scan.run(job, INT, values, true));
    }

    public void inclusiveScan(long[] values) {
        run(job -> Scan.run(job, LONG, values, true));
    }

    public void inclusiveScan(LongArray values) {
        run(job -> Scan.run(job, LONG, values, true));
    }

    public void inclusiveScan(float[] values) {
        run(job -> Scan.run(job, FLOAT, values, true));
    }

    public void inclusiveScan(FloatArray values) {
        run(job -> Scan.run(job, FLOAT, values, true));
    }

    public void inclusiveScan(double[] values) {
        run(job -> Scan.run(job, DOUBLE, values, true));
    }

    public void inclusiveScan(DoubleArray values) {
        run(job -> Scan.run(job, DOUBLE, values, true));
    }

    /** Replaces each value with the sum of those before it. Integers wrap on overflow. */
    public void exclusiveScan(int[] values) {
        run(job -> Scan.run(job, INT, values, false));
    }

    public void exclusiveScan(IntArray values) {
        run(job -> Scan.run(job, INT, values, false));
    }

    public void exclusiveScan(long[] values) {
        run(job -> Scan.run(job, LONG, values, false));
    }

    public void exclusiveScan(LongArray values) {
        run(job -> Scan.run(job, LONG, values, false));
    }

    public void exclusiveScan(float[] values) {
        run(job -> Scan.run(job, FLOAT, values, false));
    }

    public void exclusiveScan(FloatArray values) {
        run(job -> Scan.run(job, FLOAT, values, false));
    }

    public void exclusiveScan(double[] values) {
        run(job -> Scan.run(job, DOUBLE, values, false));
    }

    public void exclusiveScan(DoubleArray values) {
        run(job -> Scan.run(job, DOUBLE, values, false));
    }

    /** A new array of the values that meet a condition, in their order. */
    public int[] filter(int[] values, Condition<Integer> keep) {
        return (int[]) call(job -> Filter.toNewArray(job, INT, values, keep));
    }

    public long[] filter(long[] values, Condition<Long> keep) {
        return (long[]) call(job -> Filter.toNewArray(job, LONG, values, keep));
    }

    public float[] filter(float[] values, Condition<Float> keep) {
        return (float[]) call(job -> Filter.toNewArray(job, FLOAT, values, keep));
    }

    public double[] filter(double[] values, Condition<Double> keep) {
        return (double[]) call(job -> Filter.toNewArray(job, DOUBLE, values, keep));
    }

    /** Copies the values that meet a condition to the start of {@code target}, in their order, and returns how many there are. A target that is too short is refused, and left as it was. */
    public int filter(IntArray values, IntArray target, Condition<Integer> keep) {
        return call(job -> Filter.into(job, INT, values, target, keep));
    }

    public int filter(LongArray values, LongArray target, Condition<Long> keep) {
        return call(job -> Filter.into(job, LONG, values, target, keep));
    }

    public int filter(FloatArray values, FloatArray target, Condition<Float> keep) {
        return call(job -> Filter.into(job, FLOAT, values, target, keep));
    }

    public int filter(DoubleArray values, DoubleArray target, Condition<Double> keep) {
        return call(job -> Filter.into(job, DOUBLE, values, target, keep));
    }

    /** Counts the values in each of up to 2<sup>20</sup> bins of equal width. A bin includes its lower edge, and the last one {@code max} too. A floating-point edge is the number nearest the exact one. NaNs and values outside the range are not counted. */
    public int[] histogram(int[] values, int bins, int min, int max) {
        return call(job -> Histogram.run(job, INT, values, bins, min, max));
    }

    public int[] histogram(IntArray values, int bins, int min, int max) {
        return call(job -> Histogram.run(job, INT, values, bins, min, max));
    }

    public int[] histogram(long[] values, int bins, long min, long max) {
        return call(job -> Histogram.run(job, LONG, values, bins, min, max));
    }

    public int[] histogram(LongArray values, int bins, long min, long max) {
        return call(job -> Histogram.run(job, LONG, values, bins, min, max));
    }

    public int[] histogram(float[] values, int bins, float min, float max) {
        return call(job -> Histogram.run(job, FLOAT, values, bins, min, max));
    }

    public int[] histogram(FloatArray values, int bins, float min, float max) {
        return call(job -> Histogram.run(job, FLOAT, values, bins, min, max));
    }

    public int[] histogram(double[] values, int bins, double min, double max) {
        return call(job -> Histogram.run(job, DOUBLE, values, bins, min, max));
    }

    public int[] histogram(DoubleArray values, int bins, double min, double max) {
        return call(job -> Histogram.run(job, DOUBLE, values, bins, min, max));
    }

    /** Sorts in place, in the order of {@code Arrays.sort}: -0 before 0, and NaNs last. */
    public void sort(int[] keys) {
        run(job -> RadixSort.run(job, INT, keys));
    }

    public void sort(IntArray keys) {
        run(job -> RadixSort.run(job, INT, keys));
    }

    public void sort(long[] keys) {
        run(job -> RadixSort.run(job, LONG, keys));
    }

    public void sort(LongArray keys) {
        run(job -> RadixSort.run(job, LONG, keys));
    }

    public void sort(float[] keys) {
        run(job -> RadixSort.run(job, FLOAT, keys));
    }

    public void sort(FloatArray keys) {
        run(job -> RadixSort.run(job, FLOAT, keys));
    }

    public void sort(double[] keys) {
        run(job -> RadixSort.run(job, DOUBLE, keys));
    }

    public void sort(DoubleArray keys) {
        run(job -> RadixSort.run(job, DOUBLE, keys));
    }

    /**
     * Sorts the keys in place, and moves each value with its key. Equal keys keep their order.
     *
     * @param values an array of int, long, float or double, with one element for each key
     */
    public void sort(int[] keys, Object values) {
        run(job -> RadixSort.run(job, INT, keys, values));
    }

    public void sort(IntArray keys, DeviceArray values) {
        run(job -> RadixSort.run(job, INT, keys, values));
    }

    public void sort(long[] keys, Object values) {
        run(job -> RadixSort.run(job, LONG, keys, values));
    }

    public void sort(LongArray keys, DeviceArray values) {
        run(job -> RadixSort.run(job, LONG, keys, values));
    }

    public void sort(float[] keys, Object values) {
        run(job -> RadixSort.run(job, FLOAT, keys, values));
    }

    public void sort(FloatArray keys, DeviceArray values) {
        run(job -> RadixSort.run(job, FLOAT, keys, values));
    }

    public void sort(double[] keys, Object values) {
        run(job -> RadixSort.run(job, DOUBLE, keys, values));
    }

    public void sort(DoubleArray keys, DeviceArray values) {
        run(job -> RadixSort.run(job, DOUBLE, keys, values));
    }

    /**
     * Finds the {@code k} greatest values of each row, greatest first, in the order of {@code Arrays.sort}. Ties go to the lowest index. A k above 1,024 sorts the whole input, and takes 24 bytes of scratch for each element.
     *
     * @param values {@code rows} rows of equal length, one after another
     * @param topValues receives {@code k} values for each row
     * @param topIndices receives their indices within their rows
     */
    public void topK(int[] values, int rows, int k, int[] topValues, int[] topIndices) {
        run(job -> TopK.run(job, INT, values, rows, k, topValues, topIndices));
    }

    public void topK(IntArray values, int rows, int k, IntArray topValues, IntArray topIndices) {
        run(job -> TopK.run(job, INT, values, rows, k, topValues, topIndices));
    }

    public void topK(long[] values, int rows, int k, long[] topValues, int[] topIndices) {
        run(job -> TopK.run(job, LONG, values, rows, k, topValues, topIndices));
    }

    public void topK(LongArray values, int rows, int k, LongArray topValues, IntArray topIndices) {
        run(job -> TopK.run(job, LONG, values, rows, k, topValues, topIndices));
    }

    public void topK(float[] values, int rows, int k, float[] topValues, int[] topIndices) {
        run(job -> TopK.run(job, FLOAT, values, rows, k, topValues, topIndices));
    }

    public void topK(FloatArray values, int rows, int k, FloatArray topValues, IntArray topIndices) {
        run(job -> TopK.run(job, FLOAT, values, rows, k, topValues, topIndices));
    }

    public void topK(double[] values, int rows, int k, double[] topValues, int[] topIndices) {
        run(job -> TopK.run(job, DOUBLE, values, rows, k, topValues, topIndices));
    }

    public void topK(DoubleArray values, int rows, int k, DoubleArray topValues, IntArray topIndices) {
        run(job -> TopK.run(job, DOUBLE, values, rows, k, topValues, topIndices));
    }

    /** Sets {@code result} to a row-major matrix times a vector. The matrix has a row for each element of the result, and a column for each of the vector. */
    public void matvec(float[] matrix, float[] vector, float[] result) {
        run(job -> Matvec.run(job, FLOAT, matrix, vector, result));
    }

    public void matvec(FloatArray matrix, FloatArray vector, FloatArray result) {
        run(job -> Matvec.run(job, FLOAT, matrix, vector, result));
    }

    public void matvec(double[] matrix, double[] vector, double[] result) {
        run(job -> Matvec.run(job, DOUBLE, matrix, vector, result));
    }

    public void matvec(DoubleArray matrix, DoubleArray vector, DoubleArray result) {
        run(job -> Matvec.run(job, DOUBLE, matrix, vector, result));
    }

    /** Sets {@code c} (m by n) to {@code a} (m by k) times {@code b} (k by n), all row-major. Each result has the bits of a loop of {@code Math.fma} over k, on every device. */
    public void matmul(float[] a, float[] b, float[] c, int m, int n, int k) {
        matmul(a, b, c, MatrixShape.of(m, n, k));
    }

    public void matmul(FloatArray a, FloatArray b, FloatArray c, int m, int n, int k) {
        matmul(a, b, c, MatrixShape.of(m, n, k));
    }

    public void matmul(double[] a, double[] b, double[] c, int m, int n, int k) {
        matmul(a, b, c, MatrixShape.of(m, n, k));
    }

    public void matmul(DoubleArray a, DoubleArray b, DoubleArray c, int m, int n, int k) {
        matmul(a, b, c, MatrixShape.of(m, n, k));
    }

    /** As {@link #matmul(float[], float[], float[], int, int, int)}, with either operand transposed, or in a batch. */
    public void matmul(float[] a, float[] b, float[] c, MatrixShape shape) {
        run(job -> Matmul.run(job, FLOAT, a, b, c, shape));
    }

    public void matmul(FloatArray a, FloatArray b, FloatArray c, MatrixShape shape) {
        run(job -> Matmul.run(job, FLOAT, a, b, c, shape));
    }

    public void matmul(double[] a, double[] b, double[] c, MatrixShape shape) {
        run(job -> Matmul.run(job, DOUBLE, a, b, c, shape));
    }

    public void matmul(DoubleArray a, DoubleArray b, DoubleArray c, MatrixShape shape) {
        run(job -> Matmul.run(job, DOUBLE, a, b, c, shape));
    }

    /** A product with sums in float, on tensor cores if the device has them and both operands have one format. Barring overflow and underflow, each result is within k &times; 2<sup>-22</sup> times the sum of the magnitudes of its terms. */
    public void matmul(SmallFloatArray a, SmallFloatArray b, FloatArray c, MatrixShape shape) {
        run(job -> Matmul.run(job, FLOAT, a, b, c, shape));
    }

    /** A product with sums in int, which are exact and wrap on overflow. It runs on tensor cores if the device has them. */
    public void matmul(byte[] a, byte[] b, int[] c, MatrixShape shape) {
        run(job -> Matmul.run(job, INT, a, b, c, shape));
    }

    public void matmul(ByteArray a, ByteArray b, IntArray c, MatrixShape shape) {
        run(job -> Matmul.run(job, INT, a, b, c, shape));
    }

    /** Finds, for each query, the rows that are nearest by its metric. The search is exact, up to rounding, and never holds the score of every row for every query. On tensor cores, that includes rounding the queries to the rows' format while candidates are chosen.
     *
     * @param rows vectors of the queries' dimensions, one after another */
    public Neighbors nearest(float[] rows, NearestQuery query) {
        return callExactly(job -> NearestRows.run(job, rows, query));
    }

    public Neighbors nearest(FloatArray rows, NearestQuery query) {
        return callExactly(job -> NearestRows.run(job, rows, query));
    }

    public Neighbors nearest(SmallFloatArray rows, NearestQuery query) {
        return callExactly(job -> NearestRows.run(job, rows, query));
    }

    /** How often each key occurs. */
    public Groups<int[], int[]> countByKey(int[] keys) {
        return byKey(ByKey.Operation.COUNT, keys, keys);
    }

    public Groups<IntArray, IntArray> countByKey(IntArray keys) {
        return byKey(ByKey.Operation.COUNT, keys, keys);
    }

    public Groups<long[], int[]> countByKey(long[] keys) {
        return byKey(ByKey.Operation.COUNT, keys, keys);
    }

    public Groups<LongArray, IntArray> countByKey(LongArray keys) {
        return byKey(ByKey.Operation.COUNT, keys, keys);
    }

    /** The sum of the values of each key. Longs wrap on overflow. Floating-point values are added in any order, so the last bits may differ between runs.
     *
     * @param keys a Java array or device array of int or long
     * @param values one of int, long, float or double, with one element for each key */
    public <K, V> Groups<K, V> sumByKey(K keys, V values) {
        return byKey(ByKey.Operation.SUM, keys, values);
    }

    /** Ints are added as longs. */
    public <K> Groups<K, long[]> sumByKey(K keys, int[] values) {
        return byKey(ByKey.Operation.SUM, keys, values);
    }

    public <K> Groups<K, LongArray> sumByKey(K keys, IntArray values) {
        return byKey(ByKey.Operation.SUM, keys, values);
    }

    /** The least value of each key, as {@code Math.min} finds it. The arrays are as for {@link #sumByKey(Object, Object)}. */
    public <K, V> Groups<K, V> minByKey(K keys, V values) {
        return byKey(ByKey.Operation.MIN, keys, values);
    }

    /** The greatest value of each key, as {@code Math.max} finds it. The arrays are as for {@link #sumByKey(Object, Object)}. */
    public <K, V> Groups<K, V> maxByKey(K keys, V values) {
        return byKey(ByKey.Operation.MAX, keys, values);
    }

    /** An inner join: the indices of every pair of equal keys. It sorts a copy of {@code right}, so make that the shorter.
     *
     * @throws io.dotcompute.error.RequestTooLargeException if there are more pairs than an array holds */
    public Matches<int[]> join(int[] left, int[] right) {
        return call(job -> Join.run(results(job), INT, left, right));
    }

    public Matches<IntArray> join(IntArray left, IntArray right) {
        return call(job -> Join.run(results(job), INT, left, right));
    }

    public Matches<int[]> join(long[] left, long[] right) {
        return call(job -> Join.run(results(job), LONG, left, right));
    }

    public Matches<IntArray> join(LongArray left, LongArray right) {
        return call(job -> Join.run(results(job), LONG, left, right));
    }

    private <K, V> Groups<K, V> byKey(ByKey.Operation operation, Object keys, Object values) {
        return callExactly(job -> ByKey.run(results(job), operation, keys, values));
    }

    private Results results(Job job) {
        return new Results(job, Launcher.of(launcher).arrays());
    }

    private <R> R call(Function<Job, R> algorithm) {
        return launcher.callInScope(scope -> algorithm.apply(new Job(scope, tuning)));
    }

    /** For kernels that mark things with infinities, NaN or -0, which fast math does not keep. */
    private <R> R callExactly(Function<Job, R> algorithm) {
        return new Algorithms(Launcher.of(launcher).withoutFastMath(), tuning).call(algorithm);
    }

    private void run(Consumer<Job> algorithm) {
        launcher.inScope(scope -> algorithm.accept(new Job(scope, tuning)));
    }
}
