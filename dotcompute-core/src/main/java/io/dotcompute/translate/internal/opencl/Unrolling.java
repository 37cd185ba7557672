package io.dotcompute.translate.internal.opencl;

import io.dotcompute.translate.internal.analysis.CountedLoop;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Traversals;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.passes.StripMining;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Chooses the loops that the driver is told to unroll. */
final class Unrolling {
    /** An array can only live in registers if every index into it becomes a constant. */
    private static final List<String> FULLY = List.of("#pragma unroll");

    /** NVIDIA's compiler unrolls a strip less far than the whole loop. */
    private static final List<String> AS_A_WHOLE_LOOP =
            List.of("#ifdef __NV_CL_C_VERSION", "#pragma unroll 8", "#endif");

    /** To unroll a loop that mostly runs once, NVIDIA's compiler would first divide by its step. */
    private static final List<String> NOT_AT_ALL = List.of("#ifdef __NV_CL_C_VERSION", "#pragma unroll 1", "#endif");

    private static final int MAX_STRIP_NODES = 60;
    private static final int MAX_ITERATIONS = 128;
    private static final int MAX_NODES = 20_000;

    private Unrolling() {}

    /** The lines to put before a loop, by its header. Outer loops must come first. */
    static Map<Block, List<String>> choose(List<Loop> loops) {
        Map<Block, List<String>> chosen = new HashMap<>();
        Map<Block, Long> copies = new HashMap<>();
        for (int i = loops.size() - 1; i >= 0; i--) {
            Loop loop = loops.get(i);
            CountedLoop counted = CountedLoop.of(loop);
            if (counted != null && isSmallUniformStrip(counted)) {
                chosen.put(loop.header(), AS_A_WHOLE_LOOP);
            }
            if (counted != null && fillsLocalMemory(counted)) {
                chosen.put(loop.header(), NOT_AT_ALL);
            }
            if (counted == null || !isFixed(counted) || !loop.has(node -> indexesLocalArray(node, counted))) {
                continue;
            }
            long iterations = counted.iterations(
                    counted.initial(counted.counter()).bits(),
                    counted.bound().bits(),
                    counted.step().bits());
            long size = loop.blocks().stream()
                    .mapToLong(block -> block.nodes().size() * copies.getOrDefault(block, 1L))
                    .sum();
            if (iterations <= MAX_ITERATIONS
                    && iterations * size <= MAX_NODES
                    && !loop.has(node -> node.canFault() || node.is(Op.BARRIER))) {
                chosen.put(loop.header(), FULLY);
                loop.blocks().forEach(block -> copies.merge(block, iterations, (a, b) -> a * b));
            }
        }
        return chosen;
    }

    /** Where items differ in their rounds, the remainder of an unrolled loop would cost more than it gains. */
    private static boolean isSmallUniformStrip(CountedLoop counted) {
        Loop loop = counted.loop();
        return StripMining.END.equals(counted.bound().name())
                && loop.blocks().size() <= 2
                && loop.nodes().size() <= MAX_STRIP_NODES
                && !loop.has(node -> node.canFault() || node.isConvergent())
                && Traversals.reachable(List.of(counted.bound()), Node::inputs, node -> true).stream()
                        .noneMatch(node -> node.is(Op.ITEM) || node.op().reads());
    }

    private static boolean fillsLocalMemory(CountedLoop counted) {
        Loop loop = counted.loop();
        return !counted.step().isConstant()
                && counted.bound().isConstant()
                && loop.blocks().size() <= 2
                && !loop.has(node -> node.op().reads())
                && loop.has(node -> node.is(Op.STORE) && node.input(0).target().space() == Memory.Space.LOCAL);
    }

    private static boolean isFixed(CountedLoop counted) {
        return counted.counter().type() == Type.INT
                && Stream.of(counted.initial(counted.counter()), counted.bound(), counted.step())
                        .allMatch(Node::isConstant)
                && counted.bound().type() == Type.INT
                && counted.step().bits() > 0;
    }

    private static boolean indexesLocalArray(Node node, CountedLoop counted) {
        return node.op().accessesMemory()
                && node.input(0).target().space() == Memory.Space.PRIVATE
                && Traversals.reachable(node.inputs().subList(0, 2), Node::inputs, counted.loop()::defines)
                        .contains(counted.counter());
    }
}
