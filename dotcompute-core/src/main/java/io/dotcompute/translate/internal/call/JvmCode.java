package io.dotcompute.translate.internal.call;

import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernel.Feature;
import io.dotcompute.translate.internal.JvmWork;
import io.dotcompute.translate.internal.LargeStack;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.jvm.DirectJvmKernel;
import io.dotcompute.translate.internal.jvm.GeneratedJvmKernel;
import io.dotcompute.translate.internal.passes.DryRun;
import io.dotcompute.translate.internal.passes.StopPolls;
import io.dotcompute.translate.internal.race.RaceChecker;
import io.dotcompute.translate.internal.table.Place;
import io.dotcompute.translate.internal.table.Step;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * The forms in which a kernel runs on the JVM, each made at its first use. Two threads may each make one, which does no
 * harm.
 */
final class JvmCode {
    /** A launch is stopped between two items, or two groups, if none does more than this: a few milliseconds' worth. */
    private static final double SHORT_UNIT_WORK = 1 << 24;

    /** What a thread may do without a check for a stop, if all its units turn out to be long: about 0.1 s. */
    private static final double CHUNK_WORK = 1 << 28;

    /** HotSpot does not compile a method much longer than this, and generated code is one method. */
    private static final int MAX_NODES_WORTH_GENERATING = 1200;

    /** About what fits in the JVM's longest method. */
    private static final int MAX_NODES_IN_A_METHOD = 12_000;

    /** Breakpoints work only in the kernel's own bytecode. */
    private static final class Debugger {
        static final boolean ATTACHED = ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .anyMatch(argument -> argument.startsWith("-agentlib:jdwp"));
    }

    private record BoundedWork(JvmWork work, long largestChunk) implements JvmWork {
        @Override
        public long units() {
            return work.units();
        }

        @Override
        public void run(long from, long to) {
            work.run(from, to);
        }

        @Override
        public void pollWith(Runnable check) {
            work.pollWith(check);
        }

        @Override
        public boolean nextStage() {
            return work.nextStage();
        }
    }

    private final CompiledKernel kernel;
    private final Graph graph;
    private final @Nullable Method method;
    private final boolean needsGeneratedCode;
    private final boolean worthGenerating;
    /** Whether an item can exceed its stack or an array's room, which the kernel's own bytecode would not notice. */
    private final boolean hasLimits;

    private volatile @Nullable DirectJvmKernel direct;
    private volatile @Nullable GeneratedJvmKernel generated;
    private volatile @Nullable GeneratedJvmKernel stoppable;
    private volatile @Nullable GeneratedJvmKernel dryRun;
    private volatile @Nullable RaceChecker raceChecker;

    /** @param method null for a lambda */
    JvmCode(CompiledKernel kernel, Graph graph, @Nullable Method method, boolean provisional) {
        this.kernel = kernel;
        this.graph = graph;
        this.method = method;
        needsGeneratedCode = kernel.needs(Feature.WHOLE_GROUPS)
                || kernel.needs(Feature.GRID_BARRIER)
                || kernel.parameters.hasSnapshot()
                || hasProxiesInTables(kernel)
                || (kernel.parameters.canChange()
                        && graph.nodes().size()
                                <= (kernel.parameters.hasTables() ? MAX_NODES_WORTH_GENERATING : MAX_NODES_IN_A_METHOD))
                || kernel.needs(Feature.SHARED_UPDATES)
                || provisional;
        worthGenerating = graph.nodes().size() <= MAX_NODES_WORTH_GENERATING;
        hasLimits = kernel.sites.all().stream().anyMatch(fault -> fault.kind().isLimit());
    }

    /** The kernel's own bytecode would read their empty fields, and look for a scoped target on another thread. */
    private static boolean hasProxiesInTables(CompiledKernel kernel) {
        return kernel.parameters.tables.schema().classes().keySet().stream()
                .anyMatch(place -> place instanceof Place.Member member && member.step() instanceof Step.Target);
    }

    JvmWork work(Object subject, Parameters.Values values, Grid grid, boolean overlapping, double workPerItem) {
        double itemsPerUnit = kernel.needs(Feature.WHOLE_GROUPS) ? grid.itemsPerGroup() : 1;
        boolean isLong = workPerItem * itemsPerUnit > SHORT_UNIT_WORK;
        boolean generates = needsGeneratedCode
                || ((isLong || hasLimits) && worthGenerating && !Debugger.ATTACHED)
                || kernel.parameters.uses.includeProxy(values.arguments());
        double unpolledWork = itemsPerUnit * (generates && isLong ? StopPolls.WORK_BEFORE_FIRST_POLL : workPerItem);
        return new BoundedWork(
                generates
                        ? generated(isLong)
                                .work(
                                        values.inputs(),
                                        values.arrays(),
                                        kernel.sites.of(values.shown()),
                                        grid,
                                        overlapping)
                        : direct(subject, values, grid, overlapping),
                (long) (CHUNK_WORK / Math.min(unpolledWork, SHORT_UNIT_WORK)));
    }

    private JvmWork direct(Object subject, Parameters.Values values, Grid grid, boolean overlapping) {
        DirectJvmKernel code = direct;
        if (code == null) {
            code = new DirectJvmKernel(method, kernel.dimensions(), kernel.requirements.usesWorkItem, kernel.sites);
            direct = code;
        }
        return code.work(subject, grid, item -> {
            if (!overlapping) {
                replay(item, values, grid);
            }
        });
    }

    private GeneratedJvmKernel generated(boolean polls) {
        GeneratedJvmKernel code = polls ? stoppable : generated;
        if (code == null) {
            code = LargeStack.call(() -> generate(graph, polls));
            if (polls) {
                stoppable = code;
            } else {
                generated = code;
            }
        }
        return code;
    }

    private GeneratedJvmKernel generate(Graph from, boolean polls) {
        return new GeneratedJvmKernel(from, kernel.parameters.inputs, kernel.parameters.arrays, kernel.sites, polls);
    }

    RaceChecker raceChecker() {
        RaceChecker checker = raceChecker;
        if (checker == null) {
            checker = LargeStack.call(() -> new RaceChecker(
                    kernel.name(), graph, kernel.parameters.inputs, kernel.parameters.arrays, kernel.sites));
            raceChecker = checker;
        }
        return checker;
    }

    private void replay(long item, Parameters.Values values, Grid grid) {
        GeneratedJvmKernel code = dryRun;
        if (code == null) {
            code = DryRun.of(graph, kernel.effects::writes)
                    .map(dry -> generate(dry, false))
                    .orElse(null);
            dryRun = code;
        }
        if (code != null) {
            code.work(values.inputs(), values.arrays(), kernel.sites.of(values.shown()), grid, false)
                    .run(item, item + 1);
        }
    }
}
