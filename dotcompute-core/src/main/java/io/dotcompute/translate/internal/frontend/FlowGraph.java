package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.Traversals;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The control-flow graph of one method's bytecode, with its loops and live variables. */
final class FlowGraph {
    /** Instructions {@code from} (inclusive) to {@code to} (exclusive), entered only at the first. */
    static final class BasicBlock {
        final int from;
        final int to;
        /** A jump's target comes after the block that it falls through to; a switch's default comes last. */
        final List<BasicBlock> successors = new ArrayList<>();

        final BitSet live = new BitSet();
        /** The variables that the loop which starts here assigns. */
        final BitSet assignedInLoop = new BitSet();

        boolean startsLoop;
        boolean inLoop;

        /** Whether every way on from here throws, without entering a {@code try} whose handler could go on. */
        boolean endsInThrow;

        private final List<BasicBlock> handlers = new ArrayList<>();
        private final List<BasicBlock> predecessors = new ArrayList<>();
        private final BitSet assigned = new BitSet();

        private BasicBlock(int from, int to) {
            this.from = from;
            this.to = to;
        }
    }

    private final MethodCode code;
    private final List<BasicBlock> order;
    private final Map<Integer, BasicBlock> blocks = new HashMap<>();
    private final Map<Integer, BitSet> liveAfterCalls = new HashMap<>();
    private boolean reducible = true;

    FlowGraph(MethodCode code) {
        this.code = code;
        TreeSet<Integer> starts = new TreeSet<>(List.of(0, code.instructions.size()));
        for (int i = 0; i < code.instructions.size(); i++) {
            if (transfersControl(code.instructions.get(i))) {
                starts.addAll(targets(i));
                starts.add(i + 1);
            }
        }
        code.method.tryCatchBlocks.forEach(handler -> Stream.of(handler.start, handler.end, handler.handler)
                .forEach(label -> starts.add(code.indexOf(label))));
        starts.headSet(code.instructions.size())
                .forEach(from -> blocks.put(from, new BasicBlock(from, requireNonNull(starts.higher(from)))));
        for (BasicBlock block : blocks.values()) {
            targets(block.to - 1).stream()
                    .filter(blocks::containsKey)
                    .forEach(target -> block.successors.add(blockAt(target)));
            if (code.instructions.subList(block.from, block.to).stream().anyMatch(FlowGraph::mayThrow)) {
                code.handlersAt(block.from)
                        .forEach(handler -> block.handlers.add(blockAt(code.indexOf(handler.handler))));
            }
        }
        order = Traversals.reversePostOrder(blockAt(0), FlowGraph::next);
        order.forEach(block -> next(block).forEach(successor -> successor.predecessors.add(block)));
        for (int at = order.size() - 1; at >= 0; at--) {
            BasicBlock block = order.get(at);
            block.endsInThrow = block.successors.isEmpty()
                    ? code.instructions.get(block.to - 1).getOpcode() == Opcodes.ATHROW
                    : block.successors.stream()
                            .allMatch(successor -> successor.endsInThrow
                                    && code.handlersAt(block.from).containsAll(code.handlersAt(successor.from)));
        }
        order.forEach(this::scanVariables);
        propagateLiveness();
        order.forEach(this::scanCalls);
        findLoops();
    }

    private static List<BasicBlock> next(BasicBlock block) {
        return Stream.concat(block.successors.stream(), block.handlers.stream()).toList();
    }

    /** The handler of a {@code finally} or a {@code synchronized} covers its own first instructions, which is no loop. */
    private static boolean mayThrow(AbstractInsnNode instruction) {
        return !(instruction instanceof VarInsnNode) && instruction.getOpcode() != Opcodes.MONITOREXIT;
    }

    BasicBlock blockAt(int index) {
        return requireNonNull(blocks.get(index));
    }

    /** In reverse post-order. */
    List<BasicBlock> order() {
        return order;
    }

    boolean isReducible() {
        return reducible;
    }

