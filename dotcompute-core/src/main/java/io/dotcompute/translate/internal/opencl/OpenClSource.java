package io.dotcompute.translate.internal.opencl;

import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.ir.FaultSites;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Op;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes the program of one Java kernel. */
public final class OpenClSource {
    public static final int MAX_ITEMS_WITH_SUB_GROUPS = 1024;
    public static final int MAX_ITEMS_WITH_MATRIX_TILES = 256;

    /** The build option without which matrix tiles are emulated. */
    public static final String USE_TENSOR_CORES = "-D DC_TENSOR_CORES";

    private OpenClSource() {}

    /**
     * The whole program.
     *
     * @param fast the variant for launches whose arrays do not overlap and whose preconditions hold, or null if it
     *     would be no faster
     * @param dimensions the number of dimensions of every launch, or 0 if it varies
     */
    public static String write(
            EntryPoints checked,
            @Nullable EntryPoints fast,
            FaultSites sites,
            Predicate<Memory> written,
            Set<JavaKernel.Feature> features,
            int dimensions,
            JavaKernel.Prologue prologue) {
        boolean wholeGroups = features.contains(JavaKernel.Feature.WHOLE_GROUPS);
        StringBuilder kernels = new StringBuilder();
        if (fast != null) {
            kernels.append(
                    "// For launches whose indices the host has proven, as far as it can, and whose arrays do not overlap.\n");
            for (int stage = 0; stage < fast.names().size(); stage++) {
                kernels.append(new KernelFunction(fast, stage, written, prologue, null)
                                .write(sites, true, wholeGroups, dimensions))
                        .append('\n');
            }
        }
        kernels.append("// For any launch.\n");
        for (int stage = 0; stage < checked.names().size(); stage++) {
            kernels.append(new KernelFunction(checked, stage, written, prologue, null)
                            .write(sites, false, wholeGroups, dimensions))
                    .append('\n');
        }
        return program(kernels.toString(), features);
    }

    /**
     * A program with one variant, coarsened.
     *
     * @param distinct whether no array that is written overlaps another
     */
    public static String writeCoarsened(
            EntryPoints entry,
            boolean distinct,
            CoarsenedLoop loop,
            FaultSites sites,
            Predicate<Memory> written,
            Set<JavaKernel.Feature> features,
            int dimensions,
            JavaKernel.Prologue prologue) {
        return program(
                "// Each work-item runs many items, and its group applies their updates together.\n"
                        + new KernelFunction(entry, 0, written, prologue, loop)
                                .write(sites, distinct, false, dimensions),
                features);
    }

    /** Kernel functions, after the pragmas and helpers that they need. */
    public static String program(String kernels, Set<JavaKernel.Feature> features) {
        StringBuilder source = new StringBuilder("#ifndef DC_FAST_MATH\n#pragma OPENCL FP_CONTRACT OFF\n#endif\n");
        // PoCL prints its count of warnings, such as those of a comparison that is always true, to standard error.
        source.append("#ifdef __clang__\n#pragma clang diagnostic ignored \"-Weverything\"\n#endif\n");
        if (features.contains(JavaKernel.Feature.DOUBLE)) {
            source.append("#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n");
        }
        if (features.contains(JavaKernel.Feature.LONG_ATOMICS)) {
            source.append(
                    "#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable\n#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable\n");
        }
        if (kernels.indexOf("[DC_LANES]") >= 0) {
            source.append("#ifdef __NV_CL_C_VERSION\n#define DC_LANES 1\n#else\n#define DC_LANES "
                    + MAX_ITEMS_WITH_SUB_GROUPS + "\n#endif\n");
        }
        if (features.contains(JavaKernel.Feature.MATRIX_TILES)) {
            source.append("#ifdef DC_TENSOR_CORES\n#define DC_TILE_WORDS 1\n#else\n#define DC_TILE_WORDS (6 * "
                    + MAX_ITEMS_WITH_MATRIX_TILES + ")\n#endif\n");
        }
        String code = AtomicFunctions.neededBy(kernels) + kernels;
        return source.append('\n')
                        .append(RuntimeLibrary.neededBy(code))
                        .append(code)
                        .toString()
                        .stripTrailing()
                + "\n";
    }

    static boolean exchangesLanes(Graph graph) {
        return graph.has(node -> node.is(Op.SHUFFLE) || node.is(Op.BALLOT));
    }
}
