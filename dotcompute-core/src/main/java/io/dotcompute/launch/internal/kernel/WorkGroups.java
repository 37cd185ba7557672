package io.dotcompute.launch.internal.kernel;

import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceType;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.program.Dimensions3D;
import io.dotcompute.translate.internal.Grid;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Chooses the work-group of a launch, and refuses one that the kernel or the device cannot run. */
public final class WorkGroups {
    /** A CPU driver pays for each group, so a launch with this many items for each core gets larger ones. */
    private static final int CPU_LARGE_FROM_ITEMS = 1 << 16;

    private static final int GPU_GROUPS_PER_UNIT = 4;

    private final String kernel;
    private final Device device;
    private final int most;
    private final ExecutionConfiguration configuration;
    private final int[] size = new int[3];
    private final int[] local = new int[3];

    /** Starts from the configuration's local size, or else the default one. No size may be 0. */
    WorkGroups(String kernel, Device device, int most, ExecutionConfiguration configuration) {
        this.kernel = kernel;
        this.device = device;
        this.most = most;
        this.configuration = configuration;
        Dimensions3D given = configuration.localSize().orElse(null);
        for (int d = 0; d < 3; d++) {
            size[d] = (int) configuration.globalSize().get(d);
            local[d] = given != null ? (int) given.get(d) : defaultSize(configuration.dimensions(), d);
        }
        if (given == null) {
            shrink();
        } else {
            checkFits();
        }
    }

    /** The work-group of a launch that names none, before it shrinks to fit. */
    public static int defaultSize(int dimensions, int dimension) {
        return dimension >= dimensions ? 1 : dimensions == 1 ? 256 : dimensions == 2 ? 16 : 8;
    }

    /** For a kernel that cannot tell how it is grouped, and whose build allows no more, whatever local size was given. */
    static Grid ofOneItem(ExecutionConfiguration configuration) {
        Dimensions3D size = configuration.globalSize();
        return new Grid(
                configuration.dimensions(), (int) size.get(0), (int) size.get(1), (int) size.get(2), 1, 1, 1, 0);
    }

    private long items() {
        return (long) local[0] * local[1] * local[2];
    }

    private void shrink() {
        for (int d = 0; d < 3; d++) {
            local[d] = Math.min(local[d], Integer.highestOneBit(device.limits().maxWorkItemSize(d)));
        }
        while (items() > most) {
            local[local[2] >= Math.max(local[0], local[1]) ? 2 : local[1] >= local[0] ? 1 : 0] /= 2;
        }
    }

    private void checkFits() {
        // A GPU's driver may run larger groups than it promises for the kernel, and refuses the launch if it cannot.
        int limit =
                device.type() == DeviceType.GPU ? Math.max(most, device.limits().maxWorkGroupSize()) : most;
        if (items() > limit) {
            throw new IllegalArgumentException("Kernel " + kernel + " runs in groups of at most " + limit + " items on "
                    + device.name() + ", but the local size " + describe(local) + " has " + items());
        }
        for (int d = 0; d < 3; d++) {
            if (local[d] > device.limits().maxWorkItemSize(d)) {
                throw new IllegalArgumentException(
                        "The local size " + describe(local) + " of kernel " + kernel + " is past the limit of "
                                + device.limits().maxWorkItemSize(d) + " in dimension " + d + " on " + device.name());
            }
        }
    }

    private boolean isOurs() {
        return configuration.localSize().isEmpty();
    }

    /** For a kernel that cannot tell how it is grouped. Shapes stay few, since PoCL compiles again for each. */
    WorkGroups tuned(boolean hasLoop) {
        if (!isOurs()) {
            return this;
        }
        if (device.type() == DeviceType.CPU) {
            boolean large = configuration.globalSize().count() / device.limits().computeUnits() >= CPU_LARGE_FROM_ITEMS;
            if (large && configuration.dimensions() == 1) {
                local[0] = 4096;
            } else if (large && configuration.dimensions() == 2 && size[0] >= 256) {
                // Long rows suit its vectors and its prefetching.
                local[0] = 256;
                local[1] = 8;
            }
        } else if (configuration.dimensions() == 1) {
            // A few large groups would leave some compute units idle, and others with twice the work.
            if (size[0] / local[0] < GPU_GROUPS_PER_UNIT * device.limits().computeUnits()) {
                local[0] = 128;
            }
        } else if (size[0] >= 32) {
            // A warp then reads one row, in one access. Brief items need large groups, since starting one takes time,
            // and long items spread better in small ones.
            boolean flat = configuration.dimensions() == 2;
            local[0] = flat && !hasLoop && size[0] >= 64 ? 64 : 32;
            local[1] = flat && !hasLoop ? 256 / local[0] : 4;
            local[2] = flat ? 1 : 2;
        }
        for (int d = 2; d > 0; d--) {
            while (local[d] >= 2L * size[d]) {
                local[d] /= 2;
                local[0] *= 2;
            }
        }
        shrink();
        return this;
    }

    /** For a kernel that drops no items, and is content with any group. */
    WorkGroups dividing() {
        if (isOurs()) {
            for (int d = 0; d < 3; d++) {
                local[d] = largestDivisor(d);
            }
        }
        return whole("is OpenCL C");
    }

    /** For OpenCL C with {@code reqd_work_group_size}. */
    WorkGroups required(List<Long> required) {
        int[] wanted = required.stream().mapToInt(Long::intValue).toArray();
        if (!isOurs() && !Arrays.equals(local, wanted)) {
            throw new IllegalArgumentException(
                    "Kernel " + kernel + " requires the local size " + required + ", but was given " + describe(local));
        }
        System.arraycopy(wanted, 0, local, 0, 3);
        checkFits();
        return whole("requires its local size");
    }

    WorkGroups whole(String why) {
        if (size[0] % local[0] == 0 && size[1] % local[1] == 0 && size[2] % local[2] == 0) {
            return this;
        }
        int[] divisors = {largestDivisor(0), largestDivisor(1), largestDivisor(2)};
        throw new IllegalArgumentException(
                "Kernel " + kernel + " " + why + ", so it runs in whole work-groups, but the local size "
                        + describe(local) + " does not divide the global size " + describe(size) + ". A local size of "
                        + describe(divisors)
                        + " would work, and so would a global size of "
                        + describe(d -> (size[d] + local[d] - 1L) / local[d] * local[d])
                        + ", which roundedUp() gives a configuration with this local size; the kernel must then check its index");
    }

    private int largestDivisor(int dimension) {
        int divisor = Math.min(local[dimension], size[dimension]);
        while (size[dimension] % divisor != 0) {
            divisor--;
        }
        return divisor;
    }

    /** Some drivers kill the process over too much local memory. */
    WorkGroups withLocalMemory(long bytes) {
        if (bytes > device.limits().localMemoryBytes()) {
            throw new IllegalArgumentException("Kernel " + kernel + " needs " + bytes
                    + " bytes of local memory with sharedMemoryBytes = " + configuration.sharedMemoryBytes() + ", but "
                    + device.name() + " has " + device.limits().localMemoryBytes());
        }
        return this;
    }

    Grid grid() {
        return new Grid(
                configuration.dimensions(),
                size[0],
                size[1],
                size[2],
                local[0],
                local[1],
                local[2],
                configuration.sharedMemoryBytes());
    }

    private String describe(int[] sizes) {
        return describe(d -> sizes[d]);
    }

    private String describe(IntToLongFunction sizes) {
        return IntStream.range(0, configuration.dimensions())
                .mapToObj(d -> Long.toString(sizes.applyAsLong(d)))
                .collect(Collectors.joining("x"));
    }
}
