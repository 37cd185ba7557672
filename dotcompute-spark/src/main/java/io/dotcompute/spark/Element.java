package io.dotcompute.spark;

import java.lang.invoke.MethodType;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;

/** A type of value that both Spark and kernels have. */
@SuppressWarnings("ImmutableEnumChecker") // Spark's types are constants.
enum Element {
    BOOLEAN(boolean.class, DataTypes.BooleanType, 1),
    BYTE(byte.class, DataTypes.ByteType, 1),
    SHORT(short.class, DataTypes.ShortType, 2),
    INT(int.class, DataTypes.IntegerType, 4),
    LONG(long.class, DataTypes.LongType, 8),
    FLOAT(float.class, DataTypes.FloatType, 4),
    DOUBLE(double.class, DataTypes.DoubleType, 8),
    /** Its size is that of the reference. */
    STRING(String.class, DataTypes.StringType, 8);

    final Class<?> type;
    final Class<?> box;
    final DataType sql;
    final int bytes;

    Element(Class<?> type, DataType sql, int bytes) {
        this.type = type;
        this.box = MethodType.methodType(type).wrap().returnType();
        this.sql = sql;
        this.bytes = bytes;
    }

    static Optional<Element> of(Class<?> type) {
        return Stream.of(values())
                .filter(element -> element.type == type || element.box == type)
                .findFirst();
    }

    static Optional<Element> of(DataType sql) {
        // A collation makes another type, but not another text.
        return sql instanceof StringType
                ? Optional.of(STRING)
                : Stream.of(values()).filter(element -> element.sql.equals(sql)).findFirst();
    }

    boolean holdsEvery(Element other) {
        return this == other
                || (other != BOOLEAN && this != STRING && bytes > other.bytes && !(other == FLOAT && this == LONG));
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
            case STRING -> ((String[]) array)[index] = (String) value;
        }
    }

    /** The value in this type's box. */
    Object widen(Object value) {
        return switch (this) {
            case BOOLEAN, STRING -> value;
            case BYTE -> (Object) ((Number) value).byteValue();
            case SHORT -> (Object) ((Number) value).shortValue();
            case INT -> (Object) ((Number) value).intValue();
            case LONG -> (Object) ((Number) value).longValue();
            case FLOAT -> (Object) ((Number) value).floatValue();
            case DOUBLE -> (Object) ((Number) value).doubleValue();
        };
    }

    Object zero() {
        return this == STRING ? "" : this == BOOLEAN ? (Object) false : widen(0);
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
            case STRING -> ((String[]) array)[index];
        };
    }
}
