package io.dotcompute.launch.internal.scope;

import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.launch.internal.device.ArrayBinding;
import io.dotcompute.launch.internal.device.ArrayBindings;
import io.dotcompute.launch.internal.jvm.UndoLog;
import io.dotcompute.transfer.internal.Allocation;
import io.dotcompute.transfer.internal.DeviceResources;
import io.dotcompute.transfer.internal.ScopeStream;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.Writes;
import io.dotcompute.translate.internal.host.ArrayRows;
import io.dotcompute.translate.internal.host.PackedRows;
import io.dotcompute.translate.internal.table.PackedArguments;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The copies on an OpenCL device of a scope's Java arrays. Copies may share rows, as a matrix and its row do. While one of
 * them has pending writes no other is current, and the writes reach the next one through the Java array.
 */
public final class ScopeBufferCache implements AutoCloseable {
    private final DeviceResources resources;
    private final ScopeStream stream;
    private final UndoLog undoLog;
    private final IdentityHashMap<Object, DeviceCopy> bySource = new IdentityHashMap<>();
    private final List<DeviceCopy> nested = new ArrayList<>();

    ScopeBufferCache(DeviceResources resources, ScopeStream stream, UndoLog undoLog) {
        this.resources = resources;
        this.stream = stream;
        this.undoLog = undoLog;
    }

    public Allocation allocate(ArrayArgument array) {
        long bytes = array.bytes();
        DeviceCopy copy = bySource.get(array.source());
        if (copy != null && copy.allocation.bytes() != bytes) {
            if (copy.current) {
                throw new IllegalArgumentException("The array " + array.name()
                        + " has changed its shape during the scope: call update after such a change");
            }
            remove(array.source());
            copy = null;
        }
        if (copy == null) {
            try {
                copy = new DeviceCopy(stream, resources.allocate(stream, bytes, false), array);
            } catch (RequestTooLargeException e) {
                throw new RequestTooLargeException(
                        "The array " + array.name() + " cannot stay on the device for its scope. " + e.getMessage());
            }
            bySource.put(array.source(), copy);
            if (array.data() instanceof PackedRows) {
                nested.add(copy);
            }
        }
        copy.allocation.checkIntact();
        return copy.allocation;
    }

    /** Uploads what a launch needs and the device lacks. */
    public void refresh(ArrayBindings bindings) {
        for (int i = 0; i < bindings.distinct().size() && !bySource.isEmpty(); i++) {
            ArrayBinding binding = bindings.distinct().get(i);
            Object source = binding.first.source();
            DeviceCopy copy = bySource.get(source);
            if (copy == null) {
                continue;
            }
            ArrayRows rows = ArrayRows.of(binding.first.data());
            if (!nested.isEmpty() && !rows.equals(copy.rows)) {
                // The body has swapped or replaced rows.
                writeBack(copy, List.of());
                copy.current = false;
            }
            if (!copy.current) {
                aliases(source, rows.rows()).forEach(alias -> writeBack(alias, List.of()));
            }
            copy.prepare(binding);
        }
    }

    public void launched(ArrayBindings bindings) {
        for (int i = 0; i < bindings.distinct().size() && !bySource.isEmpty(); i++) {
            ArrayBinding binding = bindings.distinct().get(i);
            Object source = binding.first.source();
            DeviceCopy copy = bySource.get(source);
            if (copy != null) {
                if (copy.pending.isEmpty() && !binding.writes.isEmpty()) {
                    aliases(source, copy.rows.rows()).forEach(alias -> alias.current = false);
                }
                copy.current = true;
                copy.pending = copy.pending.and(binding.writes);
            }
        }
    }

    /** The copies with pending writes whose arrays also lie in these objects. */
    List<DeviceCopy> writtenAmong(PackedArguments objects) {
        return bySource.values().stream()
                .filter(copy -> !copy.pending.isEmpty() && objects.pathToAny(copy.rows.rows()) != null)
                .toList();
    }

    void outdateWrittenBy(PackedArguments objects) {
        for (DeviceCopy copy : bySource.values()) {
            if (objects.writesArraysOf(copy.array.type()) && objects.pathToAny(copy.rows.rows()) != null) {
                copy.current = false;
            }
        }
    }

    /** The copies of other arrays that hold any of this array's rows. */
    private List<DeviceCopy> aliases(Object array, List<Object> rows) {
        DeviceCopy own = bySource.get(array);
        List<DeviceCopy> aliases = new ArrayList<>();
        for (DeviceCopy copy : array instanceof Object[] ? bySource.values() : nested) {
            if (!copy.equals(own) && copy.rows.sharesAny(rows)) {
                aliases.add(copy);
            }
        }
        return aliases;
    }

    /** Brings pending writes to the host early, but for some rows. They are undone if the scope fails. */
    void writeBack(DeviceCopy copy, List<Object> except) {
        if (!copy.pending.isEmpty()) {
            stream.scopeToken().guardWrite(() -> undoLog.keep(copy.array, copy.pending));
            Set<Object> skipped = new HashSet<>(except);
            Object discarded =
                    Array.newInstance(copy.array.type().primitive(), skipped.isEmpty() ? 0 : copy.rows.rowLength());
            copy.download(copy.rows.rows().stream()
                    .map(row -> skipped.contains(row) ? discarded : row)
                    .toList());
            stream.finish();
        }
    }

    public void remove(Object array) {
        DeviceCopy copy = bySource.remove(array);
        if (copy != null) {
            nested.remove(copy);
            copy.allocation.close();
        }
    }

    /** Makes the host's contents of an array count, in place of the device's. */
    void outdate(Object array) {
        List<Object> rows = ArrayRows.rowsOf(array);
        for (DeviceCopy alias : aliases(array, rows)) {
            writeBack(alias, rows);
            alias.current = false;
        }
        DeviceCopy copy = bySource.get(array);
        if (copy != null) {
            copy.current = false;
            copy.pending = Writes.NONE;
        }
    }

    /** Enqueues the download of what launches have written to an array. It arrives with the stream's next wait. */
    void read(Object array) {
        aliases(array, ArrayRows.rowsOf(array)).forEach(alias -> writeBack(alias, List.of()));
        download(bySource.get(array));
    }

    void readAll() {
        bySource.values().forEach(ScopeBufferCache::download);
    }

    private static void download(@Nullable DeviceCopy copy) {
        if (copy != null && !copy.pending.isEmpty()) {
            copy.download(copy.rows.rows());
        }
    }

    @Override
    public void close() {
        bySource.values().forEach(copy -> copy.allocation.close());
        bySource.clear();
        nested.clear();
    }
}
