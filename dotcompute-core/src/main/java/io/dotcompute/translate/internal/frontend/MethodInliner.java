package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.host.RecordLayout;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Position;
import io.dotcompute.translate.internal.ir.Relation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Translates the control flow of one inlined call. */
final class MethodInliner {
    private record Edge(Block from, Frame frame) {}

    private record OpenLoop(Block header, Frame frame, int allocationsBefore) {}

    private static final List<Relation> RELATIONS =
            List.of(Relation.EQ, Relation.NE, Relation.LT, Relation.GE, Relation.GT, Relation.LE);

    private final Translation translation;
    private final Builder builder;
    private final MethodCode code;
    private final @Nullable Position caller;
    private final Interpreter interpreter;
    private final Map<FlowGraph.BasicBlock, List<Edge>> incoming = new HashMap<>();
    private final Map<FlowGraph.BasicBlock, OpenLoop> loops = new HashMap<>();
    private final List<Edge> returns = new ArrayList<>();
    private boolean inLoop;

    MethodInliner(Translation translation, MethodCode code, @Nullable Position caller) {
        this.translation = translation;
        this.code = code;
        this.caller = caller;
        builder = translation.builder;
        interpreter = new Interpreter(translation, code);
    }

    MethodCode code() {
        return code;
    }

    boolean isInLoop() {
        return inLoop;
    }

    /**
     * Returns the method's result: the new object for a constructor, {@link Value.Null} for void, and null if it never
     * returns.
     */
    @Nullable
    Value run(List<Value> arguments) {
        refuseUnsupported();
        Frame first = new Frame(code.method.maxLocals);
        int slot = 0;
        for (Value argument : arguments) {
            first.locals[slot] = interpreter.named(argument, slot, 0);
            slot += argument.isWide() ? 2 : 1;
        }
        leave(code.flowGraph().order().get(0), first);
        for (FlowGraph.BasicBlock basicBlock : code.flowGraph().order()) {
            List<Edge> edges = incoming.remove(basicBlock);
            if (edges != null) {
                inLoop = basicBlock.inLoop;
                translation.moveTo(code.position(basicBlock.from, caller));
                Frame frame = join(edges, basicBlock.live, basicBlock.from);
                execute(basicBlock, basicBlock.startsLoop ? openLoop(basicBlock, frame) : frame);
            }
        }
        return returns.isEmpty() ? null : join(returns, new BitSet(), 0).pop();
    }

    private void refuseUnsupported() {
        List<TryCatchBlockNode> handlers = code.method.tryCatchBlocks;
        translation.moveTo(code.position(handlers.isEmpty() ? 0 : code.indexOf(handlers.get(0).start), caller));
        if (code.has(Opcodes.ACC_SYNCHRONIZED)
                || code.instructions.stream()
                        .anyMatch(instruction -> instruction.getOpcode() == Opcodes.MONITORENTER)) {
            throw translation.refuse("synchronize", "Use Atomics, or WorkItem.barrier()");
        }
        if (!handlers.isEmpty()) {
            throw translation.refuse(
                    "use try, catch, finally or record patterns",
                    "Test the condition with if, or catch around the launch");
        }
        if (!code.flowGraph().isReducible()) {
            throw translation.refuse("jump into the middle of a loop", "Write it in Java, and do not obfuscate it");
        }
    }

    private Frame join(List<Edge> edges, BitSet live, int index) {
        Frame frame = edges.get(0).frame();
        if (edges.size() == 1) {
            builder.continueIn(edges.get(0).from());
            return frame;
        }
        Block block = new Block();
        for (Edge edge : edges) {
            builder.continueIn(edge.from());
            builder.jump(block);
        }
        builder.continueIn(block);
        Frame joined = new Frame(frame.locals.length);
        live.stream()
                .forEach(slot -> joined.locals[slot] = interpreter.named(
                        translation.phiBuilder.join(
                                edges.stream()
                                        .map(edge -> edge.frame().local(slot))
                                        .toList(),
                                block),
                        slot,
                        index));
        IntStream.range(0, frame.stack.size())
                .forEach(depth -> joined.push(translation.phiBuilder.join(
                        edges.stream()
                                .map(edge -> edge.frame().stack.get(depth))
                                .toList(),
                        block)));
        return joined;
    }

    private Frame openLoop(FlowGraph.BasicBlock basicBlock, Frame frame) {
        translation.countLoop();
        Block header = new Block();
        builder.jump(header);
        builder.continueIn(header);
        carried(basicBlock).forEach(slot -> {
            Class<?> hint = translation.nullHints.typeAt(basicBlock, slot);
            Value first = hint != null && frame.local(slot) instanceof Value.Null
                    ? translation.records.absent(hint)
                    : frame.local(slot);
            frame.locals[slot] = interpreter.named(translation.phiBuilder.open(first, header), slot, basicBlock.from);
        });
        loops.put(basicBlock, new OpenLoop(header, frame.copy(), translation.allocations.count()));
        return frame;
    }

    private static IntStream carried(FlowGraph.BasicBlock header) {
        return header.assignedInLoop.stream().filter(header.live::get);
    }

