package io.dotcompute.algorithms;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.launch.DeviceArrayFactory;

/**
 * What differs between int, long, float and double, so that one kernel serves all four. The compiler specialises a kernel
 * for the class that it is given, and removes the boxes.
 *
 * <p>A kernel's {@code DeviceArray} may be given a Java array, so only these methods may touch it.
 */
@SuppressWarnings("ClassInitializationDeadlock") // The implementations are only reached through these constants.
interface NumberType<T extends Number> {
    NumberType<Integer> INT = new Ints();
    NumberType<Long> LONG = new Longs();
    NumberType<Float> FLOAT = new Floats();
    NumberType<Double> DOUBLE = new Doubles();

    int bytes();

    T zero();

    T of(Number value);

    T add(T a, T b);

    T multiply(T a, T b);

    /** {@code a * b + c}, rounded once. */
    T multiplyAdd(T a, T b, T c);

    T min(T a, T b);

    T max(T a, T b);

    boolean atMost(T a, T b);

    boolean isNaN(T value);

    /** A signed integer of this type's width that sorts as {@code Arrays.sort} does: -0 before 0, and every NaN last. */
    long order(T value);

    T fromOrder(long order);

    long length(DeviceArray array);

    /** This and {@link #quad} also widen: small floats to float, and bytes to int. */
    T get(DeviceArray array, long index);

    void set(DeviceArray array, long index, T value);

    default Quad<T> quad(DeviceArray array, long index) {
        return Quad.of(part -> get(array, index + part));
    }

    default void setQuad(DeviceArray array, long index, Quad<T> values) {
        values.forEach((value, part) -> set(array, index + part, value));
    }

    KernelArray<T> registers(int length);

    KernelArray<T> local(int length);

    DeviceArray allocate(DeviceArrayFactory factory, long length);

    /** For results that the host reads next: they come back with the launch, and so cost no second wait. */
    DeviceArray allocatePinned(DeviceArrayFactory factory, long length);

    /** Gives a Java array. */
    Object download(DeviceArray array);

    void upload(DeviceArray array, Object javaArray);

    /** Adds up a short array on the host. */
    T total(DeviceArray array);
}
