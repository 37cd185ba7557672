package io.dotcompute.algorithms;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.DoubleArray;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.launch.DeviceArrayFactory;

record Doubles() implements NumberType<Double> {
    @SuppressWarnings("ArrayRecordComponent") // Kernels can make no other kind of object.
    private record DoubleKernelArray(double[] array) implements KernelArray<Double> {
        @Override
        public Double get(int index) {
            return array[index];
        }

        @Override
        public void set(int index, Double value) {
            array[index] = value;
        }
    }

    @Override
    public int bytes() {
        return Double.BYTES;
    }

    @Override
    public Double zero() {
        return 0.0;
    }

    @Override
    public Double of(Number value) {
        return value.doubleValue();
    }

    @Override
    public Double add(Double a, Double b) {
        return a + b;
    }

    @Override
    public Double multiply(Double a, Double b) {
        return a * b;
    }

    @Override
    public Double multiplyAdd(Double a, Double b, Double c) {
        return Math.fma(a, b, c);
    }

    @Override
    public Double min(Double a, Double b) {
        return Math.min(a, b);
    }

    @Override
    public Double max(Double a, Double b) {
        return Math.max(a, b);
    }

    @Override
    public boolean atMost(Double a, Double b) {
        return a <= b;
    }

    @Override
    public boolean isNaN(Double value) {
        return Double.isNaN(value);
    }

    @Override
    public long order(Double value) {
        return Double.isNaN(value) ? Long.MAX_VALUE : flipNegative(Double.doubleToRawLongBits(value));
    }

    @Override
    public Double fromOrder(long order) {
        return Double.longBitsToDouble(flipNegative(order));
    }

    @Override
    public long length(DeviceArray array) {
        return ((DoubleArray) array).length();
    }

    @Override
    public Double get(DeviceArray array, long index) {
        return ((DoubleArray) array).get(index);
    }

    @Override
    public void set(DeviceArray array, long index, Double value) {
        ((DoubleArray) array).set(index, value);
    }

    @Override
    public KernelArray<Double> registers(int length) {
        return new DoubleKernelArray(new double[length]);
    }

    @Override
    public KernelArray<Double> local(int length) {
        return new DoubleKernelArray(LocalMemory.doubles(length));
    }

    @Override
    public DeviceArray allocate(DeviceArrayFactory factory, long length) {
        return factory.doubles(length);
    }

    @Override
    public DeviceArray allocatePinned(DeviceArrayFactory factory, long length) {
        return factory.pinnedDoubles(length);
    }

    @Override
    public Object download(DeviceArray array) {
        return ((DoubleArray) array).download();
    }

    @Override
    public void upload(DeviceArray array, Object javaArray) {
        ((DoubleArray) array).upload((double[]) javaArray);
    }

    @Override
    public Double total(DeviceArray array) {
        double sum = 0;
        for (double part : ((DoubleArray) array).download()) {
            sum += part;
        }
        return sum;
    }

    private static long flipNegative(long bits) {
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }
}
