package io.dotcompute.sample.vectors;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.sample.Timings;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.springframework.stereotype.Component;

/** Times one query over a generated set, from its {@code float[]} to its list of matches. */
@Component
public final class SearchBenchmark {
    private static final int K = 10;
    private static final int LEAST_RUNS = 5;
    private static final int MOST_RUNS = 1001;
    private static final Duration TIME_PER_SERIES = Duration.ofSeconds(3);
    private static final double TOLERANCE = 1e-5;

    private final VectorSearch index;
    private final String device;
    private final int count;
    private final int dimension;

    SearchBenchmark(VectorSearch index, ComputeRuntime compute, VectorProperties properties) {
        this.index = index;
        this.device = compute.device().name();
        this.count = properties.benchmarkCount();
        this.dimension = properties.benchmarkDimension();
    }

    /**
     * Returns the report.
     *
     * @throws IllegalStateException if the matches are not those of a plain loop
     */
    public String run() throws IOException {
        if (count < 1 || dimension < 1 || dimension > Vectors.MAX_DIMENSION) {
            throw new IllegalArgumentException(
                    "vectors.benchmark-count must be positive, and vectors.benchmark-dimension from 1 to "
                            + Vectors.MAX_DIMENSION);
        }
        SplittableRandom random = new SplittableRandom(1);
        float[] query = generate(random);
        index.checkSet(count, dimension);
        double[] cosines = new double[count];
        index.replace(file -> {
            for (int i = 0; i < count; i++) {
                float[] vector = generate(random);
                cosines[i] = cosine(query, vector);
                file.add(vector);
            }
        });
        // The first series builds the kernels and warms the JVM up.
        time(query);
        Timings timings = time(query);
        check(search(query), cosines);
        return String.format(
                Locale.ROOT,
                """
                Set:        %d x %d floats
                Device:     %s
                One query:  %s, %.1f GB/s
                Agreement:  the top %d are those of a plain loop in double
                """,
                count,
                dimension,
                device,
                timings.describe(3),
                1e-6 * count * dimension * Float.BYTES / timings.medianMillis(),
                Math.min(K, count));
    }

    private List<VectorSearch.Match> search(float[] query) {
        return index.search(List.of(query), K).get(0);
    }

    private Timings time(float[] query) {
        return Timings.of(LEAST_RUNS, MOST_RUNS, TIME_PER_SERIES, () -> {}, () -> search(query));
    }

    private float[] generate(SplittableRandom random) {
        float[] vector = new float[dimension];
        for (int i = 0; i < dimension; i++) {
            vector[i] = (random.nextInt() | 1) * 0x1p-31f;
        }
        return vector;
    }

    static double cosine(float[] a, float[] b) {
        double product = 0;
        double aSquared = 0;
        double bSquared = 0;
        for (int i = 0; i < a.length; i++) {
            product += (double) a[i] * b[i];
            aSquared += (double) a[i] * a[i];
            bSquared += (double) b[i] * b[i];
        }
        return product / Math.sqrt(aSquared * bSquared);
    }

    private static void check(List<VectorSearch.Match> matches, double[] cosines) {
        double[] sorted = Arrays.stream(cosines).sorted().toArray();
        for (int rank = 0; rank < Math.min(K, sorted.length); rank++) {
            VectorSearch.Match match = matches.get(rank);
            double expected = sorted[sorted.length - 1 - rank];
            if (!(Math.abs(cosines[match.index()] - expected) <= TOLERANCE
                    && Math.abs(match.score() - expected) <= TOLERANCE)) {
                throw new IllegalStateException(
                        "Match " + rank + " is " + match + ", but a loop finds the score " + expected);
            }
        }
    }
}
