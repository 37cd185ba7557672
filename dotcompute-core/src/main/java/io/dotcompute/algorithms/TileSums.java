package io.dotcompute.algorithms;

/** The sums of a product that one item holds. Its columns come in runs of four neighbours. */
interface TileSums<T> {
    int rows();

    int columns();

    /** Where one of the item's rows lies in the product. */
    int row(int own);

    int column(int own);

    Quad<T> quad(int ownRow, int ownColumn);
}
