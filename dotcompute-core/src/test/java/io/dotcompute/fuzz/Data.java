package io.dotcompute.fuzz;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.fuzz.Library.Pair;
import io.dotcompute.kernel.IntArray;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** The one argument of a random kernel. The fields are not final, so the JVM device runs code made from the graph. */
public final class Data implements AutoCloseable {
    /** Enough for nearly every affine index. */
    static final int ROOMY = 200;

    private static final long[] EDGES = {
        0,
        1,
        -1,
        127,
        128,
        255,
        32768,
        65535,
        Integer.MAX_VALUE,
        Integer.MIN_VALUE,
        Integer.MAX_VALUE - 1,
        1 << 30,
        1L << 32,
        (1L << 53) + 1,
        Long.MAX_VALUE,
        Long.MIN_VALUE
    };
    private static final double[] REAL_EDGES = {
        0.0,
        -0.0,
        0.5,
        -0.5,
        2.5,
        1e-40,
        1e-310,
        0x1p31,
        -0x1p63,
        3e38,
        1e308,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY
    };

    /** Which data to make. A wild set also has edge values for offsets, null records and arrays of all lengths. */
    record Recipe(long seed, int items, int inputLength, boolean wild) {}

    public int items;
    /** From 1 to 4. */
    public int width;
    /** From 0 to 6. */
    public int count;

    public int offset;
    public int nearMax;
    public boolean anyBoolean;
    public byte anyByte;
    public short anyShort;
    public char anyCharacter;
    public int anyInteger;
    public long anyLong;
    public float anyFloat;
    public double anyDouble;
    public Pair anyPair;
    public Library.Mode anyMode;
    public Library.Scale anyScale;

    // Only read.
    public boolean[] booleans;
    public byte[] bytes;
    public short[] shorts;
    public char[] chars;
    public int[] ints;
    public int[] moreInts;
    public long[] longs;
    public float[] floats;
    public double[] doubles;
    public Pair[] pairs;
    public int[][] matrix;
    public int[] few;
    /** Rising in small steps, as the rows of a sparse matrix do. */
    public int[] starts;

    public IntArray resident;
    public IntArray secondResident;

    // Written: each item keeps to its own elements.
    public int[] hash;
    public int[] own;
    /** May be {@link #own}. */
    public int[] alias;

    public boolean[] ownBooleans;
    public byte[] ownBytes;
    public short[] ownShorts;
    public char[] ownChars;
    public long[] ownLongs;
    public float[] ownFloats;
    public double[] ownDoubles;
    public int[] reversed;
    public int[] quads;
    public int[] rows;
    public int[] columns;
    public int[] board;

    // Updated atomically.
    public int[] sums;
    public long[] peaks;

    // Accumulated: each by one kind of update, so that the order does not matter.
    public int[] counts;
    public int[] totals;
    public int[] spread;
    public long[] longTotals;
    public byte[] byteTotals;
    public short[] shortBits;
    public char[] charPeaks;
    public boolean[] flags;
    public float[] floatLows;
    public double[] doublePeaks;

    /** Small whole numbers, whose sums are exact. */
    public float[] floatTotals;

    private final Random random;
    private final Recipe recipe;

    Data(Recipe recipe, ComputeRuntime runtime) {
        this.recipe = recipe;
        random = new Random(recipe.seed);
        makeScalars();
        makeOutputs();
        makeInputs(runtime);
        makeAccumulators();
    }

    /** The first element in which the two differ, if any. */
    Optional<String> differenceFrom(Data expected) throws IllegalAccessException {
        for (Field field : Data.class.getFields()) {
            Class<?> element = field.getType().getComponentType();
            Object actual = field.get(this);
            for (int at = 0; element != null && element.isPrimitive() && at < Array.getLength(actual); at++) {
                // Boxes are equal if their bits are, or if both are NaN.
                Object got = Array.get(actual, at);
                Object wanted = Array.get(field.get(expected), at);
                if (!got.equals(wanted)) {
                    return Optional.of(field.getName() + "[" + at + "] is " + got + ", not " + wanted);
                }
            }
        }
        return Optional.empty();
    }

    @Override
    public void close() {
        resident.close();
        secondResident.close();
    }

