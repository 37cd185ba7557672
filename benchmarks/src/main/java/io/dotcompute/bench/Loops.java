package io.dotcompute.bench;

import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Parallel streams over runs of indices, whose inner loops the JIT can vectorise, and random input made with them. */
final class Loops {
    private static final int RUN = 1 << 14;

    interface Run {
        void over(int from, int to);
    }

    private Loops() {}

    static void inRuns(int count, Run body) {
        IntStream.range(0, (count + RUN - 1) / RUN)
                .parallel()
                .forEach(run -> body.over(run * RUN, Math.min(count, (run + 1) * RUN)));
    }

    static void forEach(int count, IntConsumer body) {
        IntStream.range(0, count).parallel().forEach(body);
    }

    static float[] randomFloats(int count, float least, float bound, int seed) {
        float[] values = new float[count];
        inRuns(count, (from, to) -> {
            SplittableRandom random = random(seed, from);
            for (int i = from; i < to; i++) {
                values[i] = random.nextFloat(least, bound);
            }
        });
        return values;
    }

    static int[] randomInts(int count, int bound, int seed) {
        int[] values = new int[count];
        inRuns(count, (from, to) -> {
            SplittableRandom random = random(seed, from);
            for (int i = from; i < to; i++) {
                values[i] = random.nextInt(bound);
            }
        });
        return values;
    }

    private static SplittableRandom random(int seed, int from) {
        return new SplittableRandom(((long) seed << 32) + from);
    }
}
