package io.dotcompute.launch.internal.kernel;

import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.translate.internal.Grid;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The work-groups chosen for a kernel's recent sizes. Threads may race, since entries are immutable. */
final class GridCache {
    private static final int SLOT_BITS = 4;

    private record Entry(ExecutionConfiguration configuration, Grid grid) {}

    private final @Nullable Entry[] entries = new Entry[1 << SLOT_BITS];

    Grid get(ExecutionConfiguration configuration, Function<ExecutionConfiguration, Grid> choose) {
        int slot = (int) configuration.globalSize().count() * 0x9E3779B9 >>> (Integer.SIZE - SLOT_BITS);
        Entry entry = entries[slot];
        if (entry == null || !entry.configuration.equals(configuration)) {
            entry = new Entry(configuration, choose.apply(configuration));
            entries[slot] = entry;
        }
        return entry.grid;
    }
}