    private void makeScalars() {
        items = recipe.items;
        width = 1 + random.nextInt(4);
        count = random.nextInt(7);
        offset = recipe.wild ? (int) integer() : random.nextInt(3);
        nearMax = Integer.MAX_VALUE - random.nextInt(8);
        anyBoolean = random.nextBoolean();
        anyByte = (byte) integer();
        anyShort = (short) integer();
        anyCharacter = (char) integer();
        anyInteger = (int) integer();
        anyLong = integer();
        anyFloat = (float) real();
        anyDouble = real();
        anyPair = pair();
        anyMode = List.of(Library.Mode.values()).get(count % 3);
        anyScale = new Library.Scale(anyInteger);
    }

    private void makeOutputs() {
        hash = ints(about(items));
        own = ints(about(items));
        alias = random.nextInt(4) == 0 ? own : ints(items);
        ownBooleans = filled(new boolean[items], random::nextBoolean);
        ownBytes = filled(new byte[items], () -> (byte) integer());
        ownShorts = filled(new short[items], () -> (short) integer());
        ownChars = filled(new char[items], () -> (char) integer());
        ownLongs = filled(new long[items], this::integer);
        ownFloats = filled(new float[items], () -> (float) real());
        ownDoubles = filled(new double[items], this::real);
        reversed = ints(about(items));
        quads = ints(about(4 * items));
        rows = ints(about(width * items));
        columns = ints(about(width * items));
        board = ints(ROOMY);
        sums = ints(8);
        peaks = filled(new long[8], this::integer);
    }

    private void makeAccumulators() {
        counts = ints(8);
        totals = ints(2);
        spread = ints(ROOMY);
        longTotals = filled(new long[8], this::integer);
        byteTotals = filled(new byte[9], () -> (byte) integer());
        shortBits = filled(new short[9], () -> (short) integer());
        charPeaks = filled(new char[8], () -> (char) integer());
        flags = filled(new boolean[8], random::nextBoolean);
        floatLows = filled(new float[8], () -> (float) real());
        doublePeaks = filled(new double[8], this::real);
        floatTotals = new float[8];
    }

    private void makeInputs(ComputeRuntime runtime) {
        few = ints(random.nextInt(7));
        starts = random.ints(about(items + 1), 0, 3).toArray();
        for (int row = 1; row < starts.length; row++) {
            starts[row] += starts[row - 1];
        }
        int columnCount = about(8);
        matrix = filled(new int[about(8)][], () -> ints(columnCount));
        booleans = input(boolean[]::new, random::nextBoolean);
        bytes = input(byte[]::new, () -> (byte) integer());
        shorts = input(short[]::new, () -> (short) integer());
        chars = input(char[]::new, () -> (char) integer());
        ints = input(int[]::new, () -> (int) integer());
        moreInts = input(int[]::new, () -> (int) integer());
        longs = input(long[]::new, this::integer);
        floats = input(float[]::new, () -> (float) real());
        doubles = input(double[]::new, this::real);
        pairs = input(Pair[]::new, () -> recipe.wild && random.nextInt(20) == 0 ? null : pair());
        resident = runtime.upload(input(int[]::new, () -> (int) integer()));
        secondResident = runtime.upload(input(int[]::new, () -> (int) integer()));
    }

    /** Its elements do not depend on its length, so that only the length decides whether an index fits. */
    private <T> T input(IntFunction<T> allocate, Supplier<Object> element) {
        long next = random.nextLong();
        T array = filled(
                allocate.apply(recipe.wild ? random.nextInt(recipe.inputLength + 1) : recipe.inputLength), element);
        random.setSeed(next);
        return array;
    }

    private static <T> T filled(T array, Supplier<Object> element) {
        for (int at = 0; at < Array.getLength(array); at++) {
            Array.set(array, at, element.get());
        }
        return array;
    }

    private int[] ints(int length) {
        return filled(new int[length], () -> (int) integer());
    }

    private int about(int length) {
        int roll = random.nextInt(12);
        return roll < 2 ? length + 1 : roll == 2 && recipe.wild ? length - 1 : length;
    }

    private Pair pair() {
        return new Pair((int) integer(), (float) real(), integer());
    }

    private long integer() {
        return switch (random.nextInt(4)) {
            case 0 -> EDGES[random.nextInt(EDGES.length)];
            case 1 -> random.nextLong() >> random.nextInt(64);
            default -> random.nextInt(20) - 4;
        };
    }

    private double real() {
        return switch (random.nextInt(6)) {
            case 0 -> REAL_EDGES[random.nextInt(REAL_EDGES.length)];
            case 1 -> Math.scalb(random.nextDouble() - 0.5, random.nextInt(140) - 70);
            case 2 -> (random.nextInt(40) - 20) / 4.0;
            default -> random.nextDouble() * 200 - 100;
        };
    }
}
