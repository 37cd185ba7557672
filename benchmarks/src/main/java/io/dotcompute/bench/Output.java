package io.dotcompute.bench;

import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The array that a kernel row writes.
 *
 * @param <A> float[] or int[]
 * @param initial gives a copy of what it holds before a run
 * @param comparison throws unless the second array is as right as the first
 */
record Output<A>(Supplier<A> initial, Consumer<A> upload, Supplier<A> download, BiConsumer<A, A> comparison) {
    static Output<float[]> of(float[] initial, FloatArray resident, double tolerance) {
        return new Output<>(
                initial::clone,
                resident::upload,
                resident::download,
                (expected, actual) -> WrongResult.unlessClose(expected, actual, tolerance));
    }

    static Output<int[]> of(int[] initial, IntArray resident) {
        return new Output<>(initial::clone, resident::upload, resident::download, WrongResult::unlessEqual);
    }
}
