package io.dotcompute.translate.internal.call;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.host.BadArgumentException;
import io.dotcompute.translate.internal.host.PackedBuffer;
import io.dotcompute.translate.internal.host.PackedRecords;
import io.dotcompute.translate.internal.host.PackedRows;
import io.dotcompute.translate.internal.table.PackedArguments;
import io.dotcompute.translate.internal.table.PackedColumn;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Refuses a call that would give the device two copies of an array that the kernel writes. */
final class SharedArrays {
    private SharedArrays() {}

    /**
     * Each occurrence of a row is copied to the device separately, so a write to one copy would not show in the other.
     */
    static void refuseSharedRows(ArrayArgument[] arguments) {
        IdentityHashMap<Object, ArrayArgument> owners = new IdentityHashMap<>();
        Set<Object> written = Arrays.stream(arguments)
                .filter(ArrayArgument::written)
                .map(ArrayArgument::data)
                .collect(Collectors.toSet());
        Set<Object> visited = new HashSet<>();
        for (ArrayArgument argument : arguments) {
            if (written.isEmpty() || argument.length() == 0 || !visited.add(argument.data())) {
                continue;
            }
            if (argument.written()
                    && argument.data() instanceof PackedBuffer buffer
                    && buffer.source().isReadOnly()) {
                throw new BadArgumentException("'" + argument.name() + "' is read-only");
            }
            for (Object row : rowsOf(argument.data())) {
                ArrayArgument other = owners.put(row, argument);
                if (other != null && (written.contains(other.data()) || written.contains(argument.data()))) {
                    throw new BadArgumentException("an array or a row that is written is in both '" + other.name()
                            + "' and '" + argument.name() + "', or twice in one: give each its own");
                }
            }
        }
    }

    /** An array that is captured and also lies in an object has two copies, which a write would make differ. */
    static void refuseSecondCopies(ArrayArgument[] arguments, PackedArguments objects) {
        for (ArrayArgument argument : arguments) {
            if (!(argument.data() instanceof DeviceArray)
                    && !(argument.data() instanceof PackedColumn)
                    && (argument.written() || objects.writesArraysOf(argument.type()))) {
                String path = objects.pathToAny(
                        argument.data() instanceof PackedRecords records
                                ? List.of(records.source())
                                : rowsOf(argument.data()));
                if (path != null) {
                    throw new BadArgumentException("an array that is written is both '" + argument.name() + "' and '"
                            + path + "': reach it in one way only");
                }
            }
        }
    }

    private static List<Object> rowsOf(Object data) {
        if (data instanceof PackedBuffer buffer && buffer.source().hasArray()) {
            return List.of(buffer.source().array());
        }
        return data instanceof PackedRows rows ? rows.rows() : List.of(data);
    }
}
