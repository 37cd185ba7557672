package io.dotcompute.translate.internal.race;

import io.dotcompute.kernel.internal.ArrayStorage;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.CheckBudget;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JvmWork;
import io.dotcompute.translate.internal.ir.FaultSites;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.jvm.GeneratedJvmKernel;
import io.dotcompute.translate.internal.passes.AccessTracing;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kernel as generated code that traces its accesses. Safe from many threads. */
public final class RaceChecker {
    private static final int UNITS_BETWEEN_TIME_CHECKS = 256;

    private final String kernel;
    private final GeneratedJvmKernel code;
    private final List<AccessSite> sites;
    private final List<Memory> localArrays;
    private final boolean wholeGroups;
    private final boolean usesSubGroups;

    public RaceChecker(String kernel, Graph prepared, List<Node> inputs, List<Memory> arguments, FaultSites faults) {
        this.kernel = kernel;
        AccessTracing traced = AccessTracing.of(prepared, arguments);
        List<Memory> arrays = traced.arrays();
        code = new GeneratedJvmKernel(traced.graph(), inputs, arrays.subList(0, arguments.size()), faults, false);
        sites = traced.sites().stream().map(AccessSite::of).toList();
        localArrays = arrays.subList(arguments.size(), arrays.size());
        wholeGroups = prepared.has(Node::isConvergent);
        usesSubGroups = prepared.has(node -> node.isConvergent() && !node.is(Op.BARRIER));
    }

    /** Runs the items in order on the copies, and throws at the first conflict or fault. */
    public void check(
            long[] inputs,
            List<ArrayArgument> arguments,
            List<Object> copies,
            FaultSites faults,
            Grid grid,
            CheckBudget budget) {
        List<TracedArray> arrays = traceArguments(arguments, copies, budget);
        for (Memory local : localArrays) {
            arrays.add(new TracedArray(
                    local.name(), true, newHeads(local.length(grid), budget), 0, local.stride(), List.of()));
        }
        ShadowMemory shadow =
                new ShadowMemory(kernel, sites, arrays, new ItemOrder(grid, wholeGroups), usesSubGroups, budget);
        budget.reserve(code.scratchBytes(grid));
        JvmWork work = code.traced(inputs, withData(arguments, copies), faults, grid, shadow);
        while (true) {
            for (long from = 0; from < work.units(); from += UNITS_BETWEEN_TIME_CHECKS) {
                budget.checkTime();
                work.run(from, Math.min(work.units(), from + UNITS_BETWEEN_TIME_CHECKS));
            }
            if (!work.nextStage()) {
                return;
            }
            shadow.gridBarrier();
        }
    }

    private static List<TracedArray> traceArguments(
            List<ArrayArgument> arguments, List<Object> copies, CheckBudget budget) {
        IdentityHashMap<Object, int @Nullable []> heads = new IdentityHashMap<>();
        for (int slot = 0; slot < arguments.size(); slot++) {
            if (arguments.get(slot).written()) {
                heads.computeIfAbsent(
                        storageOf(copies.get(slot)), storage -> newHeads(Array.getLength(storage), budget));
            }
        }
        List<TracedArray> arrays = new ArrayList<>();
        for (int slot = 0; slot < arguments.size(); slot++) {
            Object copy = copies.get(slot);
            int offset = copy instanceof ArrayStorage slice ? (int) slice.offset() : 0;
            arrays.add(TracedArray.of(arguments.get(slot), heads.get(storageOf(copy)), offset));
        }
        return arrays;
    }

    private static Object storageOf(Object copy) {
        return copy instanceof ArrayStorage slice ? slice.allocation() : copy;
    }

    private static int[] newHeads(int length, CheckBudget budget) {
        budget.reserve((long) length * Integer.BYTES);
        return new int[length];
    }

    private static List<ArrayArgument> withData(List<ArrayArgument> arguments, List<Object> data) {
        List<ArrayArgument> replaced = new ArrayList<>();
        for (ArrayArgument array : arguments) {
            replaced.add(new ArrayArgument(
                    array.name(),
                    data.get(replaced.size()),
                    array.type(),
                    array.length(),
                    array.read(),
                    array.written()));
        }
        return replaced;
    }
}
