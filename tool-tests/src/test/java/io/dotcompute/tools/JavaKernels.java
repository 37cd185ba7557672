package io.dotcompute.tools;

import io.dotcompute.kernel.ItemKernel;
import java.util.Locale;

/** Plain Java with each construct that JaCoCo instruments in its own way. */
public class JavaKernels {
    private final int[] x;
    private final long[] y;

    public JavaKernels(int[] x, long[] y) {
        this.x = x;
        this.y = y;
    }

    /** An interface with an initializer gets its probes in another way than one without. */
    interface Shape {
        Range WEIGHTS = new Range(2, 5);

        int area();

        default int weighted(int i) {
            return area() * (i % 3 == 0 ? WEIGHTS.from() : WEIGHTS.to());
        }
    }

    interface Sized {
        static int clamp(int size) {
            return size < 0 ? 0 : size;
        }
    }

    static class Box implements Shape {
        private final int width;
        private final int height;

        Box(int width, int height) {
            this.width = width;
            this.height = height;
        }

        @Override
        public int area() {
            return width * height;
        }
    }

    static class Square extends Box {
        Square(int side) {
            super(side > 9 ? 9 : side, Sized.clamp(side));
        }
    }

    record Range(int from, int to) {
        Range {
            if (from > to) {
                throw new IllegalArgumentException(from + " is above " + (to < 0 ? "a negative number" : to));
            }
        }
    }

    enum Step {
        UP,
        DOWN,
        STAY
    }

    public ItemKernel constructorsAndInterfaces() {
        return i -> {
            Shape shape = i % 2 == 0 ? new Square(x[i]) : new Box(i, 3);
            y[i] = shape.weighted(i);
        };
    }

    public ItemKernel handlers() {
        return i -> {
            try {
                y[i] = new Range(x[i], 20).to() / (i % 4);
            } catch (ArithmeticException e) {
                y[i] = -1;
            } catch (IllegalArgumentException e) {
                y[i] = -2;
            } finally {
                y[i] *= 3;
            }
        };
    }

    public ItemKernel switchOnEnum() {
        return i -> y[i] = switch (Step.values()[i % 3]) {
            case UP -> x[i] + 1;
            case DOWN -> x[i] - 1;
            case STAY -> x[i];
        };
    }

    public ItemKernel recursion() {
        return i -> y[i] = fibonacci(i % 9);
    }

    /** It is deeper than a kernel's stack, so it runs only as a loop. */
    public ItemKernel tailCalls() {
        return i -> y[i] = sumTo(500 + i, 0);
    }

    public ItemKernel accumulation() {
        return i -> y[i % 3] += x[i] > 0 ? x[i] : 1;
    }

    public ItemKernel throwsInConstructor() {
        return i -> y[i] = new Range(i == 5 ? 99 : 0, i).to();
    }

    public ItemKernel throwsWithFormattedMessage() {
        return i -> {
            if (i == 5) {
                throw failure(String.format("Item %d has %s", i, new Range(0, i)));
            }
        };
    }

    private static RuntimeException failure(String text) {
        return new IllegalStateException(text.toUpperCase(Locale.ROOT));
    }

    private static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    private static long sumTo(int n, long sum) {
        return n == 0 ? sum : sumTo(n - 1, sum + n);
    }
}
