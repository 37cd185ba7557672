package io.dotcompute.kernel;

import io.dotcompute.kernel.internal.CurrentItem;

/**
 * Fast memory that the items of one work-group share. Each array starts as zeros. Ask for it outside any loop, and put
 * a {@link WorkItem#barrier()} between one item's write and another's read. A length must be a constant, or
 * worked out from constants and {@link WorkItem#localSize}.
 *
 * <p>The {@code shared} methods give the one array that fills the launch's {@code sharedMemoryBytes}; a kernel may use
 * it as one type only. Outside a kernel every method throws {@link IllegalStateException}.
 */
public final class LocalMemory {
    private LocalMemory() {}

    public static byte[] bytes(int length) {
        throw outsideKernel();
    }

    public static char[] chars(int length) {
        throw outsideKernel();
    }

    public static short[] shorts(int length) {
        throw outsideKernel();
    }

    public static int[] ints(int length) {
        throw outsideKernel();
    }

    public static long[] longs(int length) {
        throw outsideKernel();
    }

    public static float[] floats(int length) {
        throw outsideKernel();
    }

    public static double[] doubles(int length) {
        throw outsideKernel();
    }

    public static byte[][] bytes(int rows, int columns) {
        throw outsideKernel();
    }

    public static char[][] chars(int rows, int columns) {
        throw outsideKernel();
    }

    public static short[][] shorts(int rows, int columns) {
        throw outsideKernel();
    }

    public static int[][] ints(int rows, int columns) {
        throw outsideKernel();
    }

    public static long[][] longs(int rows, int columns) {
        throw outsideKernel();
    }

    public static float[][] floats(int rows, int columns) {
        throw outsideKernel();
    }

    public static double[][] doubles(int rows, int columns) {
        throw outsideKernel();
    }

    /** An array of the same type of record as the example. Its elements start as null. */
    public static <R> R[] records(R example, int length) {
        throw outsideKernel();
    }

    public static byte[] sharedBytes() {
        throw outsideKernel();
    }

    public static char[] sharedChars() {
        throw outsideKernel();
    }

    public static short[] sharedShorts() {
        throw outsideKernel();
    }

    public static int[] sharedInts() {
        throw outsideKernel();
    }

    public static long[] sharedLongs() {
        throw outsideKernel();
    }

    public static float[] sharedFloats() {
        throw outsideKernel();
    }

    public static double[] sharedDoubles() {
        throw outsideKernel();
    }

    private static IllegalStateException outsideKernel() {
        return CurrentItem.outsideKernel("LocalMemory");
    }
}
