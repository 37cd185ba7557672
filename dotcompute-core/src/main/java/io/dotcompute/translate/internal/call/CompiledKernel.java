package io.dotcompute.translate.internal.call;

import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.JavaKernel.Prologue;
import io.dotcompute.translate.internal.KernelCall;
import io.dotcompute.translate.internal.LargeStack;
import io.dotcompute.translate.internal.analysis.BarrierShape;
import io.dotcompute.translate.internal.analysis.GraphAnalyses;
import io.dotcompute.translate.internal.analysis.InputRanges;
import io.dotcompute.translate.internal.analysis.MemoryEffects;
import io.dotcompute.translate.internal.analysis.OwnershipAnalysis;
import io.dotcompute.translate.internal.analysis.PartialResult;
import io.dotcompute.translate.internal.analysis.Range;
import io.dotcompute.translate.internal.analysis.RangeAnalysis;
import io.dotcompute.translate.internal.analysis.WorkBound;
import io.dotcompute.translate.internal.frontend.Frontend;
import io.dotcompute.translate.internal.frontend.KernelSource;
import io.dotcompute.translate.internal.host.HostUses;
import io.dotcompute.translate.internal.ir.FaultSites;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.GridStages;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Proof;
import io.dotcompute.translate.internal.opencl.CoarsenedLoop;
import io.dotcompute.translate.internal.opencl.EntryPoints;
import io.dotcompute.translate.internal.opencl.OpenClSource;
import io.dotcompute.translate.internal.passes.AtomicAccumulation;
import io.dotcompute.translate.internal.passes.Pipeline;
import io.dotcompute.translate.internal.passes.StopPolls;
import io.dotcompute.translate.internal.table.Tables;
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

    private static final InputRanges SMALL_LAUNCH = leaf -> Range.exactly(
            leaf.detail() instanceof ItemQuery query && query.kind().isId() ? 0 : 1);

    private static final double LONG_ITEM_WORK = 1 << 24;
    private static final int BRANCHES_PER_POLL = 3;

    final GraphAnalyses analyses;
    final MemoryEffects effects;
    final Parameters parameters;
    final LaunchCheckCache launchChecks;
    final FaultSites sites;
    final Binding checked;
    final Binding fast;
    final KernelRequirements requirements;
    final List<PartialResult> partialResults;
    final JvmCode jvm;
    final StopPolls.Where polls;
    private final @Nullable SharedUpdates sharedUpdates;
    private final String suffix;
    private final Map<List<Object>, CoarsenedKernel> coarsened = new ConcurrentHashMap<>();
    private final KernelSource origin;
    private final @Nullable Method method;
    private final String name;
    private final Graph graph;
    private final String source;
    private final long localMemoryBytes;
    private final Map<StopPolls.Where, CompiledKernel> stoppable = new ConcurrentHashMap<>();

    /** @param method null for a lambda */
    static CompiledKernel translate(KernelSource origin, @Nullable Method method, Frontend.Result translated) {
        Graph graph = translated.graph();
        Pipeline.prepare(graph);
        GraphAnalyses analyses = new GraphAnalyses(graph);
        Set<Memory> shared =
                new OwnershipAnalysis(analyses, new MemoryEffects(analyses)).likelyShared(origin.dimensions());
        // Then no launch would use the plain version, unless a group's votes did not fit in local memory.
        boolean isAlwaysLong = !graph.has(Node::isConvergent)
                && new WorkBound(analyses, new RangeAnalysis(analyses, SMALL_LAUNCH)).perItem() > LONG_ITEM_WORK;
        return new CompiledKernel(
                origin,
                method,
                shared.isEmpty() ? graph : AtomicAccumulation.of(graph, shared),
                translated.uses(),
                translated.tables(),
                translated.usesWorkItem(),
                translated.provisional(),
                isAlwaysLong ? StopPolls.Where.IN_LOOPS : StopPolls.Where.NOWHERE,
                "",
                null);
    }

    /** @param original the kernel that this is a version of, whose calls it takes, or null */
    private CompiledKernel(
            KernelSource origin,
            @Nullable Method method,
            Graph graph,
            HostUses uses,
            Tables tables,
            boolean usesWorkItem,
            boolean provisional,
            StopPolls.Where polls,
            String suffix,
            @Nullable CompiledKernel original) {
        this.origin = origin;
        this.method = method;
        this.graph = graph;
        name = origin.name();
        analyses = new GraphAnalyses(graph);
        effects = new MemoryEffects(analyses);
        parameters = original != null ? original.parameters : new Parameters(graph, effects, uses, tables);
        launchChecks = new LaunchCheckCache(analyses, effects, parameters);
        sites = new FaultSites(name, graph);
        requirements = new KernelRequirements(name, graph, usesWorkItem);
        OwnershipAnalysis ownership = new OwnershipAnalysis(analyses, effects);
        sharedUpdates = original != null || ownership.updated().isEmpty() ? null : new SharedUpdates(this, ownership);
        partialResults = PartialResult.findAll(graph);
        this.polls = polls;
        this.suffix = suffix;
        checked = bind("checked", false);
        boolean hasFastVariant = parameters.arrays.size() > 1 || graph.has(node -> node.proof() == Proof.AT_LAUNCH);
        fast = hasFastVariant ? bind("fast", true) : checked;
        source = write(Prologue.PLAIN);
        localMemoryBytes = Stream.of(fast, checked)
                .flatMap(binding -> binding.entry.variant().stages().stream())
                .mapToLong(stage -> stage.memories().stream()
                        .filter(memory -> memory.space() == Memory.Space.LOCAL)
                        .mapToLong(Memory::fixedBytes)
                        .sum())
                .max()
                .orElseThrow();
        jvm = new JvmCode(this, graph, method, provisional);
    }

    /** A version in which the updates of these arrays are atomic. */
    CompiledKernel sharing(Set<Memory> shared) {
        // Its shared updates need generated code, provisional or not.
        return LargeStack.call(() -> new CompiledKernel(
                origin,
                method,
                AtomicAccumulation.of(graph, shared),
                parameters.uses,
                parameters.tables,
                requirements.usesWorkItem,
                false,
                polls,
                "shared_",
                this));
    }

    /** This kernel with polls of a stop word, for an OpenCL device. */
    CompiledKernel stoppable(StopPolls.Where where) {
        return where == polls || polls != StopPolls.Where.NOWHERE
                ? this
                : stoppable.computeIfAbsent(
                        where,
                        unused -> LargeStack.call(() -> new CompiledKernel(
                                origin,
                                method,
                                graph,
                                parameters.uses,
                                parameters.tables,
                                requirements.usesWorkItem,
                                false,
                                where,
                                suffix + "stoppable_",
                                this)));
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
        return requirements.branches + BRANCHES_PER_POLL * (int) checked.entry.polls();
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
        return localMemoryBytes;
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

    private Binding bind(String variant, boolean preconditionsHold) {
        EntryPoints entry = EntryPoints.of(name, suffix + variant, Pipeline.forOpenCl(graph, preconditionsHold, polls));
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