    /** A jump to the next instruction, which javac leaves in places, counts too. */
    private static boolean transfersControl(AbstractInsnNode instruction) {
        return instruction instanceof JumpInsnNode
                || instruction instanceof TableSwitchInsnNode
                || instruction instanceof LookupSwitchInsnNode
                || exitsMethod(instruction.getOpcode());
    }

    private static boolean exitsMethod(int opcode) {
        return opcode == Opcodes.ATHROW || (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN);
    }

    private List<Integer> targets(int index) {
        AbstractInsnNode instruction = code.instructions.get(index);
        int opcode = instruction.getOpcode();
        if (instruction instanceof JumpInsnNode jump) {
            return opcode == Opcodes.GOTO
                    ? List.of(code.indexOf(jump.label))
                    : List.of(index + 1, code.indexOf(jump.label));
        }
        if (instruction instanceof TableSwitchInsnNode table) {
            return indices(table.labels, table.dflt);
        }
        if (instruction instanceof LookupSwitchInsnNode lookup) {
            return indices(lookup.labels, lookup.dflt);
        }
        return exitsMethod(opcode) ? List.of() : List.of(index + 1);
    }

    private List<Integer> indices(List<LabelNode> cases, LabelNode otherwise) {
        return Stream.concat(cases.stream(), Stream.of(otherwise))
                .map(code::indexOf)
                .toList();
    }

    private void scanVariables(BasicBlock block) {
        for (int i = block.to - 1; i >= block.from; i--) {
            AbstractInsnNode instruction = code.instructions.get(i);
            if (instruction instanceof IincInsnNode increment) {
                block.assigned.set(increment.var);
                block.live.set(increment.var);
            } else if (instruction instanceof VarInsnNode access) {
                boolean stores = access.getOpcode() >= Opcodes.ISTORE;
                block.live.set(access.var, !stores);
                if (stores) {
                    block.assigned.set(access.var);
                }
            }
        }
    }

    private void propagateLiveness() {
        Deque<BasicBlock> work = new ArrayDeque<>(order);
        while (!work.isEmpty()) {
            BasicBlock block = work.removeLast();
            for (BasicBlock predecessor : block.predecessors) {
                BitSet added = (BitSet) block.live.clone();
                // An exception may come before any of the block's assignments.
                if (!predecessor.handlers.contains(block)) {
                    added.andNot(predecessor.assigned);
                }
                added.andNot(predecessor.live);
                if (!added.isEmpty()) {
                    predecessor.live.or(added);
                    work.add(predecessor);
                }
            }
        }
    }

    private void scanCalls(BasicBlock block) {
        BitSet live = new BitSet();
        block.successors.forEach(successor -> live.or(successor.live));
        for (int i = block.to - 1; i >= block.from; i--) {
            AbstractInsnNode instruction = code.instructions.get(i);
            if (instruction instanceof IincInsnNode increment) {
                live.set(increment.var);
            } else if (instruction instanceof VarInsnNode access) {
                live.set(access.var, access.getOpcode() < Opcodes.ISTORE);
            } else if (instruction instanceof MethodInsnNode) {
                BitSet kept = (BitSet) live.clone();
                block.handlers.forEach(handler -> kept.or(handler.live));
                liveAfterCalls.put(i, kept);
            }
        }
    }

    /** Null if the instruction is no call. */
    @Nullable
    BitSet liveAfterCall(int index) {
        return liveAfterCalls.get(index);
    }

    private void findLoops() {
        Map<BasicBlock, Integer> ranks = new HashMap<>();
        order.forEach(block -> ranks.put(block, ranks.size()));
        for (BasicBlock header : order) {
            int rank = requireNonNull(ranks.get(header));
            List<BasicBlock> latches = header.predecessors.stream()
                    .filter(from -> requireNonNull(ranks.get(from)) >= rank)
                    .toList();
            if (latches.isEmpty()) {
                continue;
            }
            Set<BasicBlock> body = Traversals.reachable(latches, block -> block.predecessors, block -> block != header);
            reducible &= !body.contains(order.get(0));
            body.add(header);
            header.startsLoop = true;
            for (BasicBlock block : body) {
                block.inLoop = true;
                header.assignedInLoop.or(block.assigned);
            }
        }
    }
}
