package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Op;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Builds the graph of a kernel, or refuses it. */
public final class Frontend {
    /**
     * A kernel before any pass.
     *
     * @param usesWorkItem whether the bytecode calls {@code WorkItem}, even if it ignores the result
     * @param provisional whether it uses a class that this thread is still initialising. It then holds for one call, and
     *     no other thread may run its bytecode
     */
    public record Result(Graph graph, boolean usesWorkItem, boolean provisional) {}

    private Frontend() {}

    public static Result translate(KernelSource source, SpecializationGuards guards, ClassInitialization classes) {
        NullHints hints = new NullHints();
        while (true) {
            try {
                return translate(
                        source,
                        new Translation(guards, classes, hints, source.code().position(0, null)));
            } catch (NullHints.Learned learned) {
                // Each attempt knows one more variable's type, so this ends.
            }
        }
    }

    private static Result translate(KernelSource source, Translation translation) {
        Builder builder = translation.builder;
        Block body = builder.block();
        List<String> names = source.parameterNames();
        List<Value> arguments = new ArrayList<>();
        for (Class<?> type : source.argumentTypes()) {
            arguments.add(translation.hostValues.of(
                    new HostPath.Argument(arguments.size(), names.get(arguments.size())), type));
        }
        List<Value> ids = IntStream.range(0, source.dimensions())
                .<Value>mapToObj(
                        dimension -> new Value.Scalar(translation.graph.item(ItemQuery.Kind.GLOBAL_ID, dimension)))
                .toList();
        MethodType signature = MethodType.methodType(void.class, Collections.nCopies(ids.size(), int.class));
        if (translation.calls.apply(
                        translation.hostValues.boundTarget(source, arguments),
                        source.context(),
                        arguments,
                        signature,
                        ids)
                != null) {
            builder.effect(Op.RETURN, null);
        }
        builder.continueIn(translation.graph.entry());
        builder.setPosition(null);
        translation.allocations.clearGroupMemory();
        builder.jump(body);
        translation.graph.normalizeEdges();
        return new Result(translation.graph, translation.usesWorkItem, translation.classes.usedUnfinishedClass());
    }
}
