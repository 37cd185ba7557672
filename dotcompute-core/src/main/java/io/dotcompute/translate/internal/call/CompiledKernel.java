package io.dotcompute.translate.internal.call;

import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.JavaKernel.Prologue;
import io.dotcompute.translate.internal.JvmWork;
import io.dotcompute.translate.internal.KernelCall;
import io.dotcompute.translate.internal.LargeStack;
import io.dotcompute.translate.internal.analysis.BarrierShape;
import io.dotcompute.translate.internal.analysis.GraphAnalyses;
import io.dotcompute.translate.internal.analysis.MemoryEffects;
import io.dotcompute.translate.internal.analysis.OwnershipAnalysis;
import io.dotcompute.translate.internal.analysis.PartialResult;
import io.dotcompute.translate.internal.frontend.Frontend;
import io.dotcompute.translate.internal.frontend.KernelSource;
import io.dotcompute.translate.internal.ir.FaultSites;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.GridStages;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Proof;
import io.dotcompute.translate.internal.jvm.DirectJvmKernel;
import io.dotcompute.translate.internal.jvm.GeneratedJvmKernel;
import io.dotcompute.translate.internal.opencl.CoarsenedLoop;
import io.dotcompute.translate.internal.opencl.EntryPoints;
import io.dotcompute.translate.internal.opencl.OpenClSource;
import io.dotcompute.translate.internal.passes.AtomicAccumulation;
import io.dotcompute.translate.internal.passes.DryRun;
import io.dotcompute.translate.internal.passes.Pipeline;
import io.dotcompute.translate.internal.race.RaceChecker;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A kernel after translation. Safe from many threads. */
public final class CompiledKernel implements JavaKernel {
    /** The functions of one variant, and where each of their arguments is in a call's values. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Binding(
            EntryPoints entry,
            int[] inputs,
            int[] inputBytes,
            int[] arrays,
            GridStages stages,
            boolean plainBarriers) {}

    final GraphAnalyses analyses;
    final MemoryEffects effects;
    final Parameters parameters;
    final LaunchCheckCache launchChecks;
    final FaultSites sites;
    final Binding checked;
    final Binding fast;
    final KernelRequirements requirements;
    final List<PartialResult> partialResults;
    private final @Nullable SharedUpdates sharedUpdates;
    private final String suffix;
    private final Map<List<Object>, CoarsenedKernel> coarsened = new ConcurrentHashMap<>();
    private final KernelSource origin;
    private final @Nullable Method method;
    private final String name;
    private final Graph graph;
    private final String source;
    private final boolean needsGeneratedCode;
    private volatile @Nullable DirectJvmKernel directCode;
    private volatile @Nullable GeneratedJvmKernel generatedCode;
    private volatile @Nullable GeneratedJvmKernel dryRun;
    private volatile @Nullable RaceChecker raceChecker;

    /** @param method null for a lambda */
    static CompiledKernel translate(KernelSource origin, @Nullable Method method, Frontend.Result translated) {
        Graph graph = translated.graph();
        Pipeline.prepare(graph);
        GraphAnalyses analyses = new GraphAnalyses(graph);
        Set<Memory> shared =
                new OwnershipAnalysis(analyses, new MemoryEffects(analyses)).likelyShared(origin.dimensions());
        return new CompiledKernel(
                origin,
                method,
                shared.isEmpty() ? graph : AtomicAccumulation.of(graph, shared),
                translated.usesWorkItem(),
                translated.provisional(),
                null);
    }

    /** @param original the kernel that this is a version of, whose calls it takes, or null */
    private CompiledKernel(
            KernelSource origin,
            @Nullable Method method,
            Graph graph,
            boolean usesWorkItem,
            boolean provisional,
            @Nullable CompiledKernel original) {
        this.origin = origin;
        this.method = method;
        this.graph = graph;
        name = origin.name();
        analyses = new GraphAnalyses(graph);
        effects = new MemoryEffects(analyses);
        parameters = original != null ? original.parameters : new Parameters(graph, effects);
        launchChecks = new LaunchCheckCache(analyses, effects, parameters);
        sites = new FaultSites(name, graph);
        requirements = new KernelRequirements(name, graph, usesWorkItem);
        OwnershipAnalysis ownership = new OwnershipAnalysis(analyses, effects);
        sharedUpdates = original != null || ownership.updated().isEmpty() ? null : new SharedUpdates(this, ownership);
        partialResults = PartialResult.findAll(graph);
        suffix = original != null ? "shared_" : "";
        checked = bind("checked", false);
        boolean hasFastVariant = parameters.arrays.size() > 1 || graph.has(node -> node.proof() == Proof.AT_LAUNCH);
        fast = hasFastVariant ? bind("fast", true) : checked;
        source = write(Prologue.PLAIN);
        needsGeneratedCode = needs(Feature.WHOLE_GROUPS)
                || needs(Feature.GRID_BARRIER)
                || parameters.canChange()
                || needs(Feature.SHARED_UPDATES)
                || provisional;
    }

    /** A version in which the updates of these arrays are atomic. */
    CompiledKernel sharing(Set<Memory> shared) {
        // Its shared updates need generated code, provisional or not.
        return LargeStack.call(() -> new CompiledKernel(
                origin, method, AtomicAccumulation.of(graph, shared), requirements.usesWorkItem, false, this));
    }

    JavaKernel coarsened(Binding variant, CoarsenedLoop loop) {
        boolean distinct = !variant.equals(checked);
        return coarsened.computeIfAbsent(
                List.of(distinct, loop), unused -> new CoarsenedKernel(this, variant.entry, distinct, loop));
    }

