package io.dotcompute.translate.internal.call;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.PackedArray;
import io.dotcompute.translate.internal.analysis.MemoryEffects;
import io.dotcompute.translate.internal.host.BadArgumentException;
import io.dotcompute.translate.internal.host.FlatArray;
import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.host.HostUses;
import io.dotcompute.translate.internal.host.PackedBuffer;
import io.dotcompute.translate.internal.host.PackedRows;
import io.dotcompute.translate.internal.host.RawBits;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Input;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.table.Column;
import io.dotcompute.translate.internal.table.PackedArguments;
import io.dotcompute.translate.internal.table.Tables;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The inputs and arrays that a kernel takes from the host. Reads their values for each call. Safe from many threads.
 */
final class Parameters {
    /** The values of one call. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Values(
            long[] inputs,
            List<ArrayArgument> arrays,
            @Nullable Object[] arguments,
            @Nullable Object[] shown,
            @Nullable PackedArguments objects) {
        long[] lengths() {
            return arrays.stream().mapToLong(ArrayArgument::length).toArray();
        }
    }

    private record Slot(Memory memory, boolean read, boolean written) {}

    final List<Node> inputs;
    final List<Memory> arrays;
    final HostUses uses;
    final Tables tables;
    private final @Nullable Function<@Nullable Object[], PackedArguments> packing;
    private final Input[] sources;
    private final Slot[] slots;
    /** The arrays, then those of which only a length is used. */
    private final List<HostPath> paths;

    private final int[] pathOfInput;
    private final HostPath[] allPaths;

    Parameters(Graph graph, MemoryEffects effects, HostUses uses, Tables tables) {
        this.tables = tables;
        this.uses = uses;
        inputs = graph.leaves(Op.INPUT);
        arrays = graph.memories().stream()
                .filter(memory -> memory.space() == Memory.Space.GLOBAL)
                .toList();
        sources = inputs.stream().map(input -> input.detail(Input.class)).toArray(Input[]::new);
        slots = arrays.stream()
                .map(memory -> new Slot(memory, effects.reads(memory), effects.writes(memory)))
                .toArray(Slot[]::new);
        paths = Stream.concat(
                        arrays.stream().map(Memory::path),
                        Arrays.stream(sources)
                                .flatMap(input -> input instanceof Input.Length length
                                        ? Stream.of(length.array())
                                        : Stream.empty()))
                .distinct()
                .toList();
        allPaths = Stream.concat(
                        paths.stream(),
                        Arrays.stream(sources)
                                .flatMap(input -> input instanceof Input.Scalar scalar
                                        ? Stream.of(scalar.path())
                                        : Stream.empty()))
                .toArray(HostPath[]::new);
        pathOfInput = Arrays.stream(sources)
                .mapToInt(input -> input instanceof Input.Length length ? paths.indexOf(length.array()) : -1)
                .toArray();
        packing = tables.packing(
                columnsAmong(Stream.of(allPaths)),
                columnsAmong(arrays.stream().filter(effects::writes).map(Memory::path)));
    }

    private static Set<Column> columnsAmong(Stream<HostPath> paths) {
        return paths.flatMap(path ->
                        path instanceof HostPath.Packed packed ? Stream.of((Column) packed.column()) : Stream.empty())
                .collect(Collectors.toSet());
    }

    /** Whether any of them lies in a table. */
    boolean hasTables() {
        return packing != null;
    }

    boolean hasSnapshot() {
        return tables.schema().classes().keySet().stream().anyMatch(place -> place.snapshot() != null);
    }

    /** Whether any of them comes from a field that could change while the kernel runs. */
    boolean canChange() {
        return Stream.of(allPaths).anyMatch(HostPath::isMutable);
    }

    /** @throws UnknownClasses if the kernel must be translated again for these arguments */
    Values read(@Nullable Object[] given) {
        PackedArguments objects = packing == null ? null : packing.apply(given);
        @Nullable Object[] arguments = given;
        if (objects != null) {
            arguments = Arrays.copyOf(given, given.length + 1, Object[].class);
            arguments[given.length] = objects;
        }
        Object[] data = new Object[paths.size()];
        boolean hasRows = false;
        for (int i = 0; i < data.length; i++) {
            Object value = paths.get(i).require(arguments);
            data[i] = value instanceof Object[] nested
                    ? FlatArray.of(nested, paths.get(i).name())
                    : value;
            hasRows |= data[i] instanceof PackedRows || data[i] instanceof PackedBuffer;
        }
        long[] bits = new long[sources.length];
        for (int i = 0; i < bits.length; i++) {
            if (sources[i] instanceof Input.Scalar scalar) {
                bits[i] = RawBits.of(scalar.path().require(arguments));
            } else if (sources[i] instanceof Input.Length length) {
                bits[i] = length(data[pathOfInput[i]], length, inputs.get(i).type());
            }
        }
        ArrayArgument[] bound = new ArrayArgument[slots.length];
        for (int i = 0; i < bound.length; i++) {
            Memory memory = slots[i].memory;
            bound[i] = new ArrayArgument(
                    memory.name(), data[i], memory.element(), elements(data[i]), slots[i].read, slots[i].written);
        }
        if (hasRows) {
            SharedArrays.refuseSharedRows(bound);
        }
        if (objects != null) {
            SharedArrays.refuseSecondCopies(bound, objects);
        }
        return new Values(bits, List.of(bound), arguments, uses.readShown(arguments), objects);
    }

    /** What a call has passed for one of the {@link #arrays}. */
    ArrayArgument argument(Memory array, Values values) {
        return values.arrays().get(arrays.indexOf(array));
    }

    /** Sets the inputs that come from the grid. */
    void complete(long[] values, Grid grid) {
        for (int i = 0; i < values.length; i++) {
            if (sources[i] instanceof Input.SharedLength shared) {
                values[i] = grid.sharedMemoryBytes() / shared.element().bytes();
            }
        }
    }

    private static long elements(Object data) {
        return data instanceof DeviceArray array
                ? array.length()
                : data instanceof PackedArray flat ? flat.length() : Array.getLength(data);
    }

    private static long length(Object data, Input.Length input, Type type) {
        long length = data instanceof PackedRows rows
                ? rows.length(input.dimension())
                : elements(data instanceof FlatArray flat ? flat.source() : data);
        if (length > type.max()) {
            throw new BadArgumentException("'" + input.array().name() + "' has " + length
                    + " elements, too many for a Java array: declare it as a device array");
        }
        return length;
    }
}
