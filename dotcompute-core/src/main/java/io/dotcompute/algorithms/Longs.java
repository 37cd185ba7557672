package io.dotcompute.algorithms;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.launch.DeviceArrayFactory;
import java.util.Arrays;

record Longs() implements NumberType<Long> {
    @SuppressWarnings("ArrayRecordComponent") // Kernels can make no other kind of object.
    private record LongKernelArray(long[] array) implements KernelArray<Long> {
        @Override
        public Long get(int index) {
            return array[index];
        }

        @Override
        public void set(int index, Long value) {
            array[index] = value;
        }
    }

    @Override
    public int bytes() {
        return Long.BYTES;
    }

    @Override
    public Long zero() {
        return 0L;
    }

    @Override
    public Long of(Number value) {
        return value.longValue();
    }

    @Override
    public Long add(Long a, Long b) {
        return a + b;
    }

    @Override
    public Long multiply(Long a, Long b) {
        return a * b;
    }

    @Override
    public Long multiplyAdd(Long a, Long b, Long c) {
        return a * b + c;
    }

    @Override
    public Long min(Long a, Long b) {
        return Math.min(a, b);
    }

    @Override
    public Long max(Long a, Long b) {
        return Math.max(a, b);
    }

    @Override
    public boolean atMost(Long a, Long b) {
        return a <= b;
    }

    @Override
    public boolean isNaN(Long value) {
        return false;
    }

    @Override
    public long order(Long value) {
        return value;
    }

    @Override
    public Long fromOrder(long order) {
        return order;
    }

    @Override
    public long length(DeviceArray array) {
        return ((LongArray) array).length();
    }

    @Override
    public Long get(DeviceArray array, long index) {
        return ((LongArray) array).get(index);
    }

    @Override
    public void set(DeviceArray array, long index, Long value) {
        ((LongArray) array).set(index, value);
    }

    @Override
    public KernelArray<Long> registers(int length) {
        return new LongKernelArray(new long[length]);
    }

    @Override
    public KernelArray<Long> local(int length) {
        return new LongKernelArray(LocalMemory.longs(length));
    }

    @Override
    public DeviceArray allocate(DeviceArrayFactory factory, long length) {
        return factory.longs(length);
    }

    @Override
    public DeviceArray allocatePinned(DeviceArrayFactory factory, long length) {
        return factory.pinnedLongs(length);
    }

    @Override
    public Object download(DeviceArray array) {
        return ((LongArray) array).download();
    }

    @Override
    public void upload(DeviceArray array, Object javaArray) {
        ((LongArray) array).upload((long[]) javaArray);
    }

    @Override
    public Long total(DeviceArray array) {
        return Arrays.stream(((LongArray) array).download()).sum();
    }
}
