package io.dotcompute.launch.internal.device;

import io.dotcompute.device.internal.CancellationToken;
import io.dotcompute.launch.internal.kernel.PlannedLaunch;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.memory.internal.HostData;
import io.dotcompute.memory.internal.KernelElements;
import io.dotcompute.transfer.internal.Allocation;
import io.dotcompute.transfer.internal.ArrayView;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.LaunchPlan;
import io.dotcompute.translate.internal.PackedArray;
import io.dotcompute.translate.internal.Writes;
import io.dotcompute.translate.internal.host.ArrayRows;
import io.dotcompute.translate.internal.host.PackedBuffer;
import io.dotcompute.translate.internal.host.PackedRows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The data behind one or more array arguments that share a buffer. Offsets and sizes are in bytes. */
public final class ArrayBinding {
    /** How the data gets to the kernel. */
    enum Route {
        /** It is on the device already. */
        RESIDENT,
        /** A slice that OpenCL C needs at the start of a buffer. */
        COPIED,
        PINNED,
        STAGED
    }

    /** From {@code from} (inclusive) to {@code to} (exclusive). */
    record Range(long from, long to) {
        long bytes() {
            return to - from;
        }
    }

    /** Asking the plan takes longer than moving this much. */
    private static final long SPANS_FROM_BYTES = 32 << 10;

    /** A smaller buffer may join a merged launch, whose thread might not be allowed to read it. */
    private static final long IN_PLACE_FROM_BYTES = 16 << 20;

    public final ArrayArgument first;
    final Route route;
    final long start;
    final long bytes;
    final @Nullable Allocation allocation;
    private int[] slots = {};
    private @Nullable Object flat;
    boolean written;
    public Writes writes = Writes.NONE;
    public boolean overwritten = true;
    /** Whether it is a whole allocation, of which the arguments are overlapping slices. */
    boolean merged;

    ArrayBinding(ArrayArgument first, Route route, @Nullable Allocation allocation, long start, long bytes) {
        this.first = first;
        this.route = route;
        this.allocation = allocation;
        this.start = start;
        this.bytes = bytes;
    }

    void serve(int slot, boolean isWritten, boolean overwrites, LaunchPlan plan) {
        slots = Arrays.copyOf(slots, slots.length + 1);
        slots[slots.length - 1] = slot;
        written |= isWritten;
        if (isWritten && !(first.data() instanceof ArrayView)) {
            Writes known = overwrites ? null : plan.writes(slot);
            writes = known == null ? Writes.all(first.length()) : writes.and(known);
        }
        overwritten &= overwrites && !merged;
    }

    Buffer buffer() {
        return allocation != null ? allocation.buffer() : (Buffer) first.data();
    }

    /** A range of a Java array. Use one result for both the upload and the download, since it notes what went up. */
    HostData host(Range range) {
        int from = (int) (range.from() / first.type().bytes());
        int to = (int) (range.to() / first.type().bytes());
        if (first.data() instanceof PackedBuffer buffer && !written && bytes >= IN_PLACE_FROM_BYTES) {
            return HostData.ofBuffer(buffer.elements()).part(range.from(), range.bytes());
        }
        if (first.data() instanceof PackedArray packed && !(packed instanceof PackedRows)) {
            flat = flat != null ? flat : packed.pack();
            return HostData.ofArray(flat, from, to - from);
        }
        Object baseline = writes.isDense() ? null : KernelElements.newBaseline(first, to - from);
        return new KernelElements(ArrayRows.of(first.data()), first.type(), writes, baseline, from).range(from, to);
    }

    /** What the items of a chunk may touch. */
    Range touched(LaunchPlan plan, int fromItem, int toItem) {
        if (merged || route == Route.RESIDENT) {
            return new Range(0, bytes);
        }
        long from = first.length();
        long to = 0;
        for (int slot : slots) {
            LaunchPlan.Span span = plan.touched(slot, fromItem, toItem);
            if (span == null) {
                return new Range(0, bytes);
            }
            if (span.from() < span.to()) {
                from = Math.min(from, Math.max(0, span.from()));
                to = Math.max(to, Math.min(first.length(), span.to()));
            }
        }
        return from < to
                ? new Range(from * first.type().bytes(), to * first.type().bytes())
                : new Range(0, 0);
    }

    /** What the whole launch may touch. One with an item for each element is taken to touch them all. */
    Range touched(PlannedLaunch planned) {
        return bytes < SPANS_FROM_BYTES || planned.hasStages() || planned.grid().items() == first.length()
                ? new Range(0, bytes)
                : touched(planned.plan(), 0, planned.extent());
    }

    /** Comes after the launch has succeeded. */
    void settle(CancellationToken token) {
        if (allocation != null) {
            allocation.prepared();
        } else if (written && flat != null && first.data() instanceof PackedArray packed) {
            Object result = flat;
            token.guardWrite(() -> packed.unpack(result));
        }
    }
}
