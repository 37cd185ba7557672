package io.dotcompute.fuzz;

import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** What random kernels may use besides their data. */
@SuppressWarnings("MutablePublicArray")
public final class Library {
    public static final int[] EIGHT = {3, -1, 4, 1, -5, 9, 2, 6};
    public static final int[] ELEVEN = {7, 0, Integer.MIN_VALUE, 2, 18, 28, -1, 8, 45, Integer.MAX_VALUE, 5};
    public static final int[] SIXTEEN =
            IntStream.range(0, 16).map(n -> n * n - 20).toArray();
    public static final float[] WEIGHTS = {0.5f, -1.25f, 0f, 1e-40f, 3e38f, 7f, -0f, 0.1f};

    private Library() {}

    public record Pair(int whole, float part, long wide) {
        public Pair plus(Pair other) {
            return new Pair(whole + other.whole, part + other.part, wide ^ other.wide);
        }

        public int sum() {
            return whole + Float.floatToIntBits(part) + Long.hashCode(wide);
        }
    }

    public static int twice(IntUnaryOperator function, int value) {
        return function.applyAsInt(function.applyAsInt(value));
    }

    public static int firstAbove(int[] values, int count, int limit) {
        for (int at = 0; at < count; at++) {
            if (values[at] > limit) {
                return at;
            }
        }
        return -1;
    }

    public static class Cell implements AutoCloseable {
        public int value;
        public float part;

        public Cell(int value) {
            this.value = value;
        }

        public Cell add(Cell other) {
            value += other.value;
            other.part -= 1;
            return this;
        }

        public int hash() {
            return value * 31 + Float.floatToIntBits(part);
        }

        public Step asStep() {
            return input -> value += input;
        }

        public void require(int bound) {
            if (value++ > bound) {
                throw new IllegalArgumentException(String.format(Locale.ROOT, "%d is above %d", value, bound));
            }
        }

        @Override
        public void close() {
            value ^= 5;
        }
    }

    public static final class Doubling extends Cell {
        private long additions;

        public Doubling(int value) {
            super(value * 2);
        }

        @Override
        public Cell add(Cell other) {
            value += (int) ++additions;
            return super.add(other);
        }
    }

    public static final class Holder {
        public Cell cell;
        public Step step;

        public Holder(Cell cell, Step step) {
            this.cell = cell;
            this.step = step;
        }

        public int run() {
            return step.apply(cell.value--) + cell.hash();
        }
    }

    public interface Step {
        int apply(int input);
    }

    public record Scale(int factor) implements Step {
        @Override
        public int apply(int input) {
            return input * factor;
        }
    }

    public static final class Counter implements Step {
        public int count;

        @Override
        public int apply(int input) {
            return input + count++;
        }
    }

    public enum Mode implements Step {
        NEGATE(-1),
        HALVE(2) {
            @Override
            public int apply(int input) {
                return input / weight;
            }
        },
        TRIPLE(3);

        public final int weight;

        Mode(int weight) {
            this.weight = weight;
        }

        @Override
        public int apply(int input) {
            return input * weight;
        }
    }

    @SuppressWarnings("serial")
    public static final class Rejected extends RuntimeException {
        public final int code;

        public Rejected(int code) {
            super("Rejected with " + code);
            this.code = code;
        }
    }
}
