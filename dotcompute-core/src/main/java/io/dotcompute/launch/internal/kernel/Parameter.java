package io.dotcompute.launch.internal.kernel;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.SmallFloatArray;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.memory.DeviceBuffer;
import io.dotcompute.memory.PooledBufferHandle;
import io.dotcompute.program.internal.ValueType;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a kernel accepts at one place in its arguments.
 *
 * @param declared the type as the kernel's source spells it
 * @param type the Java type, which for a pointer of OpenCL C is an array; null if that kind does not say
 * @param valueType set for the kind {@link Kind#VALUE} alone
 */
public record Parameter(
        String name,
        String declared,
        Kind kind,
        @Nullable Class<?> type,
        @Nullable ValueType valueType) {
    private static final List<Class<?>> WIDENING =
            List.of(byte.class, short.class, int.class, long.class, float.class, double.class);
    private static final Map<Class<?>, Class<?>> UNBOXED = Map.of(
            Boolean.class,
            boolean.class,
            Byte.class,
            byte.class,
            Character.class,
            char.class,
            Short.class,
            short.class,
            Integer.class,
            int.class,
            Long.class,
            long.class,
            Float.class,
            float.class,
            Double.class,
            double.class);

    /** How an argument is matched. */
    public enum Kind {
        JAVA,
        /** A number of OpenCL C. */
        SCALAR,
        /** A global or constant pointer of OpenCL C. */
        POINTER,
        /** A vector, a struct or a typedef of OpenCL C, which its {@link ValueType} checks. */
        VALUE,
        /** An image or a sampler. */
        UNSUPPORTED
    }

    Parameter(String name, String declared, Kind kind, @Nullable Class<?> type) {
        this(name, declared, kind, type, null);
    }

    public static Class<?> unboxed(Class<?> type) {
        return UNBOXED.getOrDefault(type, type);
    }

    boolean isJavaArray() {
        return kind == Kind.JAVA && requireNonNull(type).isArray();
    }

    /** For a {@link Kind#VALUE} it throws the reason, as a {@code BadArgumentException}, in place of false. */
    boolean accepts(Class<?> given) {
        Class<?> plain = unboxed(given);
        return switch (kind) {
            case JAVA -> acceptsInJava(requireNonNull(type), given);
            case SCALAR -> widens(plain, requireNonNull(type)) || sameBits(plain, type);
            case POINTER ->
                (given == SmallFloatArray.class ? pointsTo(ElementType.HALF) : pointsTo(elementOf(given)))
                        || DeviceBuffer.class.isAssignableFrom(given)
                        || PooledBufferHandle.class.isAssignableFrom(given);
            case VALUE -> {
                requireNonNull(valueType).check(given);
                yield true;
            }
            case UNSUPPORTED -> false;
        };
    }

    private static boolean acceptsInJava(Class<?> wanted, Class<?> given) {
        if (wanted.isPrimitive()) {
            return widens(unboxed(given), wanted);
        }
        if (wanted == DeviceArray.class) {
            return flatElementOf(given) != null;
        }
        ElementType element = flatElementOf(wanted);
        Class<?> boxed =
                given.isPrimitive() ? MethodType.methodType(given).wrap().returnType() : given;
        return wanted.isAssignableFrom(boxed) || (element != null && element == flatElementOf(given));
    }

    private boolean pointsTo(@Nullable ElementType given) {
        // A pointer to half also takes shorts, as raw bits, but would misread bfloat16s.
        return given != null
                && !(given == ElementType.BFLOAT16 && declared.startsWith("half") && type != null)
                && (type == null
                        || given.raw().primitive() == type.getComponentType()
                        || sameBits(given.raw().primitive(), type.getComponentType()));
    }

    private static boolean widens(Class<?> from, Class<?> to) {
        int rank = WIDENING.indexOf(from == char.class ? int.class : from);
        return from == to || (rank >= 0 && rank <= WIDENING.indexOf(to));
    }

    /** OpenCL C has no type of its own for Java's booleans and chars. */
    private static boolean sameBits(Class<?> given, Class<?> wanted) {
        return (given == boolean.class && wanted == byte.class) || (given == char.class && wanted == short.class);
    }

    /** The element of a device array, or of a primitive Java array with one dimension. */
    static @Nullable ElementType flatElementOf(Class<?> type) {
        return type.isArray() ? ElementType.ofPrimitive(type.getComponentType()) : ElementType.ofDeviceArray(type);
    }

    /** As {@link #flatElementOf}, with any number of dimensions. */
    static @Nullable ElementType elementOf(Class<?> type) {
        Class<?> row = type;
        while (row.isArray() && row.getComponentType().isArray()) {
            row = row.getComponentType();
        }
        return flatElementOf(row);
    }

    /** Converts an accepted number to this parameter's type. */
    Object convert(Object value) {
        if (type == null || !type.isPrimitive() || unboxed(value.getClass()) == type) {
            return value;
        }
        Number number = value instanceof Character letter
                ? Integer.valueOf(letter)
                : value instanceof Boolean flag ? Integer.valueOf(flag ? 1 : 0) : (Number) value;
        return switch (requireNonNull(ElementType.ofPrimitive(type))) {
            case BOOLEAN, BYTE -> (Object) number.byteValue();
            case CHAR, SHORT -> (Object) number.shortValue();
            case INT -> (Object) number.intValue();
            case LONG -> (Object) number.longValue();
            case FLOAT, HALF, BFLOAT16 -> (Object) number.floatValue();
            case DOUBLE -> (Object) number.doubleValue();
        };
    }

    @Override
    public String toString() {
        return declared + " " + name;
    }
}
