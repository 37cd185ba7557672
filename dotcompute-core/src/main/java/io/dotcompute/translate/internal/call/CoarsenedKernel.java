package io.dotcompute.translate.internal.call;

import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.LaunchPlan;
import io.dotcompute.translate.internal.analysis.PartialResult;
import io.dotcompute.translate.internal.opencl.CoarsenedLoop;
import io.dotcompute.translate.internal.opencl.EntryPoints;
import io.dotcompute.translate.internal.opencl.OpenClSource;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** One variant of a kernel, as a program of its own in which each work-item runs many items. See {@link CoarsenedLoop}. */
final class CoarsenedKernel implements JavaKernel {
    /** Lengths are rounded up to a power of two, and to at least this, since each length costs a build. */
    private static final int SHORTEST_TABLE = 256;

    /** One for each bank of a GPU's local memory. */
    private static final int MAX_COPIES = 32;

    private static final int LEAST_ITEMS_PER_ELEMENT = 4;

    private final CompiledKernel kernel;
    private final EntryPoints entry;
    private final boolean distinct;
    private final CoarsenedLoop loop;
    private final Set<Feature> features = EnumSet.noneOf(Feature.class);
    private final String source;

    /** @param distinct whether this is the fast variant */
    CoarsenedKernel(CompiledKernel kernel, EntryPoints entry, boolean distinct, CoarsenedLoop loop) {
        this.kernel = kernel;
        this.entry = entry;
        this.distinct = distinct;
        this.loop = loop;
        features.addAll(kernel.requirements.features);
        features.add(Feature.LONG_LOOPS);
        if (loop.groupSize() > 1) {
            features.add(Feature.WHOLE_GROUPS);
            if (loop.tables().stream()
                    .anyMatch(table -> table.result().kind().operand().bits() == 64)) {
                features.add(Feature.LONG_ATOMICS);
            }
        }
        source = write(Prologue.PLAIN);
    }

    /** The partial results that are worth their local memory in this launch. */
    static List<CoarsenedLoop.Table> tablesFor(
            CompiledKernel kernel, Parameters.Values values, Grid grid, LaunchPlan.Coarsening coarsening) {
        long room = coarsening.tableBytes()
                / Math.max(
                        1,
                        kernel.partialResults.stream()
                                .filter(result -> result.index() == null)
                                .count());
        int mostCopies = Math.min(MAX_COPIES, Integer.highestOneBit(coarsening.groupSize()));
        List<CoarsenedLoop.Table> tables = new ArrayList<>();
        for (PartialResult result : kernel.partialResults) {
            long elements = kernel.parameters.argument(result.array(), values).length();
            long length = Long.highestOneBit(Math.max(elements, SHORTEST_TABLE) - 1) << 1;
            long copies =
                    Long.highestOneBit(room / (length * result.kind().operand().bits() / Byte.SIZE));
            if (result.index() != null) {
                tables.add(new CoarsenedLoop.Table(result, 1, mostCopies));
            } else if (copies > 0 && elements <= grid.items() / LEAST_ITEMS_PER_ELEMENT) {
                tables.add(new CoarsenedLoop.Table(result, (int) length, (int) Math.min(copies, mostCopies)));
            }
        }
        return tables;
    }

    @Override
    public String name() {
        return kernel.name();
    }

    @Override
    public String source() {
        return source;
    }

    @Override
    public String source(Prologue prologue) {
        return switch (prologue) {
            case PLAIN -> source;
            case GUARDED -> write(prologue);
            // Merged calls have no local memory. The original function has the same name and takes what the plan binds.
            case MERGED -> kernel.source(prologue);
        };
    }

    private String write(Prologue prologue) {
        return OpenClSource.writeCoarsened(
                entry, distinct, loop, kernel.sites, kernel.effects::writes, features, kernel.dimensions(), prologue);
    }

    @Override
    public List<String> entryPoints() {
        return entry.names();
    }

    @Override
    public boolean needs(Feature feature) {
        return features.contains(feature);
    }

    @Override
    public boolean hasLoop() {
        return true;
    }

    @Override
    public int branches() {
        return kernel.branches();
    }

    @Override
    public int maxWorkGroupSize() {
        return kernel.maxWorkGroupSize();
    }

    @Override
    public void checkWorkGroupSize(long items) {
        kernel.checkWorkGroupSize(items);
    }

    @Override
    public long localMemoryBytes() {
        return loop.tables().stream().mapToLong(CoarsenedLoop.Table::bytes).sum();
    }
}
