package io.dotcompute.program;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Three sizes. Those that are left out are 1, and a negative one throws {@link IllegalArgumentException}. Immutable.
 */
public final class Dimensions3D {
    private final long x;
    private final long y;
    private final long z;

    private Dimensions3D(long x, long y, long z) {
        this.x = x;
        this.y = y;
        this.z = z;
        if ((x | y | z) < 0) {
            throw new IllegalArgumentException("A size must not be negative, but is " + this);
        }
    }

    public static Dimensions3D of(long x) {
        return new Dimensions3D(x, 1, 1);
    }

    public static Dimensions3D of(long x, long y) {
        return new Dimensions3D(x, y, 1);
    }

    public static Dimensions3D of(long x, long y, long z) {
        return new Dimensions3D(x, y, z);
    }

    public long x() {
        return x;
    }

    public long y() {
        return y;
    }

    public long z() {
        return z;
    }

    /** The size in dimension 0, 1 or 2. */
    public long get(int dimension) {
        return Objects.checkIndex(dimension, 3) == 0 ? x : dimension == 1 ? y : z;
    }

    /**
     * The product of the sizes.
     *
     * @throws ArithmeticException if it is past the range of {@code long}
     */
    public long count() {
        return Math.multiplyExact(Math.multiplyExact(x, y), z);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Dimensions3D that && x == that.x && y == that.y && z == that.z;
    }

    @Override
    public int hashCode() {
        return Objects.hash(x, y, z);
    }

    @Override
    public String toString() {
        return z != 1 ? x + "x" + y + "x" + z : y != 1 ? x + "x" + y : Long.toString(x);
    }
}
