package io.dotcompute.algorithms;

import io.dotcompute.kernel.ByteArray;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.Int4;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.MatrixTile;
import io.dotcompute.launch.DeviceArrayFactory;
import java.util.Arrays;

record Ints() implements NumberType<Integer> {
    @SuppressWarnings("ArrayRecordComponent") // Kernels can make no other kind of object.
    private record IntKernelArray(int[] array) implements KernelArray<Integer> {
        @Override
        public Integer get(int index) {
            return array[index];
        }

        @Override
        public void set(int index, Integer value) {
            array[index] = value;
        }

        @Override
        public void addProduct(MatrixTile rows, MatrixTile columns, int from) {
            rows.multiplyAdd(columns, array, from);
        }
    }

    @Override
    public int bytes() {
        return Integer.BYTES;
    }

    @Override
    public Integer zero() {
        return 0;
    }

    @Override
    public Integer of(Number value) {
        return value.intValue();
    }

    @Override
    public Integer add(Integer a, Integer b) {
        return a + b;
    }

    @Override
    public Integer multiply(Integer a, Integer b) {
        return a * b;
    }

    @Override
    public Integer multiplyAdd(Integer a, Integer b, Integer c) {
        return a * b + c;
    }

    @Override
    public Integer min(Integer a, Integer b) {
        return Math.min(a, b);
    }

    @Override
    public Integer max(Integer a, Integer b) {
        return Math.max(a, b);
    }

    @Override
    public boolean atMost(Integer a, Integer b) {
        return a <= b;
    }

    @Override
    public boolean isNaN(Integer value) {
        return false;
    }

    @Override
    public long order(Integer value) {
        return value;
    }

    @Override
    public Integer fromOrder(long order) {
        return (int) order;
    }

    @Override
    public long length(DeviceArray array) {
        return ((IntArray) array).length();
    }

    @Override
    public Integer get(DeviceArray array, long index) {
        return array instanceof ByteArray bytes ? (int) bytes.get(index) : ((IntArray) array).get(index);
    }

    @Override
    public void set(DeviceArray array, long index, Integer value) {
        ((IntArray) array).set(index, value);
    }

    @Override
    public Quad<Integer> quad(DeviceArray array, long index) {
        return array instanceof ByteArray
                ? NumberType.super.quad(array, index)
                : quadOf(Int4.load((IntArray) array, index));
    }

    @Override
    public void setQuad(DeviceArray array, long index, Quad<Integer> values) {
        wide(values).store((IntArray) array, index);
    }

    @Override
    public KernelArray<Integer> registers(int length) {
        return new IntKernelArray(new int[length]);
    }

    @Override
    public KernelArray<Integer> local(int length) {
        return new IntKernelArray(LocalMemory.ints(length));
    }

    @Override
    public DeviceArray allocate(DeviceArrayFactory factory, long length) {
        return factory.ints(length);
    }

    @Override
    public DeviceArray allocatePinned(DeviceArrayFactory factory, long length) {
        return factory.pinnedInts(length);
    }

    @Override
    public Object download(DeviceArray array) {
        return ((IntArray) array).download();
    }

    @Override
    public void upload(DeviceArray array, Object javaArray) {
        ((IntArray) array).upload((int[]) javaArray);
    }

    @Override
    public Integer total(DeviceArray array) {
        return Arrays.stream(((IntArray) array).download()).sum();
    }

    private static Quad<Integer> quadOf(Int4 values) {
        return new Quad<>(values.x(), values.y(), values.z(), values.w());
    }

    private static Int4 wide(Quad<Integer> values) {
        return new Int4(values.x(), values.y(), values.z(), values.w());
    }
}
