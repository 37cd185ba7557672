package io.dotcompute.algorithms;

/**
 * The shape of a matrix product, in which {@code c} (m by n) becomes {@code a} (m by k) times {@code b} (k by n). All are
 * row-major. Immutable.
 */
public final class MatrixShape {
    final int m;
    final int n;
    final int k;
    final boolean aTransposed;
    final boolean bTransposed;
    final int products;

    private MatrixShape(int m, int n, int k, boolean aTransposed, boolean bTransposed, int products) {
        this.m = m;
        this.n = n;
        this.k = k;
        this.aTransposed = aTransposed;
        this.bTransposed = bTransposed;
        this.products = products;
    }

    public static MatrixShape of(int m, int n, int k) {
        Arguments.requireAtLeast("m", m, 0);
        Arguments.requireAtLeast("n", n, 0);
        Arguments.requireAtLeast("k", k, 0);
        Matvec.requireSides(m, n, k);
        return new MatrixShape(m, n, k, false, false, 1);
    }

    /** The array {@code a} holds the transpose: k rows of m. */
    public MatrixShape withATransposed() {
        return new MatrixShape(m, n, k, true, bTransposed, products);
    }

    /** The array {@code b} holds the transpose: n rows of k. */
    public MatrixShape withBTransposed() {
        return new MatrixShape(m, n, k, aTransposed, true, products);
    }

    /** This many products, whose matrices lie one after another. An operand that holds only one matrix is used for all. */
    public MatrixShape withBatch(int products) {
        Arguments.requireAtLeast("products", products, 0);
        return new MatrixShape(m, n, k, aTransposed, bTransposed, products);
    }

    @Override
    public String toString() {
        return "MatrixShape[m=" + m + ", n=" + n + ", k=" + k + ", aTransposed=" + aTransposed + ", bTransposed="
                + bTransposed + ", batch=" + products + "]";
    }
}
