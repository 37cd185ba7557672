package io.dotcompute.spark;

import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/**
 * A struct whose fields Spark's optimizer cannot see. It would otherwise renumber the fields that a query uses, in the
 * belief that it had pruned the others from the rows.
 */
final class OpaqueStruct extends UserDefinedType<InternalRow> {
    private static final long serialVersionUID = 1;

    private final StructType struct;

    OpaqueStruct(StructType struct) {
        this.struct = struct;
    }

    @Override
    public DataType sqlType() {
        return struct;
    }

    @Override
    public Object serialize(InternalRow row) {
        return row;
    }

    @Override
    public InternalRow deserialize(Object row) {
        return (InternalRow) row;
    }

    @Override
    public Class<InternalRow> userClass() {
        return InternalRow.class;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof OpaqueStruct opaque && struct.equals(opaque.struct);
    }

    @Override
    public int hashCode() {
        return struct.hashCode();
    }
}
