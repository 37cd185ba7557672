package io.dotcompute.language.corpus;

import java.util.SplittableRandom;

/**
 * The inputs of one item.
 *
 * @param n from 0 to 40
 * @param x from -10 to 10, as are y and z
 * @param u from 0 to 1, as is v
 */
public record Sample(int n, int a, int b, long p, long q, double x, double y, double z, double u, double v) {
    /** Two awkward ones, and then random ones. */
    public static Sample of(int number) {
        if (number < 2) {
            double real = number == 0 ? -0.0 : Double.NaN;
            return new Sample(0, number << 31, -number, (long) number << 63, -number, real, 0, 1, real, 1);
        }
        SplittableRandom random = new SplittableRandom(number);
        return new Sample(
                number % 41,
                random.nextInt() >> random.nextInt(24),
                random.nextInt() >> random.nextInt(24),
                random.nextLong(),
                random.nextLong() >> random.nextInt(56),
                random.nextDouble(-10, 10),
                random.nextDouble(-10, 10),
                random.nextDouble(-10, 10),
                random.nextDouble(),
                random.nextDouble());
    }

    /** One number that each coordinate affects. */
    static double mix(double first, double second, double third) {
        return first + 3 * second + 7 * third;
    }

    static long bit(boolean test) {
        return test ? 1 : 0;
    }

    byte[] bytes() {
        byte[] bytes = new byte[n];
        for (int at = 0; at < n; at++) {
            bytes[at] = (byte) ((p >>> at) + at);
        }
        return bytes;
    }

    int[] ints() {
        int[] ints = new int[n + 1];
        for (int at = 0; at <= n; at++) {
            ints[at] = (int) (p >>> at) % 50;
        }
        return ints;
    }

    double[] reals() {
        return new double[] {x, y, z, u, v, x * y, z - u};
    }

    double[] weights() {
        return new double[] {u, v, 1, 2, u + v, 0.5, n};
    }

    double latitude() {
        return 8.5 * x;
    }

    double longitude() {
        return 17.5 * y;
    }

    /** Within some centuries of 1970. */
    long millis() {
        return p >> 20;
    }

    int year() {
        return 1900 + (b & 255);
    }

    int month() {
        return 1 + n % 12;
    }

    /** Not every month has it. */
    int day() {
        return 1 + Math.floorMod(a, 31);
    }
}
