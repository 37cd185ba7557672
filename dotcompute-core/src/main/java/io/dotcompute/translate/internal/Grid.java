package io.dotcompute.translate.internal;

import java.util.List;
import java.util.stream.Collectors;

/**
 * The items of one launch. Every size is at least 1, and unused dimensions are 1. The global size is exactly what was
 * asked for: the launch rounds it up to whole groups for the driver, and the generated code drops the extra items.
 */
public record Grid(
        int dimensions, int sizeX, int sizeY, int sizeZ, int localX, int localY, int localZ, int sharedMemoryBytes) {
    public int size(int dimension) {
        return dimension == 0 ? sizeX : dimension == 1 ? sizeY : sizeZ;
    }

    public int local(int dimension) {
        return dimension == 0 ? localX : dimension == 1 ? localY : localZ;
    }

    public int groups(int dimension) {
        return (size(dimension) - 1) / local(dimension) + 1;
    }

    /** An item's ids as users see them: {@code 7}, or {@code (7, 2)}. */
    public String describe(List<Integer> ids) {
        return dimensions == 1
                ? ids.get(0).toString()
                : ids.stream().limit(dimensions).map(String::valueOf).collect(Collectors.joining(", ", "(", ")"));
    }

    public long items() {
        return Math.multiplyExact((long) sizeX * sizeY, (long) sizeZ);
    }

    public int itemsPerGroup() {
        return localX * localY * localZ;
    }

    public long groups() {
        return (long) groups(0) * groups(1) * groups(2);
    }
}
