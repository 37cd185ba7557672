package io.dotcompute.spark;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * A column of numbers or strings, or of arrays of them, and the copying between its cells and a batch's Java array.
 *
 * @param depth 0 if a cell is one value, 1 if it is an array of them, and so on
 */
record ColumnType(Element element, boolean isBoxed, int depth) implements Serializable {
    /** In place of a size. */
    static final long REFUSED = -1;

    /** A small object or an array's header, with the reference to it. */
    private static final long OBJECT_BYTES = 24;

    /** For {@link Batch#inputAsIs}. */
    static ColumnType ofAny(String column, Class<?> type) {
        return find(type)
                .orElseThrow(() -> refusal(
                        column, type, "Use an array, of any depth, of String, a primitive but char, or its box."));
    }

    static ColumnType ofInput(String column, Class<?> type) {
        return find(type)
                .filter(found -> !found.isBoxed && found.depth <= 1)
                .orElseThrow(
                        () -> refusal(
                                column,
                                type,
                                "Use float[] for numbers and float[][] for arrays, or the same of boolean, byte, short, int, long, double or String. For boxes and deeper arrays, use inputAsIs."));
    }

    static ColumnType ofOutput(String column, Class<?> type) {
        return find(type)
                .filter(found -> found.leaf().isPrimitive() && found.depth <= 1)
                .orElseThrow(
                        () -> refusal(
                                column,
                                type,
                                "For an output, use float[] for numbers and float[][] for arrays, or the same of boolean, byte, short, int, long or double."));
    }

    private static IllegalArgumentException refusal(String column, Class<?> type, String remedy) {
        return new IllegalArgumentException(
                "Column '" + column + "' cannot be a " + type.getSimpleName() + ". " + remedy);
    }

    private static Optional<ColumnType> find(Class<?> type) {
        Class<?> cell = type.getComponentType();
        if (cell == null) {
            return Optional.empty();
        }
        return cell.isArray()
                ? find(cell).map(ColumnType::nested)
                : Element.of(cell).map(element -> new ColumnType(element, cell != element.type, 0));
    }

    static Optional<ColumnType> of(DataType sql) {
        if (sql.equals(DataTypes.BinaryType)) {
            return Optional.of(new ColumnType(Element.BYTE, false, 1));
        }
        return sql instanceof ArrayType array
                ? of(array.elementType()).map(ColumnType::nested)
                : Element.of(sql).map(element -> new ColumnType(element, false, 0));
    }

    private ColumnType nested() {
        return new ColumnType(element, isBoxed, depth + 1);
    }

    /** One of this type's cells, seen as a column. */
    private ColumnType inner() {
        return new ColumnType(element, isBoxed, depth - 1);
    }

    boolean isArray() {
        return depth > 0;
    }

    private Class<?> leaf() {
        return isBoxed ? element.box : element.type;
    }

    private Class<?> cellClass() {
        return isArray() ? inner().cellClass().arrayType() : leaf();
    }

    DataType sql() {
        return isArray() ? DataTypes.createArrayType(inner().sql(), false) : element.sql;
    }

    boolean holdsEvery(ColumnType other) {
        return depth == other.depth && element.holdsEvery(other.element);
    }

    /** A cell that is an array, or a binary value as an array of bytes. */
    static ArrayData arrayAt(SpecializedGetters cells, int place, DataType sql) {
        return sql instanceof ArrayType
                ? cells.getArray(place)
                : UnsafeArrayData.fromPrimitiveArray(cells.getBinary(place));
    }

    private static DataType elementOf(DataType sql) {
        return sql instanceof ArrayType array ? array.elementType() : DataTypes.ByteType;
    }

    private boolean hasPrimitiveCells() {
        return !isArray() && leaf().isPrimitive();
    }

    /** About what a cell takes in a batch. {@link #REFUSED} if it has a null that is not allowed, or that Java's type cannot hold. */
    long heapBytes(SpecializedGetters cells, int place, DataType sql, boolean allowsNulls) {
        if (cells.isNullAt(place)) {
            return allowsNulls && !hasPrimitiveCells() ? element.bytes : REFUSED;
        }
        if (hasPrimitiveCells()) {
            return element.bytes;
        }
        if (!isArray()) {
            // Text is copied twice, to a string and then to the kernel's characters.
            return element == Element.STRING
                    ? 2 * OBJECT_BYTES + 3L * cells.getUTF8String(place).numBytes()
                    : OBJECT_BYTES + element.bytes;
        }
        ArrayData values = arrayAt(cells, place, sql);
        ColumnType inner = inner();
        if (inner.hasPrimitiveCells() && !(sql instanceof ArrayType array && array.containsNull())) {
            return OBJECT_BYTES + (long) values.numElements() * element.bytes;
        }
        long total = OBJECT_BYTES;
        for (int i = 0; i < values.numElements(); i++) {
            long bytes = inner.heapBytes(values, i, elementOf(sql), allowsNulls);
            if (bytes == REFUSED) {
                return REFUSED;
            }
            total += bytes;
        }
        return total;
    }

    /** Its cells are zeros or nulls. */
    Object allocate(int rows) {
        return Array.newInstance(cellClass(), rows);
    }

    /** For primitives, or arrays of them. */
    Object zeros(int rows, int length) {
        return isArray() ? Array.newInstance(leaf(), rows, length) : allocate(rows);
    }

    /** Zeros and empty strings, so that a translation meets every class that real rows will have. */
    Object placeholder(int rows, int length, boolean endsWithNull) {
        Object column = allocate(rows);
        for (int row = 0; column instanceof Object[] cells && row < (endsWithNull ? rows - 1 : rows); row++) {
            cells[row] =
                    isArray() ? inner().placeholder(depth == 1 ? length : 2, length, endsWithNull) : element.zero();
        }
        return column;
    }

    /** Copies a cell of Spark's, whose type may be narrower, to a batch's array. */
    void read(SpecializedGetters cells, int place, DataType sql, Object column, int row) {
        if (cells.isNullAt(place)) {
            return;
        }
        if (isArray()) {
            ((Object[]) column)[row] = inner().copyOf(arrayAt(cells, place, sql), elementOf(sql));
        } else if (isBoxed) {
            ((Object[]) column)[row] = element.widen(cells.get(place, sql));
        } else {
            element.read(cells, place, sql, column, row);
        }
    }

    private Object copyOf(ArrayData values, DataType sql) {
        Object array = allocate(values.numElements());
        for (int i = 0; i < values.numElements(); i++) {
            read(values, i, sql, array, i);
        }
        return array;
    }

    /** Copies an output to a cell of Spark's. */
    void write(Object column, int row, InternalRow cells, int place) {
        if (isArray()) {
            cells.update(place, ArrayData.toArrayData(((Object[]) column)[row]));
        } else {
            element.write(column, row, cells, place);
        }
    }

    @Override
    public String toString() {
        return cellClass().getSimpleName() + "[]";
    }
}
