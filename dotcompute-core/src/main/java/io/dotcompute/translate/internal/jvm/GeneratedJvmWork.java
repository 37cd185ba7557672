package io.dotcompute.translate.internal.jvm;

import io.dotcompute.kernel.SubGroup;
import io.dotcompute.kernel.internal.TensorCore;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JvmWork;
import io.dotcompute.translate.internal.LaunchPlan;
import io.dotcompute.translate.internal.PackedArray;
import io.dotcompute.translate.internal.ir.FaultSites;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.passes.Stages;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One launch of {@link GeneratedJvmKernel}. */
final class GeneratedJvmWork implements JvmWork {
    private final GeneratedJvmKernel code;
    private final long[] inputs;
    private final List<ArrayArgument> arguments;
    private final FaultSites sites;
    private final Grid grid;
    private final boolean overlapping;
    private final Object[] launchArrays;
    private final AtomicLong requestedStages = new AtomicLong();
    private volatile int stage;
    private @Nullable AccessListener listener;
    private volatile Runnable stopCheck = () -> {};

    GeneratedJvmWork(
            GeneratedJvmKernel code,
            long[] inputs,
            List<ArrayArgument> arguments,
            FaultSites sites,
            Grid grid,
            boolean overlapping) {
        this.sites = sites;
        this.overlapping = overlapping;
        this.code = code;
        this.inputs = inputs;
        this.arguments = arguments;
        this.grid = grid;
        launchArrays = new Object[code.arrays.size()];
        Map<PackedArray, Object> packed = new HashMap<>();
        for (int slot = 0; slot < launchArrays.length; slot++) {
            Memory memory = code.arrays.get(slot);
            if (slot < arguments.size()) {
                Object data = arguments.get(slot).data();
                launchArrays[slot] =
                        data instanceof PackedArray nested ? packed.computeIfAbsent(nested, PackedArray::pack) : data;
            } else if (memory.isScratch()) {
                launchArrays[slot] = allocate(
                        memory,
                        Math.toIntExact(memory.space() == Memory.Space.ITEM_SCRATCH ? grid.items() : grid.groups()),
                        memory.length(grid));
            }
        }
    }

    JvmWork tracedBy(AccessListener accesses) {
        listener = accesses;
        return this;
    }

    @Override
    public void pollWith(Runnable check) {
        stopCheck = check;
    }

    @Override
    public long units() {
        return code.wholeGroups ? grid.groups() : grid.items();
    }

    @Override
    public void run(long from, long to) {
        GeneratedJvmKernel.Stage current = code.stages.get(stage);
        Object[] accumulated = new Object[code.partialResults.size()];
        Arrays.setAll(
                accumulated,
                i -> launchArrays[code.arrays.indexOf(code.partialResults.get(i).array())]);
        long items = (to - from) * (code.wholeGroups ? grid.itemsPerGroup() : 1);
        // An item could miss its own update if it read the array under another name.
        Accumulator accumulator = new Accumulator(code.partialResults, accumulated, overlapping ? 0 : items);
        ItemState item = new ItemState(inputs, withOwnArrays(), grid, sites, accumulator);
        item.listener = listener;
        item.stopCheck = stopCheck;
        if (code.wholeGroups) {
            for (long group = from; group < to; group++) {
                runGroup(current, item, group);
            }
        } else {
            Phase only = current.phases().get(0);
            item.moveToItem(from);
            for (long unit = from; unit < to; item.moveToNextItem(++unit)) {
                only.run(item);
            }
        }
        accumulator.flush();
        requestedStages.accumulateAndGet(item.requestedStages, (a, b) -> a | b);
    }

    @Override
    public boolean nextStage() {
        stage = code.gridStages.next(requestedStages.getAndSet(0));
        if (stage != LaunchPlan.DONE) {
            return true;
        }
        for (int slot = 0; slot < arguments.size(); slot++) {
            if (arguments.get(slot).written() && arguments.get(slot).data() instanceof PackedArray nested) {
                nested.unpack(launchArrays[slot]);
            }
        }
        return false;
    }

    private Object[] withOwnArrays() {
        Object[] arrays = launchArrays.clone();
        for (int slot = arguments.size(); slot < arrays.length; slot++) {
            Memory memory = code.arrays.get(slot);
            if (memory.space() == Memory.Space.LOCAL) {
                arrays[slot] = allocate(memory, memory.length(grid));
            } else if (memory.space() == Memory.Space.PRIVATE) {
                arrays[slot] = allocate(memory, code.wholeGroups ? grid.itemsPerGroup() : 1, memory.length());
            }
        }
        return arrays;
    }

    private static Object allocate(Memory memory, int... lengths) {
        return Array.newInstance(memory.element().primitive(), lengths);
    }

    private void runGroup(GeneratedJvmKernel.Stage current, ItemState item, long group) {
        item.moveToGroup(group);
        for (int phase = 0; (phase = runPhase(current, phase, item)) != Phase.END; ) {
            Node barrier = current.barriers().get(phase - 1);
            if (listener != null) {
                listener.barrier(barrier.op());
            }
            if (barrier.type() != Type.VOID) {
                exchange(barrier.op(), (int[][]) item.arrays[current.exchangeSlot()]);
            }
        }
    }

    private int runPhase(GeneratedJvmKernel.Stage current, int number, ItemState item) {
        Phase phase = current.phases().get(number);
        int lowest = Integer.MAX_VALUE;
        int highest = Phase.END;
        item.indexInGroup = 0;
        for (int z = 0; z < grid.localZ(); z++) {
            item.moveWithinGroup(2, z);
            for (int y = 0; y < grid.localY(); y++) {
                item.moveWithinGroup(1, y);
                for (int x = 0; x < grid.localX(); x++, item.indexInGroup++) {
                    item.moveWithinGroup(0, x);
                    item.indexInGrid = item.group * grid.itemsPerGroup() + item.indexInGroup;
                    int next = phase.run(item);
                    lowest = Math.min(lowest, next);
                    highest = Math.max(highest, next);
                }
            }
        }
        if (lowest != highest) {
            throw item.fail(
                    new long[0],
                    ItemState.WORK_ITEM,
                    code.sites.numberOf(current.barriers().get(highest - 1)));
        }
        return highest;
    }

    /** Each item's row holds its operands, such as a value and the lane that it reads from, and then its results. */
    private static void exchange(Op op, int[][] items) {
        for (int first = 0; first < items.length; first += SubGroup.SIZE) {
            int votes = 0;
            for (int lane = 0; lane < SubGroup.SIZE; lane++) {
                votes |= (items[first + lane][0] != 0 ? 1 : 0) << lane;
            }
            for (int lane = 0; lane < SubGroup.SIZE; lane++) {
                int[] own = items[first + lane];
                if (op == Op.TILE_PRODUCT) {
                    for (int sum = 0; sum < TensorCore.SUMS; sum++) {
                        own[Stages.FIRST_RESULT + sum] = TensorCore.emulate(items, first + lane, sum);
                    }
                } else {
                    own[Stages.FIRST_RESULT] =
                            op == Op.BALLOT ? votes : items[first + (own[1] & (SubGroup.SIZE - 1))][0];
                }
            }
        }
    }
}