    private void leave(FlowGraph.BasicBlock target, Frame frame) {
        OpenLoop loop = loops.get(target);
        if (loop == null) {
            incoming.computeIfAbsent(target, unused -> new ArrayList<>()).add(new Edge(builder.block(), frame));
            return;
        }
        builder.jump(loop.header());
        carried(target).forEach(slot -> {
            if (loop.frame().local(slot) instanceof Value.Null
                    && translation.hostValues.concrete(frame.local(slot)) instanceof Value.Struct struct
                    && RecordLayout.supports(struct.type())) {
                translation.nullHints.learn(target, slot, struct.type());
            }
            translation.phiBuilder.close(loop.frame().local(slot), frame.local(slot), loop.allocationsBefore());
        });
    }

    private void execute(FlowGraph.BasicBlock basicBlock, Frame frame) {
        for (int index = basicBlock.from; index < basicBlock.to; index++) {
            translation.moveTo(code.position(index, caller));
            if (transferControl(code.instructions.get(index), basicBlock, frame)
                    || !interpreter.execute(index, frame)) {
                return;
            }
        }
        leave(basicBlock.successors.get(0), frame);
    }

    private boolean transferControl(AbstractInsnNode instruction, FlowGraph.BasicBlock basicBlock, Frame frame) {
        int opcode = instruction.getOpcode();
        if (opcode == Opcodes.GOTO) {
            leave(basicBlock.successors.get(0), frame);
        } else if (instruction instanceof JumpInsnNode) {
            // javac jumps on the negation of the source's test, so falling through reads as the source does.
            if (leaveIf(fallsThrough(opcode, frame), basicBlock.successors.get(0), frame)) {
                leave(basicBlock.successors.get(1), frame);
            }
        } else if (instruction instanceof TableSwitchInsnNode table) {
            select(IntStream.rangeClosed(table.min, table.max).boxed().toList(), basicBlock, frame);
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            select(lookup.keys, basicBlock, frame);
        } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
            Frame result = new Frame(0);
            result.push(
                    opcode != Opcodes.RETURN ? frame.pop() : code.isConstructor() ? frame.local(0) : Value.Null.NULL);
            returns.add(new Edge(builder.block(), result));
        } else if (opcode == Opcodes.ATHROW) {
            if (!(frame.pop() instanceof Value.Thrown thrown)) {
                throw translation.refuse(
                        "throw an exception that was made elsewhere",
                        "Write throw new SomeException(\"constant text\")");
            }
            translation.raise(thrown);
        } else {
            return false;
        }
        return true;
    }

    /**
     * Branches to the target if the condition holds. Returns whether it can be false, and if so continues on that path.
     */
    private boolean leaveIf(Node test, FlowGraph.BasicBlock target, Frame frame) {
        if (test.isConstant(0)) {
            return true;
        }
        if (test.isConstant()) {
            leave(target, frame);
            return false;
        }
        Block taken = new Block();
        Block other = new Block();
        builder.branch(test, taken, other);
        builder.continueIn(taken);
        leave(target, frame.copy());
        builder.continueIn(other);
        return true;
    }

    private void select(List<Integer> keys, FlowGraph.BasicBlock basicBlock, Frame frame) {
        Node selector = translation.number(frame.pop());
        FlowGraph.BasicBlock otherwise = basicBlock.successors.get(keys.size());
        Map<FlowGraph.BasicBlock, Node> tests = new TreeMap<>(Comparator.comparingInt(target -> target.from));
        for (int i = 0; i < keys.size(); i++) {
            if (basicBlock.successors.get(i) != otherwise) {
                tests.merge(
                        basicBlock.successors.get(i),
                        builder.compare(selector, Relation.EQ, keys.get(i)),
                        (a, b) -> builder.binary(Op.OR, a, b));
            }
        }
        for (Map.Entry<FlowGraph.BasicBlock, Node> test : tests.entrySet()) {
            if (!leaveIf(test.getValue(), test.getKey(), frame)) {
                return;
            }
        }
        leave(otherwise, frame);
    }

    private Node fallsThrough(int opcode, Frame frame) {
        Value top = frame.pop();
        if (opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL) {
            return builder.compare(
                    translation.hostValues.presence(top), opcode == Opcodes.IFNULL ? Relation.NE : Relation.EQ, 0);
        }
        if (opcode == Opcodes.IF_ACMPEQ || opcode == Opcodes.IF_ACMPNE) {
            throw translation.refuse("compare references", "Compare outside the kernel, and capture the boolean");
        }
        Relation relation =
                RELATIONS.get((opcode - Opcodes.IFEQ) % RELATIONS.size()).negated();
        if (opcode >= Opcodes.IF_ICMPEQ) {
            return builder.compare(translation.number(frame.pop()), relation, translation.number(top));
        }
        if (!(top instanceof Value.Ordering ordering)) {
            return builder.compare(translation.number(top), relation, 0);
        }
        boolean nanAgrees = ordering.left().type().isIntegral()
                || relation.holds(ordering.ifUnordered(), 0) == (relation == Relation.NE);
        return nanAgrees
                ? builder.compare(ordering.left(), relation, ordering.right())
                : builder.not(builder.compare(ordering.left(), relation.negated(), ordering.right()));
    }
}
