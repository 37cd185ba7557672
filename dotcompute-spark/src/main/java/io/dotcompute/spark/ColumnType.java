package io.dotcompute.spark;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.Optional;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.collection.Seq;

/** A column of primitives, or of arrays of them, and the copying between its cells and a batch's Java array. */
record ColumnType(Element element, boolean isArray) implements Serializable {
    static ColumnType of(String column, Class<?> type) {
        Class<?> cell = type.getComponentType();
        Optional<ColumnType> found = cell == null
                ? Optional.empty()
                : Element.of(cell.isArray() ? cell.getComponentType() : cell)
                        .map(element -> new ColumnType(element, cell.isArray()));
        return found.orElseThrow(
                () -> new IllegalArgumentException(
                        "Column '" + column + "' cannot be a "
                                + type.getSimpleName()
                                + ". Use float[] for numbers and float[][] for arrays, or the same of boolean, byte, short, int, long or double."));
    }

    static Optional<ColumnType> of(DataType sql) {
        return sql instanceof ArrayType array
                ? Element.of(array.elementType()).map(element -> new ColumnType(element, true))
                : Element.of(sql).map(element -> new ColumnType(element, false));
    }

    DataType sql() {
        return isArray ? DataTypes.createArrayType(element.sql, false) : element.sql;
    }

    boolean holdsEvery(ColumnType other) {
        return isArray == other.isArray && element.holdsEvery(other.element);
    }

    Object allocate(int rows, int length) {
        return isArray
                ? Array.newInstance(element.primitive, rows, length)
                : Array.newInstance(element.primitive, rows);
    }

    void set(Object column, int row, Object cell) {
        if (!isArray) {
            element.set(column, row, cell);
            return;
        }
        Object array = ((Object[]) column)[row];
        scala.collection.Iterator<?> values = ((Seq<?>) cell).iterator();
        for (int i = 0; values.hasNext(); i++) {
            element.set(array, i, values.next());
        }
    }

    Object get(Object column, int row) {
        return isArray ? ((Object[]) column)[row] : element.get(column, row);
    }

    @Override
    public String toString() {
        return element.primitive + (isArray ? "[][]" : "[]");
    }
}
