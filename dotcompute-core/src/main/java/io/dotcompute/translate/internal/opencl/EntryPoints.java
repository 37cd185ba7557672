package io.dotcompute.translate.internal.opencl;

import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.passes.Pipeline;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The kernel functions of one variant, one for each stage. All take the same parameters: the inputs, the reciprocals of the {@link Divisors}, the arrays, the
 * scratch arrays, the global size in each dimension that a launch may have, and then the status, the stop word and the shared memory if they are used.
 */
public record EntryPoints(
        List<String> names,
        Pipeline.Variant variant,
        List<Node> inputs,
        List<Node> divisors,
        List<Memory> arrays,
        List<Memory> scratch,
        @Nullable Memory shared,
        boolean usesStatus,
        long polls) {
    public static EntryPoints of(String kernel, String suffix, Pipeline.Variant variant) {
        List<Graph> stages = variant.stages();
        List<Memory> memories = stages.stream()
                .flatMap(stage -> stage.memories().stream())
                .distinct()
                .toList();
        // Drivers have macros for the names of built-in functions, and PoCL makes a folder of the name.
        String base = NameAllocator.identifier(kernel.substring(0, Math.min(kernel.length(), 80))) + "_" + suffix;
        return new EntryPoints(
                IntStream.range(0, stages.size())
                        .mapToObj(stage -> stages.size() == 1 ? base : base + "_stage" + stage)
                        .toList(),
                variant,
                stages.stream()
                        .flatMap(stage -> stage.leaves(Op.INPUT).stream())
                        .distinct()
                        .toList(),
                Divisors.of(stages),
                memories.stream()
                        .filter(memory -> memory.space() == Memory.Space.GLOBAL)
                        .toList(),
                memories.stream().filter(Memory::isScratch).toList(),
                memories.stream().filter(Memory::isShared).findFirst().orElse(null),
                stages.stream().anyMatch(stage -> stage.has(node -> node.canFault() || node.is(Op.NEXT_STAGE))),
                stages.stream()
                        .flatMap(stage -> stage.nodes().stream())
                        .filter(node -> node.is(Op.STOPPED))
                        .count());
    }
}
