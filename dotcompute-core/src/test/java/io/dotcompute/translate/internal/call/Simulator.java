package io.dotcompute.translate.internal.call;

import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.SubGroup;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.KernelCall;
import io.dotcompute.translate.internal.LaunchPlan;
import io.dotcompute.translate.internal.PackedArray;
import io.dotcompute.translate.internal.Writes;
import io.dotcompute.translate.internal.analysis.InputRanges;
import io.dotcompute.translate.internal.analysis.Range;
import io.dotcompute.translate.internal.host.RawBits;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.opencl.StatusLayout;
import io.dotcompute.translate.internal.passes.StopPolls;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A device that interprets the graphs which OpenCL C is printed from. It fails where a real one might do anything: on
 * an access out of bounds, a barrier that only some items reach, or a result of the analysis that turns out false.
 */
public final class Simulator {
    private static final long JUNK = 0x5A5A5A5A5A5A5A5AL;

    final Grid grid;
    private final DeviceLaunchPlan plan;
    private final Map<Memory, long[]> arguments = new HashMap<>();
    private final Map<Memory, BitSet> written = new HashMap<>();
    private final Map<List<Object>, long[]> allocated = new HashMap<>();
    private final Map<List<Integer>, Optional<LaunchPlan.Span>> spans = new HashMap<>();
    private final Map<Graph, SimulatedCode> code = new HashMap<>();
    private final Map<List<Object>, int[]> writers = new HashMap<>();
    private final Random order = new Random(1);
    private int[] status;

    private Simulator(DeviceLaunchPlan plan, Grid grid) {
        this.plan = plan;
        this.grid = grid;
    }

    /** Runs a call on its arrays in place, or throws what a device would. */
    public static void run(KernelCall call, Grid grid) {
        new Simulator((DeviceLaunchPlan) call.plan(grid), grid).run(call.arrays());
    }

    /** The same with the polls that a long launch would have. Nothing stops it. */
    public static void runStoppable(KernelCall call, Grid grid) {
        StopPolls.Where where = grid.sizeX() % 16 == 0 ? StopPolls.Where.AT_ENTRY : StopPolls.Where.IN_LOOPS;
        new Simulator(((DeviceLaunchPlan) call.plan(grid)).stoppable(where), grid).run(call.arrays());
    }

    private void run(List<ArrayArgument> arrays) {
        List<Memory> memories = plan.compiled().parameters.arrays;
        Map<Object, long[]> buffers = new HashMap<>();
        for (int slot = 0; slot < arrays.size(); slot++) {
            arguments.put(
                    memories.get(slot), buffers.computeIfAbsent(arrays.get(slot).data(), Simulator::upload));
            written.put(memories.get(slot), new BitSet());
        }
        for (int stage = 0; stage != LaunchPlan.DONE; stage = plan.nextStage(status)) {
            status = new int[LaunchPlan.STATUS_INTS];
            SimulatedCode steps = code.computeIfAbsent(
                    plan.binding().entry().variant().stages().get(stage),
                    graph -> new SimulatedCode(graph, InputRanges.of(grid, leaf -> Range.exactly(input(leaf)))));
            for (int group = 0; group < grid.groups(); group++) {
                runGroup(steps, group);
            }
        }
        for (int slot = 0; slot < arrays.size(); slot++) {
            ArrayArgument array = arrays.get(slot);
            int missed = written.get(memories.get(slot)).nextClearBit(0);
            require(
                    !plan.overwrites(slot) || missed == array.length(),
                    () -> "'overwrites' is wrong for " + array.name() + "[" + missed + "]");
            Writes writes = plan.writes(slot);
            BitSet stored = written.get(memories.get(slot));
            require(
                    stored.nextClearBit((int) writes.sureFrom()) >= writes.sureTo()
                            && stored.stream()
                                    .allMatch(at -> at >= writes.from()
                                            && at < writes.to()
                                            && (at - writes.from()) % writes.step() == 0),
                    () -> writes + " is wrong for " + array.name() + ", of which " + stored + " were written");
            for (int at = 0; array.written() && at < array.length(); at++) {
                Array.set(array.data(), at, RawBits.box(array.type(), buffers.get(array.data())[at]));
            }
        }
    }

    private static long[] upload(Object data) {
        Object flat = data instanceof PackedArray packed
                ? packed.pack()
                : data instanceof IntArray resident ? resident.download() : data;
        return IntStream.range(0, Array.getLength(flat))
                .mapToLong(at -> RawBits.of(Array.get(flat, at)))
                .toArray();
    }

