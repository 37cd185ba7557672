package io.dotcompute.translate.internal.call;

import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.analysis.DataRaceDetector;
import io.dotcompute.translate.internal.analysis.InputRanges;
import io.dotcompute.translate.internal.analysis.OwnershipAnalysis;
import io.dotcompute.translate.internal.ir.Memory;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Checks at each launch that items own the elements that a kernel updates plainly. Where they may not, it gives a
 * version of the kernel in which those updates are atomic. Safe from many threads.
 */
final class SharedUpdates {
    private final CompiledKernel kernel;
    private final OwnershipAnalysis ownership;
    private final RecentResults<CompiledKernel> recent = new RecentResults<>();
    private final Map<Set<Memory>, CompiledKernel> versions = new ConcurrentHashMap<>();

    SharedUpdates(CompiledKernel kernel, OwnershipAnalysis ownership) {
        this.kernel = kernel;
        this.ownership = ownership;
    }

    CompiledKernel kernelFor(Parameters.Values values, Grid grid, boolean overlapping) {
        CompiledKernel known = overlapping ? null : recent.find(values, grid);
        if (known != null) {
            return known;
        }
        BitSet consulted = new BitSet();
        InputRanges launch = InputRanges.of(grid, kernel.launchChecks.inputsOf(values, consulted));
        Set<Memory> shared = ownership.updated().stream()
                .filter(memory -> !isOwned(memory, values, launch))
                .collect(Collectors.toSet());
        CompiledKernel chosen = shared.isEmpty() ? kernel : versions.computeIfAbsent(shared, kernel::sharing);
        return overlapping ? chosen : recent.add(values, grid, consulted, chosen);
    }

    private boolean isOwned(Memory memory, Parameters.Values values, InputRanges launch) {
        List<Memory> aliases = new ArrayList<>(List.of(memory));
        for (Memory other : kernel.parameters.arrays) {
            if (memory.space() == Memory.Space.GLOBAL
                    && other != memory
                    && ownership.isUpdated(other)
                    && regionOf(other, values).overlaps(regionOf(memory, values))) {
                if (regionOf(other, values).offset() != regionOf(memory, values).offset()) {
                    return false;
                }
                aliases.add(other);
            }
        }
        return ownership.isOwned(aliases, launch);
    }

    private DataRaceDetector.Region regionOf(Memory argument, Parameters.Values values) {
        return LaunchCheckCache.regionOf(kernel.parameters.argument(argument, values));
    }
}
