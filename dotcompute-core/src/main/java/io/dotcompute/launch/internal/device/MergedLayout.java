package io.dotcompute.launch.internal.device;

import io.dotcompute.launch.internal.device.ArrayBinding.Route;
import io.dotcompute.launch.internal.kernel.JavaCall;
import io.dotcompute.launch.internal.kernel.PlannedLaunch;
import io.dotcompute.program.internal.BuiltKernel;
import io.dotcompute.transfer.internal.ArrayView;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.opencl.StatusLayout;
import java.util.List;

/**
 * Places the calls of a merged launch in one buffer, which holds, in this order: each work-group's row, the rows of scalars
 * and offsets, the arrays that are read, those read and written, a status for each call, and the arrays that are overwritten.
 */
public final class MergedLayout {
    static final int STATUS_BYTES = StatusLayout.FAULT_INTS * Integer.BYTES;
    private static final int ALIGNMENT = 64;

    /** Few buffer sizes keep the pools' hit rate high, whatever the mix of calls. */
    private static final int SIZE_STEP = 4;

    private static final long SMALLEST_BUFFER = 64 << 10;

    final int groups;
    final long downloadStart;
    final long statusesAt;
    final long uploadEnd;
    private final long rowsAt;
    private final int rowBytes;
    private long bytes;

    /** Sets each request's first work-group, and the places of its arrays and its status. */
    MergedLayout(List<MergedRequest> requests, int groupSize) {
        int nextGroup = 0;
        for (MergedRequest request : requests) {
            request.firstGroup = nextGroup;
            nextGroup += (int) ((request.planned.grid().items() - 1) / groupSize + 1);
        }
        groups = nextGroup;
        PlannedLaunch first = requests.get(0).planned;
        BuiltKernel alone = first.program().kernel(first.plan().entryPoint(0));
        rowsAt = aligned((long) groups * Integer.BYTES);
        rowBytes = Long.BYTES * (2 + alone.info().arguments().size());
        bytes = rowAt(requests.size());
        place(requests, false, true);
        downloadStart = bytes;
        place(requests, true, true);
        statusesAt = aligned(bytes);
        bytes = statusesAt;
        for (int i = 0; first.plan().needsStatus() && i < requests.size(); i++) {
            requests.get(i).statusAt = bytes;
            bytes += STATUS_BYTES;
        }
        uploadEnd = bytes;
        place(requests, true, false);
    }

    /** At least the bytes that a call adds to the buffer, and four for each of its items, which bounds their number too. */
    public static long weight(PlannedLaunch planned) {
        long bytes = STATUS_BYTES + 4L * ALIGNMENT + Long.BYTES * (long) ((JavaCall) planned.call()).inputs().length;
        for (ArrayArgument array : planned.call().arrays()) {
            bytes += 2L * ALIGNMENT + (array.data() instanceof ArrayView ? 0 : array.bytes());
        }
        long items = Math.min(planned.grid().items(), Integer.MAX_VALUE);
        return Math.max(bytes + items / MergedLaunch.SMALL_GROUP * Integer.BYTES, items * Integer.BYTES);
    }

    long rowAt(int request) {
        return rowsAt + (long) request * rowBytes;
    }

    long bytes() {
        return bytes;
    }

    /** The size of the buffer to lease. */
    long bufferBytes(long capacity) {
        long size = SMALLEST_BUFFER;
        while (size < bytes) {
            size *= SIZE_STEP;
        }
        return Math.max(bytes, Math.min(size, capacity));
    }

    private static long aligned(long offset) {
        return (offset + ALIGNMENT - 1) & -ALIGNMENT;
    }

    private void place(List<MergedRequest> requests, boolean written, boolean uploads) {
        for (MergedRequest request : requests) {
            for (BufferRegion region : request.regions) {
                if (region.binding.route == Route.STAGED && region.moves(written, uploads)) {
                    bytes = region.packAt(aligned(bytes));
                }
            }
        }
    }
}
