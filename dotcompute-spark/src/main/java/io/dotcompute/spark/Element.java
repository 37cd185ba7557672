package io.dotcompute.spark;

import java.lang.invoke.MethodType;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.ShortType;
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

    /** Copies a cell of Spark's, of a type that this one holds, to an array of this type. */
    void read(SpecializedGetters cells, int place, DataType from, Object array, int index) {
        switch (this) {
            case BOOLEAN -> ((boolean[]) array)[index] = cells.getBoolean(place);
            case BYTE -> ((byte[]) array)[index] = cells.getByte(place);
            case SHORT -> ((short[]) array)[index] = (short) intAt(cells, place, from);
            case INT -> ((int[]) array)[index] = intAt(cells, place, from);
            case LONG ->
                ((long[]) array)[index] = from instanceof LongType ? cells.getLong(place) : intAt(cells, place, from);
            case FLOAT ->
                ((float[]) array)[index] =
                        from instanceof FloatType ? cells.getFloat(place) : intAt(cells, place, from);
            case DOUBLE -> ((double[]) array)[index] = doubleAt(cells, place, from);
            case STRING ->
                ((String[]) array)[index] = cells.getUTF8String(place).toString();
        }
    }

    private static int intAt(SpecializedGetters cells, int place, DataType from) {
        return from instanceof IntegerType
                ? cells.getInt(place)
                : from instanceof ShortType ? cells.getShort(place) : cells.getByte(place);
    }

    private static double doubleAt(SpecializedGetters cells, int place, DataType from) {
        return from instanceof DoubleType
                ? cells.getDouble(place)
                : from instanceof FloatType ? (double) cells.getFloat(place) : intAt(cells, place, from);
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

    void write(Object array, int index, InternalRow cells, int place) {
        switch (this) {
            case BOOLEAN -> cells.setBoolean(place, ((boolean[]) array)[index]);
            case BYTE -> cells.setByte(place, ((byte[]) array)[index]);
            case SHORT -> cells.setShort(place, ((short[]) array)[index]);
            case INT -> cells.setInt(place, ((int[]) array)[index]);
            case LONG -> cells.setLong(place, ((long[]) array)[index]);
            case FLOAT -> cells.setFloat(place, ((float[]) array)[index]);
            case DOUBLE -> cells.setDouble(place, ((double[]) array)[index]);
            case STRING -> throw new IllegalStateException("No output is a string");
        }
    }
}
