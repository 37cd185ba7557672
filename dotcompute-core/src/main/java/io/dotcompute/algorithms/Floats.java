package io.dotcompute.algorithms;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.Float4;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.MatrixTile;
import io.dotcompute.kernel.SmallFloatArray;
import io.dotcompute.launch.DeviceArrayFactory;

record Floats() implements NumberType<Float> {
    @SuppressWarnings("ArrayRecordComponent") // Kernels can make no other kind of object.
    private record FloatKernelArray(float[] array, boolean wide) implements KernelArray<Float> {
        @Override
        public Float get(int index) {
            return array[index];
        }

        @Override
        public void set(int index, Float value) {
            array[index] = value;
        }

        @Override
        public void addProduct(MatrixTile rows, MatrixTile columns, int from) {
            rows.multiplyAdd(columns, array, from);
        }

        @Override
        public Quad<Float> quad(int index) {
            return wide ? quadOf(Float4.load(array, index)) : KernelArray.super.quad(index);
        }

        @Override
        public void setQuad(int index, Quad<Float> values) {
            if (wide) {
                Floats.wide(values).store(array, index);
            } else {
                KernelArray.super.setQuad(index, values);
            }
        }
    }

    @Override
    public int bytes() {
        return Float.BYTES;
    }

    @Override
    public Float zero() {
        return 0f;
    }

    @Override
    public Float of(Number value) {
        return value.floatValue();
    }

    @Override
    public Float add(Float a, Float b) {
        return a + b;
    }

    @Override
    public Float multiply(Float a, Float b) {
        return a * b;
    }

    @Override
    public Float multiplyAdd(Float a, Float b, Float c) {
        return Math.fma(a, b, c);
    }

    @Override
    public Float min(Float a, Float b) {
        return Math.min(a, b);
    }

    @Override
    public Float max(Float a, Float b) {
        return Math.max(a, b);
    }

    @Override
    public boolean atMost(Float a, Float b) {
        return a <= b;
    }

    @Override
    public boolean isNaN(Float value) {
        return Float.isNaN(value);
    }

    @Override
    public long order(Float value) {
        return Float.isNaN(value) ? Integer.MAX_VALUE : flipNegative(Float.floatToRawIntBits(value));
    }

    @Override
    public Float fromOrder(long order) {
        return Float.intBitsToFloat(flipNegative((int) order));
    }

    @Override
    public long length(DeviceArray array) {
        return ((FloatArray) array).length();
    }

    @Override
    public Float get(DeviceArray array, long index) {
        return array instanceof SmallFloatArray small ? small.get(index) : ((FloatArray) array).get(index);
    }

    @Override
    public void set(DeviceArray array, long index, Float value) {
        ((FloatArray) array).set(index, value);
    }

    @Override
    public Quad<Float> quad(DeviceArray array, long index) {
        return quadOf(
                array instanceof SmallFloatArray small
                        ? Float4.load(small, index)
                        : Float4.load((FloatArray) array, index));
    }

    @Override
    public void setQuad(DeviceArray array, long index, Quad<Float> values) {
        wide(values).store((FloatArray) array, index);
    }

    @Override
    public KernelArray<Float> registers(int length) {
        return new FloatKernelArray(new float[length], false);
    }

    @Override
    public KernelArray<Float> local(int length) {
        return new FloatKernelArray(LocalMemory.floats(length), true);
    }

    @Override
    public DeviceArray allocate(DeviceArrayFactory factory, long length) {
        return factory.floats(length);
    }

    @Override
    public DeviceArray allocatePinned(DeviceArrayFactory factory, long length) {
        return factory.pinnedFloats(length);
    }

    @Override
    public Object download(DeviceArray array) {
        return ((FloatArray) array).download();
    }

    @Override
    public void upload(DeviceArray array, Object javaArray) {
        ((FloatArray) array).upload((float[]) javaArray);
    }

    @Override
    public Float total(DeviceArray array) {
        double sum = 0;
        for (float part : ((FloatArray) array).download()) {
            sum += part;
        }
        return (float) sum;
    }

    private static int flipNegative(int bits) {
        return bits ^ ((bits >> 31) & Integer.MAX_VALUE);
    }

    private static Quad<Float> quadOf(Float4 values) {
        return new Quad<>(values.x(), values.y(), values.z(), values.w());
    }

    private static Float4 wide(Quad<Float> values) {
        return new Float4(values.x(), values.y(), values.z(), values.w());
    }
}
