package io.dotcompute.launch.internal.device;

import io.dotcompute.launch.internal.device.ArrayBinding.Range;
import io.dotcompute.launch.internal.device.ArrayBinding.Route;
import io.dotcompute.launch.internal.kernel.PlannedLaunch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A cut of a launch into chunks along its last dimension. An array either stays whole on the device, or moves through
 * a buffer in each lane. With two lanes, one chunk's transfers overlap another's.
 *
 * @param step the items of one chunk along the last dimension
 * @param moving for each array binding
 * @param bufferBytes for each array binding, the size of its one buffer or of that in each lane; 0 if it is resident
 * @param disjoint whether no two chunks touch the same part of a written, moving array
 */
record ChunkPlan(
        PlannedLaunch planned, int step, List<Boolean> moving, List<Long> bufferBytes, int lanes, boolean disjoint) {
    private static final long SMALL_BYTES = 1 << 20;
    /** Larger chunks gain nothing, and take memory from other requests. */
    private static final long LARGEST_LANE = 256 << 20;

    private static final int PADDING_BYTES = BufferRegion.ALIGNMENT;

    /** Each chunk costs transfers and a wait, so there may be this many, or else so many for each budget's worth of data. */
    static final int MOST_CHUNKS = 4096;

    private static final int MOST_CHUNKS_PER_BUDGET = 256;

    /** A plan within so many bytes, or null if what the chunks touch is not known or too much. */
    static @Nullable ChunkPlan fitting(
            long room, PlannedLaunch launch, List<ArrayBinding> bindings, long largestBuffer) {
        ChunkPlan plan = search(launch, bindings, room, 2, Math.min(room / 4, LARGEST_LANE), largestBuffer, false);
        plan = plan != null ? plan : search(launch, bindings, room, 2, room, largestBuffer, false);
        return plan != null ? plan : search(launch, bindings, room, 1, room, largestBuffer, true);
    }

    /** A plan that only serves to overlap transfers, or null if there is none. */
    static @Nullable ChunkPlan overlapping(
            long room, long laneBytes, PlannedLaunch launch, List<ArrayBinding> bindings, long largestBuffer) {
        ChunkPlan plan = search(launch, bindings, room, 2, laneBytes, largestBuffer, false);
        return plan != null && plan.lanes == 2 && plan.moving.contains(true) ? plan : null;
    }

    private static @Nullable ChunkPlan search(
            PlannedLaunch launch,
            List<ArrayBinding> bindings,
            long room,
            int lanes,
            long laneLimit,
            long largestBuffer,
            boolean mayShrinkGroups) {
        if (!launch.takesOffsets() || launch.hasStages() || launch.plan().scratchBytes().length > 0) {
            return null;
        }
        for (PlannedLaunch planned = launch; planned != null; planned = mayShrinkGroups ? planned.finer() : null) {
            List<Boolean> moving = new ArrayList<>();
            long wholeBytes = 0;
            long movingBytes = 0;
            int group = Math.min(planned.extent(), planned.groupExtent());
            for (ArrayBinding binding : bindings) {
                long bytes = binding.touched(planned).bytes();
                boolean moves = binding.route != Route.RESIDENT
                        && bytes > Math.min(SMALL_BYTES, room / 16)
                        && binding.touched(planned.plan(), 0, group).bytes() < bytes
                        && binding.touched(planned.plan(), planned.extent() - group, planned.extent())
                                        .bytes()
                                < bytes;
                movingBytes += moves ? bytes : 0;
                moving.add(moves);
                wholeBytes += moves || binding.route == Route.RESIDENT ? 0 : bytes + PADDING_BYTES;
            }
            long laneBytes = Math.min(laneLimit, (room - wholeBytes) / lanes) - StatusBuffers.BYTES;
            long mostChunks = Math.max(MOST_CHUNKS, MOST_CHUNKS_PER_BUDGET * movingBytes / Math.max(1, room));
            for (int groups = planned.grid().groups(planned.grid().dimensions() - 1); groups > 1 && laneBytes >= 0; ) {
                groups = (groups - 1) / 2 + 1;
                if (planned.extent() / (groups * planned.groupExtent()) > mostChunks) {
                    break;
                }
                ChunkPlan plan = cut(planned, bindings, moving, groups * planned.groupExtent(), lanes, laneBytes);
                if (plan != null && Collections.max(plan.bufferBytes) <= largestBuffer) {
                    return plan;
                }
            }
        }
        return null;
    }

    private static @Nullable ChunkPlan cut(
            PlannedLaunch planned,
            List<ArrayBinding> bindings,
            List<Boolean> moving,
            int step,
            int lanes,
            long laneBytes) {
        List<Long> sizes = new ArrayList<>();
        long left = laneBytes;
        boolean disjoint = true;
        for (int i = 0; i < bindings.size(); i++) {
            ArrayBinding binding = bindings.get(i);
            if (!moving.get(i)) {
                sizes.add(
                        binding.route == Route.RESIDENT
                                ? 0
                                : binding.touched(planned).bytes() + PADDING_BYTES);
                continue;
            }
            long largest = 0;
            Range earlier = new Range(Long.MAX_VALUE, 0);
            // The last chunks come first: with an index that wraps around they touch the most, and end the search.
            for (long from = (planned.extent() - 1L) / step * step; from >= 0; from -= step) {
                Range range =
                        binding.touched(planned.plan(), (int) from, (int) Math.min(planned.extent(), from + step));
                largest = Math.max(largest, range.bytes() + PADDING_BYTES);
                if (largest > left) {
                    return null;
                }
                if (binding.written && range.bytes() > 0) {
                    disjoint &= range.from() >= earlier.to() || range.to() <= earlier.from();
                    earlier = new Range(Math.min(earlier.from(), range.from()), Math.max(earlier.to(), range.to()));
                }
            }
            sizes.add(largest);
            left -= largest;
        }
        return new ChunkPlan(planned, step, moving, sizes, disjoint ? lanes : 1, disjoint);
    }

    /** The buffers to lease: those of the whole arrays, and then for each lane its arrays' and its status. */
    long[] sizes() {
        LongStream.Builder sizes = LongStream.builder();
        for (int lane = -1; lane < lanes; lane++) {
            for (int i = 0; i < moving.size(); i++) {
                if (bufferBytes.get(i) > 0 && moving.get(i) == (lane >= 0)) {
                    sizes.add(bufferBytes.get(i));
                }
            }
            if (lane >= 0) {
                sizes.add(StatusBuffers.BYTES);
            }
        }
        return sizes.build().toArray();
    }
}
