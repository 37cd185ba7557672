package io.dotcompute.launch;

import static java.util.Objects.requireNonNull;

import io.dotcompute.launch.internal.kernel.WorkGroups;
import io.dotcompute.program.Dimensions3D;
import io.dotcompute.queue.CommandQueue;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The items of a launch and how they are grouped. Immutable. A global size of 0 launches nothing; a negative one, or a
 * local size under 1, throws {@link IllegalArgumentException}.
 *
 * <p>Exactly the items asked for run. Where that needs whole work-groups (barriers, local memory, or OpenCL C with a
 * local size), the local size must divide the global size: see {@link #roundedUp()}. Without a local size, groups are of
 * 256, 16×16 or 8×8×8 items, or fewer if the kernel or the device needs that.
 *
 * <p>A Java kernel that never asks about its group gets groups that suit the device and the grid's shape. OpenCL C gets
 * its {@code reqd_work_group_size}, or else the largest divisors up to the defaults. A prime size thus leaves it groups
 * of one item, which is slow on a GPU.
 *
 * <p>On a CPU device, a Java launch of 2²⁰ items or more that its groups divide runs a second build, which has no test
 * for extra items and vectorizes better. The first such launch waits for that build.
 */
public final class ExecutionConfiguration {
    private final int dimensions;
    private final Dimensions3D globalSize;
    private final @Nullable Dimensions3D localSize;
    private final int sharedMemoryBytes;
    private final boolean useCooperativeGroups;
    private final @Nullable CommandQueue queue;

    private ExecutionConfiguration(
            int dimensions,
            Dimensions3D globalSize,
            @Nullable Dimensions3D localSize,
            int sharedMemoryBytes,
            boolean useCooperativeGroups,
            @Nullable CommandQueue queue) {
        for (int d = 0; d < 3; d++) {
            if (globalSize.get(d) > Integer.MAX_VALUE) {
                throw new IllegalArgumentException("The global size " + globalSize + " is past the limit of "
                        + Integer.MAX_VALUE + " along a dimension: let each item work on several elements");
            }
            if (localSize != null && (localSize.get(d) < 1 || localSize.get(d) > Short.MAX_VALUE)) {
                throw new IllegalArgumentException(
                        "A local size must be from 1 to " + Short.MAX_VALUE + ", but is " + localSize);
            }
        }
        if ((double) globalSize.x() * globalSize.y() * globalSize.z() > 0x1p62) {
            throw new IllegalArgumentException("The global size " + globalSize + " is past the limit of 2^62 items");
        }
        this.dimensions = dimensions;
        this.globalSize = globalSize;
        this.localSize = localSize;
        this.sharedMemoryBytes = sharedMemoryBytes;
        this.useCooperativeGroups = useCooperativeGroups;
        this.queue = queue;
    }

    private static ExecutionConfiguration of(
            int dimensions, Dimensions3D globalSize, @Nullable Dimensions3D localSize) {
        return new ExecutionConfiguration(dimensions, globalSize, localSize, 0, false, null);
    }

    public static ExecutionConfiguration create1D(long size) {
        return of(1, Dimensions3D.of(size), null);
    }

    public static ExecutionConfiguration create1D(long size, int localSize) {
        return of(1, Dimensions3D.of(size), Dimensions3D.of(localSize));
    }

    public static ExecutionConfiguration create2D(long width, long height) {
        return of(2, Dimensions3D.of(width, height), null);
    }

    public static ExecutionConfiguration create2D(long width, long height, int localWidth, int localHeight) {
        return of(2, Dimensions3D.of(width, height), Dimensions3D.of(localWidth, localHeight));
    }

    public static ExecutionConfiguration create3D(long width, long height, long depth) {
        return of(3, Dimensions3D.of(width, height, depth), null);
    }

    public static ExecutionConfiguration create3D(
            long width, long height, long depth, int localWidth, int localHeight, int localDepth) {
        return of(3, Dimensions3D.of(width, height, depth), Dimensions3D.of(localWidth, localHeight, localDepth));
    }

    /** Sizes a Java kernel's {@code LocalMemory.shared} array, or each {@code local} parameter of OpenCL C. */
    public ExecutionConfiguration withSharedMemoryBytes(int bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("sharedMemoryBytes must not be negative, but is " + bytes);
        }
        return new ExecutionConfiguration(dimensions, globalSize, localSize, bytes, useCooperativeGroups, queue);
    }

    /** Allows {@code WorkItem.gridBarrier()} in a Java kernel. */
    public ExecutionConfiguration withCooperativeGroups(boolean use) {
        return new ExecutionConfiguration(dimensions, globalSize, localSize, sharedMemoryBytes, use, queue);
    }

    /**
     * Runs on this queue of the runtime's context, after the commands that it already has, and not on a pooled one. The
     * caller keeps the queue open until the launch has ended.
     */
    public ExecutionConfiguration withQueue(CommandQueue queue) {
        return new ExecutionConfiguration(
                dimensions,
                globalSize,
                localSize,
                sharedMemoryBytes,
                useCooperativeGroups,
                requireNonNull(queue, "queue"));
    }

    /** Pads the global size to whole work-groups. The extra items run, so the kernel must check its index. */
    public ExecutionConfiguration roundedUp() {
        long[] padded = new long[3];
        for (int d = 0; d < 3; d++) {
            long local = localSize != null ? localSize.get(d) : WorkGroups.defaultSize(dimensions, d);
            padded[d] = (globalSize.get(d) + local - 1) / local * local;
        }
        return new ExecutionConfiguration(
                dimensions,
                Dimensions3D.of(padded[0], padded[1], padded[2]),
                localSize,
                sharedMemoryBytes,
                useCooperativeGroups,
                queue);
    }

    /** 1, 2 or 3. */
    public int dimensions() {
        return dimensions;
    }

    public Dimensions3D globalSize() {
        return globalSize;
    }

    /** Empty if the runtime chooses. */
    public Optional<Dimensions3D> localSize() {
        return Optional.ofNullable(localSize);
    }

    public int sharedMemoryBytes() {
        return sharedMemoryBytes;
    }

    public boolean useCooperativeGroups() {
        return useCooperativeGroups;
    }

    public Optional<CommandQueue> queue() {
        return Optional.ofNullable(queue);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ExecutionConfiguration that
                && dimensions == that.dimensions
                && globalSize.equals(that.globalSize)
                && Objects.equals(localSize, that.localSize)
                && sharedMemoryBytes == that.sharedMemoryBytes
                && useCooperativeGroups == that.useCooperativeGroups
                && Objects.equals(queue, that.queue);
    }

    @Override
    public int hashCode() {
        return Objects.hash(dimensions, globalSize, localSize, sharedMemoryBytes, useCooperativeGroups, queue);
    }

    @Override
    public String toString() {
        return globalSize + " items" + (localSize == null ? "" : " in groups of " + localSize);
    }
}
