package io.dotcompute.kernel;

/** Four neighbouring floats. A device moves them in one access when the index is a multiple of 4; any index works. */
public record Float4(float x, float y, float z, float w) {
    /** Reads elements {@code index} to {@code index + 3}. */
    public static Float4 load(float[] array, int index) {
        return new Float4(array[index], array[index + 1], array[index + 2], array[index + 3]);
    }

    /** Reads elements {@code index} to {@code index + 3}. */
    public static Float4 load(FloatArray array, long index) {
        return new Float4(array.get(index), array.get(index + 1), array.get(index + 2), array.get(index + 3));
    }

    /** Reads elements {@code index} to {@code index + 3}. */
    public static Float4 load(SmallFloatArray array, long index) {
        return new Float4(array.get(index), array.get(index + 1), array.get(index + 2), array.get(index + 3));
    }

    /** Writes elements {@code index} to {@code index + 3}. */
    public void store(float[] array, int index) {
        array[index] = x;
        array[index + 1] = y;
        array[index + 2] = z;
        array[index + 3] = w;
    }

    /** Writes elements {@code index} to {@code index + 3}. */
    public void store(FloatArray array, long index) {
        array.set(index, x);
        array.set(index + 1, y);
        array.set(index + 2, z);
        array.set(index + 3, w);
    }

    /** Writes elements {@code index} to {@code index + 3}, rounded. */
    public void store(SmallFloatArray array, long index) {
        array.set(index, x);
        array.set(index + 1, y);
        array.set(index + 2, z);
        array.set(index + 3, w);
    }
}
