package io.dotcompute.launch.internal.scope;

import io.dotcompute.launch.internal.device.ArrayBinding;
import io.dotcompute.memory.internal.HostData;
import io.dotcompute.memory.internal.KernelElements;
import io.dotcompute.transfer.internal.Allocation;
import io.dotcompute.transfer.internal.ScopeStream;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.Writes;
import io.dotcompute.translate.internal.host.ArrayRows;
import io.dotcompute.translate.internal.host.PackedRecords;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Java array's copy on the device, for the length of a scope. */
final class DeviceCopy {
    final Allocation allocation;
    ArrayArgument array;
    ArrayRows rows;
    boolean current;

    /** What launches have written and the host lacks. */
    Writes pending = Writes.NONE;

    private final ScopeStream stream;
    private @Nullable Object baseline;

    DeviceCopy(ScopeStream stream, Allocation allocation, ArrayArgument array) {
        this.stream = stream;
        this.allocation = allocation;
        this.array = array;
        this.rows = ArrayRows.of(array.data());
    }

    /** Uploads the array if a launch needs that, and takes a baseline if its writes cannot be told otherwise. */
    void prepare(ArrayBinding binding) {
        if (!current) {
            array = binding.first;
            rows = ArrayRows.of(array.data());
            baseline = null;
        }
        int length = (int) array.length();
        if (baseline == null && !pending.and(binding.writes).isDense() && !(array.data() instanceof PackedRecords)) {
            Object held = KernelElements.newBaseline(array, length);
            if (current) {
                // The Java array is no substitute: other threads may have written their elements since the upload.
                allocation.read(stream, 0, HostData.ofArray(held), () -> {});
            }
            baseline = held;
        }
        if (!current && !binding.overwritten) {
            HostData data = array.data() instanceof PackedRecords records
                    ? HostData.ofArray(records.pack())
                    : new KernelElements(rows, array.type(), Writes.NONE, baseline, 0).range(0, length);
            allocation.write(stream, 0, data);
            current = true;
        }
    }

    /** Enqueues the download of what is pending, for these rows. It arrives with the stream's next wait. */
    void download(List<Object> targets) {
        allocation.checkIntact();
        if (array.data() instanceof PackedRecords records) {
            int[] flat = new int[(int) array.length()];
            allocation.read(
                    stream,
                    0,
                    HostData.ofArray(flat),
                    () -> stream.scopeToken().guardWrite(() -> records.unpack(flat)));
            // On the device the elements stay marked as stored.
            current = false;
        } else {
            baseline = pending.isDense() ? null : baseline;
            KernelElements elements =
                    new KernelElements(new ArrayRows(targets, rows.rowLength()), array.type(), pending, baseline, 0);
            allocation.read(
                    stream,
                    pending.from() * array.type().bytes(),
                    elements.range((int) pending.from(), (int) pending.to()),
                    () -> {});
        }
        pending = Writes.NONE;
    }
}
