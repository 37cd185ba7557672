package io.dotcompute.algorithms;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.launch.DeviceArrayFactory;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An element type, with the means to call its overloads and to say what Java would do. */
enum Kind {
    INT(int.class, Number::intValue, List.of(Integer.MIN_VALUE, Integer.MAX_VALUE, 0, -1)),
    LONG(long.class, Number::longValue, List.of(Long.MIN_VALUE, Long.MAX_VALUE, 0L, -1L)),
    FLOAT(
            float.class,
            Number::floatValue,
            List.of(0f, -0f, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.MIN_VALUE, -Float.MAX_VALUE)),
    DOUBLE(
            double.class,
            Number::doubleValue,
            List.of(
                    0.0,
                    -0.0,
                    Double.POSITIVE_INFINITY,
                    Double.NEGATIVE_INFINITY,
                    Double.MIN_VALUE,
                    -Double.MAX_VALUE));

    /** Round the edges of quads, tiles and groups, then enough for several tiles in each group. */
    static final List<Integer> LENGTHS = List.of(0, 1, 2, 5, 31, 256, 1023, 4096, 4097, 12_289, 150_001);

    @SuppressWarnings("ImmutableEnumChecker")
    private final UnaryOperator<Number> convert;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Number> edges;

    private final Class<?> primitive;

    Kind(Class<?> primitive, UnaryOperator<Number> convert, List<Number> edges) {
        this.primitive = primitive;
        this.convert = convert;
        this.edges = edges;
    }

    boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    Number of(Number value) {
        return convert.apply(value);
    }

    Object array(List<? extends Number> values) {
        Object array = Array.newInstance(primitive, values.size());
        for (int i = 0; i < values.size(); i++) {
            Array.set(array, i, of(values.get(i)));
        }
        return array;
    }

    Object zeros(int length) {
        return Array.newInstance(primitive, length);
    }

    static List<Number> list(Object array) {
        return IntStream.range(0, Array.getLength(array))
                .mapToObj(i -> (Number) Array.get(array, i))
                .toList();
    }

    /** Whole numbers whose sums are exact in floating point. Integers get any bits, so that their sums wrap. */
    List<Number> summable(int length, long seed) {
        Random random = new Random(seed);
        return Stream.generate(() -> of(isFloating() ? random.nextInt(15) - 7L : random.nextLong()))
                .limit(length)
                .toList();
    }

    /** Any bits, with many ties and the type's edge cases. */
    List<Number> wild(int length, long seed, boolean withNaNs) {
        Random random = new Random(seed);
        return Stream.generate(() -> switch (random.nextInt(8)) {
                    case 0 -> edges.get(random.nextInt(edges.size()));
                    case 1, 2 -> of(random.nextInt(7) - 3);
                    case 3 -> fromBits(random.nextInt(20) == 0 ? -1 - random.nextInt(9) : random.nextLong());
                    default -> fromBits(random.nextLong());
                })
                .filter(value -> withNaNs || !Double.isNaN(value.doubleValue()))
                .limit(length)
                .toList();
    }

    private Number fromBits(long bits) {
        return switch (this) {
            case INT, LONG -> of(bits);
            case FLOAT -> (Number) Float.intBitsToFloat((int) bits);
            case DOUBLE -> (Number) Double.longBitsToDouble(bits);
        };
    }

    Comparator<Number> order() {
        return isFloating()
                ? Comparator.comparingDouble(Number::doubleValue)
                : Comparator.comparingLong(Number::longValue);
    }

    /** Calls the one overload that takes these arguments. */
    static Object call(Object receiver, Class<?> type, String name, Object... arguments) {
        Method method = Stream.of(type.getMethods())
                .filter(candidate -> candidate.getName().equals(name) && takes(candidate, arguments))
                .findFirst()
                .orElseThrow();
        try {
            return method.invoke(receiver, arguments);
        } catch (InvocationTargetException e) {
            throw (RuntimeException) e.getCause();
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    static Object call(Algorithms algorithms, String name, Object... arguments) {
        return call(algorithms, Algorithms.class, name, arguments);
    }

    static DeviceArray upload(DeviceArrayFactory factory, Object array) {
        return (DeviceArray) call(factory, DeviceArrayFactory.class, "upload", array);
    }

    static Object download(DeviceArray array) {
        return io.dotcompute.algorithms.Arguments.typeOf("array", array).download(array);
    }

    private static boolean takes(Method method, Object[] arguments) {
        MethodType boxed =
                MethodType.methodType(void.class, method.getParameterTypes()).wrap();
        return boxed.parameterCount() == arguments.length
                && IntStream.range(0, arguments.length)
                        .allMatch(i -> boxed.parameterType(i).isInstance(arguments[i]));
    }
}
