package io.dotcompute.algorithms;

import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.HalfArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.launch.DeviceScope;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The tuner's problems. Their numbers are small integers, so that every grouping of a sum is exact, and the host checks
 * each answer with a plain loop.
 */
final class TuningProblems {
    /** The base-2 logarithm of the number of elements. */
    static final int GPU_SCALE = 26;

    static final int CPU_SCALE = 21;

    private static final int K = 10;
    private static final int COLUMNS = 768;

    private final DeviceScope owner;
    private final int scale;
    private final int length;
    private final SplittableRandom random = new SplittableRandom(1);

    TuningProblems(DeviceScope owner, int scale) {
        this.owner = owner;
        this.scale = scale;
        this.length = 1 << scale;
    }

    Tuner.Trial of(TuningTask task) {
        return switch (task) {
            case REDUCE -> reduction("sum", Algorithms::sum);
            case MAP_REDUCE ->
                reduction(
                        "map-reduce",
                        (algorithms, values) ->
                                algorithms.mapReduce((int) values.length(), 0f, i -> values.get(i), Float::sum));
            case SCAN -> scan();
            case SORT -> sort();
            case TOP_K -> topK();
            case MATVEC -> matvec();
            case MATMUL, TENSOR_MATMUL ->
                matmul(1 << ((scale - 2) / 2), 1 << ((scale - 2) / 2), task == TuningTask.TENSOR_MATMUL);
            case SMALL_MATMUL -> matmul(1 << (scale / 2), 32, false);
        };
    }

    private float[] smallIntegers(int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = random.nextInt(5) - 2f;
        }
        return values;
    }

    private Tuner.Trial reduction(String name, BiFunction<Algorithms, FloatArray, Float> reduce) {
        float[] values = smallIntegers(length);
        FloatArray resident = owner.upload(values);
        double expected = IntStream.range(0, length).mapToDouble(i -> values[i]).sum();
        float[] result = new float[1];
        return new Tuner.Trial(
                name + " of " + length + " floats",
                () -> result[0] = Float.NaN,
                algorithms -> result[0] = reduce.apply(algorithms, resident),
                () -> result[0] == expected);
    }

    private Tuner.Trial scan() {
        float[] sums = smallIntegers(length);
        FloatArray original = owner.upload(sums);
        FloatArray values = owner.floats(length);
        for (int i = 1; i < length; i++) {
            sums[i] += sums[i - 1];
        }
        return new Tuner.Trial(
                "scan of " + length + " floats",
                () -> original.copyTo(values),
                algorithms -> algorithms.inclusiveScan(values),
                () -> Arrays.equals(values.download(), sums));
    }

    private Tuner.Trial sort() {
        int[] unsorted = random.ints(length).toArray();
        IntArray original = owner.upload(unsorted);
        IntArray indices = owner.upload(IntStream.range(0, length).toArray());
        IntArray keys = owner.ints(length);
        IntArray values = owner.ints(length);
        return new Tuner.Trial(
                "sort of " + length + " int keys with int values",
                () -> {
                    original.copyTo(keys);
                    indices.copyTo(values);
                },
                algorithms -> algorithms.sort(keys, values),
                () -> isStablySorted(unsorted, keys.download(), values.download()));
    }

    private static boolean isStablySorted(int[] unsorted, int[] keys, int[] sources) {
        return IntStream.range(0, keys.length)
                .parallel()
                .allMatch(i -> sources[i] >= 0
                        && sources[i] < keys.length
                        && keys[i] == unsorted[sources[i]]
                        && (i == 0
                                || keys[i - 1] < keys[i]
                                || (keys[i - 1] == keys[i] && sources[i - 1] < sources[i])));
    }

    private Tuner.Trial topK() {
        int count = Math.min(length, 1 << 20);
        int[] values = random.ints(count).toArray();
        int[] expected = IntStream.range(0, count)
                .mapToLong(i -> (long) ~values[i] << 32 | i)
                .sorted()
                .limit(K)
                .mapToInt(pair -> (int) pair)
                .toArray();
        IntArray resident = owner.upload(values);
        IntArray top = owner.ints(K);
        IntArray indices = owner.ints(K);
        return new Tuner.Trial(
                "top " + K + " of " + count + " ints",
                () -> indices.fill(-1),
                algorithms -> algorithms.topK(resident, 1, K, top, indices),
                () -> Arrays.equals(indices.download(), expected));
    }

    private Tuner.Trial matvec() {
        int rows = 2 * (length / COLUMNS);
        float[] matrix = smallIntegers(rows * COLUMNS);
        float[] vector = smallIntegers(COLUMNS);
        float[] expected = times(matrix, vector);
        FloatArray a = owner.upload(matrix);
        FloatArray x = owner.upload(vector);
        FloatArray y = owner.floats(rows);
        return new Tuner.Trial(
                rows + " by " + COLUMNS + " floats times a vector",
                () -> y.fill(Float.NaN),
                algorithms -> algorithms.matvec(a, x, y),
                () -> Arrays.equals(y.download(), expected));
    }

    /** Checks the product by multiplying it with a random vector, which costs far less than recomputing it. */
    private Tuner.Trial matmul(int side, int n, boolean inHalf) {
        float[] left = smallIntegers(side * side);
        float[] right = smallIntegers(side * n);
        float[] probe = smallIntegers(n);
        for (int i = 0; i < n; i++) {
            probe[i] = probe[i] == 0 ? 3 : probe[i];
        }
        float[] expected = times(left, times(right, probe));
        FloatArray c = owner.floats((long) side * n);
        MatrixShape shape = MatrixShape.of(side, n, side);
        Consumer<Algorithms> run;
        if (inHalf) {
            HalfArray a = owner.uploadHalves(left);
            HalfArray b = owner.uploadHalves(right);
            run = algorithms -> algorithms.matmul(a, b, c, shape);
        } else {
            FloatArray a = owner.upload(left);
            FloatArray b = owner.upload(right);
            run = algorithms -> algorithms.matmul(a, b, c, shape);
        }
        return new Tuner.Trial(
                side + " by " + side + (inHalf ? " halves times " : " floats times ") + side + " by " + n,
                () -> c.fill(Float.NaN),
                run,
                () -> Arrays.equals(times(c.download(), probe), expected));
    }

    private static float[] times(float[] matrix, float[] vector) {
        float[] result = new float[matrix.length / vector.length];
        for (int row = 0; row < result.length; row++) {
            double sum = 0;
            for (int column = 0; column < vector.length; column++) {
                sum += (double) matrix[row * vector.length + column] * vector[column];
            }
            result[row] = (float) sum;
        }
        return result;
    }
}
