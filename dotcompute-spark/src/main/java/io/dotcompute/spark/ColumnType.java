package io.dotcompute.spark;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.Optional;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;
import scala.collection.Seq;
import scala.collection.mutable.ArraySeq;

/**
 * A column of numbers or strings, or of arrays of them, and the copying between its cells and a batch's Java array.
 *
 * @param depth 0 if a cell is one value, 1 if it is an array of them, and so on
 */
record ColumnType(Element element, boolean isBoxed, int depth) implements Serializable {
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

    /** Spark gives a binary value as a {@code byte[]}, and any other array as a sequence. */
    private static Seq<?> valuesOf(Object cell) {
        return cell instanceof byte[] binary ? new ArraySeq.ofByte(binary) : (Seq<?>) cell;
    }

    static int lengthOf(Object cell) {
        return valuesOf(cell).length();
    }

    /** Whether it has no null, or else only where one is allowed and Java's type can hold it. */
    boolean accepts(@Nullable Object cell, boolean allowsNulls) {
        if (cell == null) {
            return allowsNulls && !cellClass().isPrimitive();
        }
        if (!isArray() || cell instanceof byte[]) {
            return true;
        }
        ColumnType inner = inner();
        return valuesOf(cell).forall(value -> inner.accepts(value, allowsNulls));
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

    void set(Object column, int row, @Nullable Object cell) {
        if (cell == null) {
            return;
        }
        if (isArray()) {
            ((Object[]) column)[row] = inner().copyOf(cell);
        } else if (isBoxed) {
            ((Object[]) column)[row] = element.widen(cell);
        } else {
            element.set(column, row, cell);
        }
    }

    private Object copyOf(Object cells) {
        if (cells instanceof byte[] binary && leaf() == byte.class) {
            return binary.clone();
        }
        Seq<?> values = valuesOf(cells);
        Object array = allocate(values.length());
        Iterator<?> each = values.iterator();
        for (int i = 0; each.hasNext(); i++) {
            set(array, i, each.next());
        }
        return array;
    }

    Object get(Object column, int row) {
        return isArray() ? ((Object[]) column)[row] : element.get(column, row);
    }

    @Override
    public String toString() {
        return cellClass().getSimpleName() + "[]";
    }
}
