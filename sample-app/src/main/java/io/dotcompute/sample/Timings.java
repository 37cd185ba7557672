package io.dotcompute.sample;

import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;

/** The times of a series of runs. */
public final class Timings {
    private final double[] sortedMillis;

    private Timings(double[] sortedMillis) {
        this.sortedMillis = sortedMillis;
    }

    /**
     * Runs the work at least {@code least} times, and then until the time is spent or it has run {@code most} times.
     *
     * @param prepare runs before each, untimed
     */
    public static Timings of(int least, int most, Duration time, Runnable prepare, Runnable work) {
        double[] millis = new double[most];
        long end = System.nanoTime() + time.toNanos();
        int runs = 0;
        while (runs < least || (runs < most && System.nanoTime() - end < 0)) {
            prepare.run();
            long start = System.nanoTime();
            work.run();
            millis[runs++] = (System.nanoTime() - start) / 1e6;
        }
        return new Timings(Arrays.stream(millis, 0, runs).sorted().toArray());
    }

    public double medianMillis() {
        return (sortedMillis[(sortedMillis.length - 1) / 2] + sortedMillis[sortedMillis.length / 2]) / 2;
    }

    public String describe(int decimals) {
        String number = "%." + decimals + "f";
        return String.format(
                Locale.ROOT,
                number + " ms (median of %d, " + number + " to " + number + ")",
                medianMillis(),
                sortedMillis.length,
                sortedMillis[0],
                sortedMillis[sortedMillis.length - 1]);
    }
}