    private void runGroup(SimulatedCode steps, int group) {
        List<SimulatedItem> items = new ArrayList<>();
        for (int local = 0; local < grid.itemsPerGroup(); local++) {
            int[] id = new int[3];
            for (int dimension = 0, groups = group, locals = local; dimension < 3; dimension++) {
                id[dimension] =
                        groups % grid.groups(dimension) * grid.local(dimension) + locals % grid.local(dimension);
                groups /= grid.groups(dimension);
                locals /= grid.local(dimension);
            }
            if (IntStream.range(0, 3).allMatch(dimension -> id[dimension] < grid.size(dimension))) {
                items.add(new SimulatedItem(this, steps, id, group, local));
            }
        }
        while (true) {
            List<SimulatedItem> shuffled = new ArrayList<>(items);
            Collections.shuffle(shuffled, order);
            Set<Node> barriers =
                    shuffled.stream().map(SimulatedItem::runToBarrier).collect(Collectors.toSet());
            require(barriers.size() == 1, () -> "Only some items reach a barrier");
            Node barrier = barriers.iterator().next();
            if (barrier == null) {
                return;
            }
            for (int local = 0; barrier.type() != Type.VOID && local < items.size(); local++) {
                int first = local - local % SubGroup.SIZE;
                items.get(local).exchange(barrier, items.subList(first, first + SubGroup.SIZE));
            }
        }
    }

    long input(Node leaf) {
        return plan.values().inputs()[plan.compiled().parameters.inputs.indexOf(leaf)];
    }

    /** The array as this item sees it. Whatever is not an argument starts as junk. */
    long[] contents(Memory memory, int group, int local) {
        if (memory.space() == Memory.Space.GLOBAL) {
            return arguments.get(memory);
        }
        boolean ofGroup = memory.space() == Memory.Space.LOCAL || memory.space() == Memory.Space.GROUP_SCRATCH;
        long junk = RawBits.of(RawBits.box(memory.element(), JUNK));
        return allocated.computeIfAbsent(
                List.of(memory, group, ofGroup ? -1 : local),
                unused -> LongStream.generate(() -> junk)
                        .limit(memory.length(grid))
                        .toArray());
    }

    /** Checks an access to an argument against what the plan says of that argument. */
    void note(Memory memory, int index, boolean writes, int[] id) {
        int slot = plan.compiled().parameters.arrays.indexOf(memory);
        ArrayArgument array = plan.values().arrays().get(slot);
        require(writes ? array.written() : array.read(), () -> "An unannounced access to " + memory);
        int chunk = id[grid.dimensions() - 1];
        for (List<Integer> key :
                List.of(List.of(slot, chunk, chunk + 1), List.of(slot, 0, grid.size(grid.dimensions() - 1)))) {
            spans.computeIfAbsent(key, unused -> Optional.ofNullable(plan.touched(slot, key.get(1), key.get(2))))
                    .ifPresent(span -> require(
                            span.from() <= index && index < span.to(),
                            () -> memory + "[" + index + "] is outside " + span));
        }
        if (writes) {
            written.get(memory).set(index);
        }
    }

    /** Items run one after another here, so a plain update of a shared element would otherwise go unnoticed. */
    void notePlainStore(Memory memory, int index, int[] id) {
        if (memory.space() == Memory.Space.GLOBAL) {
            int[] first = writers.computeIfAbsent(List.of(arguments.get(memory), index), unused -> id);
            require(Arrays.equals(first, id), () -> "Two items store to " + memory + "[" + index + "]");
        }
    }

    /** As {@code dc_fail}. */
    void fail(Node site, long[] values, int[] id) {
        if (status[0] == 0) {
            status[0] = plan.compiled().sites.numberOf(site);
            System.arraycopy(id, 0, status, 5, id.length);
            for (int value = 0; value < values.length; value++) {
                status[StatusLayout.slotOfValue(value)] = (int) values[value];
                status[StatusLayout.slotOfValue(value) + 1] = (int) (values[value] >> 32);
            }
        }
    }

    void requestStage(int stage) {
        status[LaunchPlan.STATUS_INTS - StatusLayout.MAX_GRID_BARRIERS - 1 + stage] = 1;
    }

    static void require(boolean holds, Supplier<String> problem) {
        if (!holds) {
            throw new AssertionError(problem.get());
        }
    }
}
