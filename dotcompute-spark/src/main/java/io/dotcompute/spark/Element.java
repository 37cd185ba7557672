package io.dotcompute.spark;

import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** A primitive type that both Spark and kernels have. */
@SuppressWarnings("ImmutableEnumChecker") // Spark's types are constants.
enum Element {
    BOOLEAN(boolean.class, DataTypes.BooleanType, 1),
    BYTE(byte.class, DataTypes.ByteType, 1),
    SHORT(short.class, DataTypes.ShortType, 2),
    INT(int.class, DataTypes.IntegerType, 4),
    LONG(long.class, DataTypes.LongType, 8),
    FLOAT(float.class, DataTypes.FloatType, 4),
    DOUBLE(double.class, DataTypes.DoubleType, 8);

    final Class<?> primitive;
    final DataType sql;
    final int bytes;

    Element(Class<?> primitive, DataType sql, int bytes) {
        this.primitive = primitive;
        this.sql = sql;
        this.bytes = bytes;
    }

    static Optional<Element> of(Class<?> primitive) {
        return Stream.of(values())
                .filter(element -> element.primitive == primitive)
                .findFirst();
    }

    static Optional<Element> of(DataType sql) {
        return Stream.of(values()).filter(element -> element.sql.equals(sql)).findFirst();
    }

    boolean holdsEvery(Element other) {
        return this == other || (other != BOOLEAN && bytes > other.bytes && !(other == FLOAT && this == LONG));
    }

    // java.lang.reflect.Array would do, but makes a native call for each value.
    void set(Object array, int index, Object value) {
        switch (this) {
            case BOOLEAN -> ((boolean[]) array)[index] = (Boolean) value;
            case BYTE -> ((byte[]) array)[index] = (Byte) value;
            case SHORT -> ((short[]) array)[index] = ((Number) value).shortValue();
            case INT -> ((int[]) array)[index] = ((Number) value).intValue();
            case LONG -> ((long[]) array)[index] = ((Number) value).longValue();
            case FLOAT -> ((float[]) array)[index] = ((Number) value).floatValue();
            case DOUBLE -> ((double[]) array)[index] = ((Number) value).doubleValue();
        }
    }

    Object get(Object array, int index) {
        return switch (this) {
            case BOOLEAN -> (Object) ((boolean[]) array)[index];
            case BYTE -> (Object) ((byte[]) array)[index];
            case SHORT -> (Object) ((short[]) array)[index];
            case INT -> (Object) ((int[]) array)[index];
            case LONG -> (Object) ((long[]) array)[index];
            case FLOAT -> (Object) ((float[]) array)[index];
            case DOUBLE -> (Object) ((double[]) array)[index];
        };
    }
}
