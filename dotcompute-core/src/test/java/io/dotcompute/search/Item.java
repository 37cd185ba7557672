package io.dotcompute.search;

import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** An entry whose vector follows from its number. */
record Item(int number, int dimensions) {
    record MultipleOf(int divisor) implements Predicate<Item> {
        @Override
        public boolean test(Item item) {
            return item.number % divisor == 0;
        }
    }

    static List<Item> range(int from, int to, int dimensions) {
        return IntStream.range(from, to).mapToObj(i -> new Item(i, dimensions)).toList();
    }

    float[] vector() {
        Random random = new Random(number * 0x9E3779B97F4A7C15L);
        float[] vector = new float[dimensions];
        for (int i = 0; i < dimensions; i++) {
            vector[i] = 3 * (float) random.nextGaussian();
        }
        return vector;
    }

    double cosine(float[] query) {
        float[] own = vector();
        return dot(own, query) / Math.sqrt(dot(own, own) * dot(query, query));
    }

    private static double dot(float[] a, float[] b) {
        return IntStream.range(0, a.length)
                .mapToDouble(i -> (double) a[i] * b[i])
                .sum();
    }
}
