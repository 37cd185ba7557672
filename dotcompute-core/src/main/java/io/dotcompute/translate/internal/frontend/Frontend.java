package io.dotcompute.translate.internal.frontend;

import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.host.HostUses;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.HostExpression;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.table.Profile;
import io.dotcompute.translate.internal.table.Schema;
import io.dotcompute.translate.internal.table.Tables;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Builds the graph of a kernel, or refuses it. */
public final class Frontend {
    private static final int MAX_PASSES = 64;

    /**
     * A kernel before any pass.
     *
     * @param usesWorkItem whether the bytecode calls {@code WorkItem}, even if it ignores the result
     * @param provisional whether it uses a class that this thread is still initialising. It then holds for one call, and
     *     no other thread may run its bytecode
     */
    public record Result(Graph graph, HostUses uses, Tables tables, boolean usesWorkItem, boolean provisional) {}

    private Frontend() {}

    /** Translates for the classes that the example has in its tables, and for those seen before. */
    public static Result translate(
            KernelSource source, SpecializationGuards guards, ClassInitialization classes, Schema classesSeen) {
        Sharing sharing = new Sharing(
                new Profile(classesSeen, guards::example),
                source.argumentTypes().size());
        while (true) {
            try {
                return translate(source, guards, classes, sharing);
            } catch (Sharing.Restart restart) {
                guards.clear();
            } catch (StackOverflowError overflow) {
                // Inlining recurses once for each call, and must run on the caller's thread.
                KernelTranslationException refusal = source.refuse(
                        "make calls deeper than its caller's stack can translate",
                        "Shorten the chain of calls, or give the thread a larger stack, as with -Xss2m");
                refusal.addSuppressed(overflow);
                throw refusal;
            }
        }
    }

    private static Result translate(
            KernelSource source, SpecializationGuards guards, ClassInitialization classes, Sharing sharing) {
        Hints hints = new Hints();
        for (int pass = 0; pass < MAX_PASSES; pass++) {
            sharing.profile.startPass();
            Translation translation = new Translation(
                    guards, classes, hints, sharing, source.code().position(0, null));
            Block body = translation.builder.block();
            translateBody(source, translation);
            if (!hints.takeLearned() && !sharing.profile.isOutdated()) {
                translation.problems.throwIfAny();
                return finish(translation, body);
            }
        }
        throw source.refuse(
                "hold objects whose kinds have not settled after " + MAX_PASSES + " rounds of its loops and recursions",
                "Keep the data in arrays, and pass indices");
    }

    private static void translateBody(KernelSource source, Translation translation) {
        List<String> names = source.parameterNames();
        List<Value> ids = IntStream.range(0, source.dimensions())
                .<Value>mapToObj(
                        dimension -> new Value.Scalar(translation.graph.item(ItemQuery.Kind.GLOBAL_ID, dimension)))
                .toList();
        MethodType signature = MethodType.methodType(void.class, Collections.nCopies(ids.size(), int.class));
        try {
            List<Value> arguments = new ArrayList<>();
            for (Class<?> type : source.argumentTypes()) {
                arguments.add(translation.hostValues.of(
                        new HostPath.Argument(arguments.size(), names.get(arguments.size())), type));
            }
            translation.calls.apply(source.target(), source.context(), arguments, signature, ids);
            translation.builder.effect(Op.RETURN, null);
        } catch (Problem problem) {
            translation.report(problem);
        } catch (PathEnd ended) {
            // Every item throws.
        }
    }

    private static Result finish(Translation translation, Block body) {
        Builder builder = translation.builder;
        builder.continueIn(translation.graph.entry());
        builder.setPosition(null);
        translation.groupArrays.zeroAtStart();
        builder.jump(body);
        // A path that was given up needs a value that nothing makes, so no item takes it.
        for (Block block : translation.graph.blocks()) {
            if (block.nodes().isEmpty() || block.exit().op().kind() != Op.Kind.EXIT) {
                HostExpression bug =
                        report -> new IllegalStateException("The compiler took this path to be impossible");
                new Builder(translation.graph, block).effect(Op.THROW, Fault.thrown(translation.position(), bug, null));
            }
        }
        translation.graph.normalizeEdges();
        return new Result(
                translation.graph,
                translation.hostValues.uses(),
                translation.sharing.profile.result(),
                translation.usesWorkItem,
                translation.classes.usedUnfinishedClass());
    }
}
