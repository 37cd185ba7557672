package io.dotcompute.translate.internal.call;

import io.dotcompute.kernel.internal.AtomicUpdate;
import io.dotcompute.translate.internal.host.RawBits;
import io.dotcompute.translate.internal.ir.Accumulation;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Proof;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** One work item of the {@link Simulator}. Values are raw bits, and a pointer is the number of its array. */
final class SimulatedItem {
    private static final int MAX_STEPS = 20_000_000;

    private final Simulator device;
    private final SimulatedCode code;
    private final int[] id;
    private final long[] values;
    private final long[][] arrays;
    private Block block;
    private int next;
    private int steps;

    SimulatedItem(Simulator device, SimulatedCode code, int[] id, int group, int local) {
        this.device = device;
        this.code = code;
        this.id = id;
        values = new long[code.slotCount()];
        arrays = code.memories.stream()
                .map(memory -> device.contents(memory, group, local))
                .toArray(long[][]::new);
        code.leaves.forEach(leaf -> values[code.slotOf(leaf)] = valueOfLeaf(leaf));
        block = code.graph.entry();
    }

    /** Null if it has ended instead. */
    Node runToBarrier() {
        while (true) {
            Simulator.require(++steps < MAX_STEPS, () -> "An item does not end");
            Node node = block.nodes().get(next++);
            if (node.isConvergent()) {
                return node;
            }
            if (node.is(Op.THROW) || node.is(Op.FAIL) || (node.op().isCheck() && !passes(node))) {
                device.fail(
                        node,
                        IntStream.range(0, node.inputs().size())
                                .mapToLong(at -> input(node, at))
                                .toArray(),
                        id);
                if (!node.is(Op.FAIL)) {
                    return null;
                }
            } else if (node.is(Op.RETURN)) {
                return null;
            } else if (!node.op().isCheck()) {
                execute(node);
            }
        }
    }

    void exchange(Node barrier, List<SimulatedItem> lanes) {
        set(
                barrier,
                barrier.is(Op.SHUFFLE)
                        ? lanes.get((int) input(barrier, 1) & (lanes.size() - 1))
                                .input(barrier, 0)
                        : IntStream.range(0, lanes.size())
                                .map(lane -> lanes.get(lane).input(barrier, 0) != 0 ? 1 << lane : 0)
                                .sum());
    }

    private boolean passes(Node check) {
        return check.is(Op.CHECK_NOT_ZERO)
                ? input(check, 0) != 0
                : input(check, 0) >= 0 && input(check, 0) < input(check, 1);
    }

    private void execute(Node node) {
        switch (node.op()) {
            case JUMP -> enter(block.successor(0));
            case BRANCH -> enter(block.successor(input(node, 0) != 0 ? 0 : 1));
            case REGROUP -> {}
            case STOPPED -> set(node, 0);
            case NEXT_STAGE -> device.requestStage(node.detail(Integer.class));
            case LANE -> set(node, values[code.slotOf(node.input(0)) + node.detail(Integer.class)]);
            case LOAD -> set(node, load(node, 0));
            case STORE -> {
                store(node, 0, input(node, 2));
                device.notePlainStore(code.memories.get((int) input(node, 0)), (int) input(node, 1), id);
            }
            case LOAD_VECTOR ->
                IntStream.range(0, SimulatedCode.LANES)
                        .forEach(lane -> values[code.slotOf(node) + lane] = load(node, lane));
            case STORE_VECTOR ->
                IntStream.range(0, SimulatedCode.LANES).forEach(lane -> store(node, lane, input(node, 2 + lane)));
            case ACCUMULATE -> store(node, 0, node.detail(Accumulation.class).apply(load(node, 0), input(node, 2)));
            case ATOMIC -> {
                Simulator.require(
                        node.type().isIntegral() && node.inputs().size() == 3, () -> "This atomic is not simulated");
                long old = load(node, 0);
                store(node, 0, node.detail(AtomicUpdate.class).apply(old, input(node, 2)));
                set(node, old);
            }
            default -> set(node, SimulatedArithmetic.evaluate(node, input(node, 0), input(node, 1), input(node, 2)));
        }
    }

    private void enter(Block target) {
        code.checkReached(target);
        int edge = target.predecessors().indexOf(block);
        for (next = 0; target.nodes().get(next).is(Op.PHI); ) {
            next++;
        }
        long[] incoming = new long[next];
        Arrays.setAll(incoming, phi -> input(target.nodes().get(phi), edge));
        for (int phi = 0; phi < next; phi++) {
            set(target.nodes().get(phi), incoming[phi]);
        }
        block = target;
    }

    private long load(Node access, int lane) {
        return arrays[(int) input(access, 0)][address(access, lane, false)];
    }

    private void store(Node access, int lane, long value) {
        int array = (int) input(access, 0);
        arrays[array][address(access, lane, true)] =
                RawBits.of(RawBits.box(code.memories.get(array).element(), value));
    }

    private int address(Node access, int lane, boolean writes) {
        Memory memory = code.memories.get((int) input(access, 0));
        long index = input(access, 1) + lane;
        Simulator.require(
                index >= 0 && index < arrays[(int) input(access, 0)].length,
                () -> memory + "[" + index + "] is out of bounds at " + access.position());
        Simulator.require(
                access.proof() == Proof.NONE || input(access, 1) % SimulatedCode.LANES == 0,
                () -> "A vector is not aligned at " + access.position());
        if (memory.space() == Memory.Space.GLOBAL) {
            device.note(memory, (int) index, writes, id);
        }
        return (int) index;
    }

    private long valueOfLeaf(Node leaf) {
        if (leaf.is(Op.ON_CPU)) {
            // Usually false, since the tests on a real driver cover the CPU path.
            return id[0] % 4 == 3 ? 1 : 0;
        }
        if (leaf.detail() instanceof ItemQuery query) {
            return switch (query.kind()) {
                case GLOBAL_ID -> id[query.dimension()];
                case LOCAL_ID -> id[query.dimension()] % device.grid.local(query.dimension());
                case GROUP_ID -> id[query.dimension()] / device.grid.local(query.dimension());
                default -> query.extent(device.grid);
            };
        }
        return leaf.isConstant()
                ? leaf.bits()
                : leaf.is(Op.ARRAY) ? code.memories.indexOf(leaf.target()) : device.input(leaf);
    }

    private long input(Node node, int index) {
        return index < node.inputs().size() ? values[code.slotOf(node.input(index))] : 0;
    }

    private void set(Node node, long bits) {
        long value = node.type().bits() == 64 ? bits : (int) bits;
        code.checkRange(node, value);
        values[code.slotOf(node)] = value;
    }
}