    /** This kernel, or the version of it that a launch needs because its items may share elements. */
    CompiledKernel versionFor(Parameters.Values values, Grid grid, boolean overlapping) {
        return sharedUpdates == null ? this : sharedUpdates.kernelFor(values, grid, overlapping);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String source() {
        return source;
    }

    @Override
    public String source(Prologue prologue) {
        return prologue == Prologue.PLAIN ? source : LargeStack.call(() -> write(prologue));
    }

    private synchronized String write(Prologue prologue) {
        return OpenClSource.write(
                checked.entry,
                fast.equals(checked) ? null : fast.entry,
                sites,
                effects::writes,
                requirements.features,
                origin.dimensions(),
                prologue);
    }

    @Override
    public List<String> entryPoints() {
        return Stream.of(fast, checked)
                .flatMap(binding -> binding.entry.names().stream())
                .distinct()
                .toList();
    }

    @Override
    public boolean needs(Feature feature) {
        return requirements.features.contains(feature);
    }

    @Override
    public boolean hasLoop() {
        return analyses.hasLoop();
    }

    @Override
    public int branches() {
        return requirements.branches;
    }

    @Override
    public int maxWorkGroupSize() {
        return requirements.maxWorkGroupSize();
    }

    @Override
    public void checkWorkGroupSize(long items) {
        requirements.checkWorkGroupSize(items);
    }

    @Override
    public long localMemoryBytes() {
        return Stream.of(fast, checked)
                .flatMap(binding -> binding.entry.variant().stages().stream())
                .mapToLong(stage -> stage.memories().stream()
                        .filter(memory -> memory.space() == Memory.Space.LOCAL)
                        .mapToLong(Memory::fixedBytes)
                        .sum())
                .max()
                .orElseThrow();
    }

    /**
     * Reads the values of one call.
     *
     * @param subject the lambda, or the method's arguments */
    public KernelCall call(Object subject, @Nullable Object[] arguments) {
        return new BoundCall(this, subject, parameters.read(arguments));
    }

    /**
     * Looks for data races at start-up, when no launch is known. A kernel that reads no ids may be meant for a single
     * item.
     */
    public void refuseCertainConflicts() {
        List<ItemQuery> queries = graph.leaves(Op.ITEM).stream()
                .map(leaf -> leaf.detail(ItemQuery.class))
                .toList();
        if (queries.stream().allMatch(query -> query.kind() == ItemQuery.Kind.GLOBAL_ID)
                && !needs(Feature.WHOLE_GROUPS)) {
            int dimensions = Math.max(
                    origin.dimensions(),
                    queries.stream()
                            .mapToInt(query -> query.dimension() + 1)
                            .max()
                            .orElse(0));
            IntUnaryOperator size =
                    dimension -> queries.contains(new ItemQuery(ItemQuery.Kind.GLOBAL_ID, dimension)) ? 2 : 1;
            launchChecks.refuseCertainConflicts(new Grid(
                    Math.max(dimensions, 1), size.applyAsInt(0), size.applyAsInt(1), size.applyAsInt(2), 1, 1, 1, 0));
        }
    }

    JvmWork onJvm(Object subject, Parameters.Values values, Grid grid, boolean overlapping) {
        // Two threads may each make the code once, which does no harm.
        if (needsGeneratedCode) {
            GeneratedJvmKernel code = generatedCode;
            if (code == null) {
                code = new GeneratedJvmKernel(graph, parameters.inputs, parameters.arrays, sites);
                generatedCode = code;
            }
            return code.work(values.inputs(), values.arrays(), grid, overlapping);
        }
        DirectJvmKernel code = directCode;
        if (code == null) {
            code = new DirectJvmKernel(method, origin.dimensions(), requirements.usesWorkItem, sites);
            directCode = code;
        }
        return code.work(subject, grid, item -> {
            if (!overlapping) {
                replay(item, values, grid);
            }
        });
    }

    RaceChecker raceChecker() {
        RaceChecker checker = raceChecker;
        if (checker == null) {
            checker = LargeStack.call(() -> new RaceChecker(name, graph, parameters.inputs, parameters.arrays, sites));
            raceChecker = checker;
        }
        return checker;
    }

    private void replay(long item, Parameters.Values values, Grid grid) {
        GeneratedJvmKernel code = dryRun;
        if (code == null) {
            code = DryRun.of(graph, effects::writes)
                    .map(dry -> new GeneratedJvmKernel(dry, parameters.inputs, parameters.arrays, sites))
                    .orElse(null);
            dryRun = code;
        }
        if (code != null) {
            code.work(values.inputs(), values.arrays(), grid, false).run(item, item + 1);
        }
    }

    private Binding bind(String variant, boolean preconditionsHold) {
        EntryPoints entry = EntryPoints.of(name, suffix + variant, Pipeline.forOpenCl(graph, preconditionsHold));
        return new Binding(
                entry,
                entry.inputs().stream().mapToInt(parameters.inputs::indexOf).toArray(),
                entry.inputs().stream()
                        .mapToInt(input -> input.type().bits() / Byte.SIZE)
                        .toArray(),
                entry.arrays().stream().mapToInt(parameters.arrays::indexOf).toArray(),
                new GridStages(entry.variant().gridBarriers(), sites),
                entry.variant().stages().stream().allMatch(BarrierShape::isPlain));
    }

    /** The number of dimensions of every launch, or 0 if it varies. */
    int dimensions() {
        return origin.dimensions();
    }

    /** How many global sizes its functions take. */
    int sizeArguments() {
        return origin.dimensions() == 0 ? 3 : origin.dimensions();
    }
}
