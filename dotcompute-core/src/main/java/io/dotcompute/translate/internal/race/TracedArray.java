package io.dotcompute.translate.internal.race;

import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.host.PackedRecords;
import io.dotcompute.translate.internal.host.PackedRows;
import io.dotcompute.translate.internal.host.RecordLayout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An argument, or an array in local memory, during one check.
 *
 * @param heads each element's list of {@link AccessRecords}, shared with its aliases; null if no item can write it
 * @param offset of its element 0 in {@code heads}
 * @param stride the primitives in each element
 * @param rowLengths of a nested array, from the innermost
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record TracedArray(
        String name, boolean local, int @Nullable [] heads, int offset, int stride, List<Integer> rowLengths) {

    static TracedArray of(ArrayArgument argument, int @Nullable [] heads, int offset) {
        int stride = argument.data() instanceof PackedRecords records
                ? RecordLayout.of(records.source().getClass().getComponentType())
                        .stride()
                : 1;
        List<Integer> rowLengths = new ArrayList<>();
        if (argument.data() instanceof PackedRows rows) {
            for (Class<?> row = rows.source().getClass().getComponentType();
                    row.isArray();
                    row = row.getComponentType()) {
                rowLengths.add(0, rows.length(rowLengths.size() + 1));
            }
        }
        return new TracedArray(argument.name(), false, heads, offset, stride, rowLengths);
    }

    /** An element as the kernel's author would write it, such as {@code grid[2][7]}. */
    String describe(int element) {
        StringBuilder indices = new StringBuilder();
        int rest = (element - offset) / stride;
        for (int length : rowLengths) {
            indices.insert(0, "[" + rest % length + "]");
            rest /= length;
        }
        return name + "[" + rest + "]" + indices;
    }
}
