package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Position;
import io.dotcompute.translate.internal.ir.Relation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
    private static final List<Relation> RELATIONS =
            List.of(Relation.EQ, Relation.NE, Relation.LT, Relation.GE, Relation.GT, Relation.LE);

    private record OpenLoop(Block header, CarriedValues values) {}

    final MethodCode code;
    private final Translation translation;
    private final Builder builder;
    private final Site site;
    private final @Nullable Position caller;
    private final boolean isUsers;
    private final Interpreter interpreter;
    private final Map<FlowGraph.BasicBlock, List<Branches.Edge>> incoming = new HashMap<>();
    private final Map<FlowGraph.BasicBlock, OpenLoop> loops = new HashMap<>();
    private final List<Branches.Edge> returns = new ArrayList<>();
    private List<Value> parameters = List.of();
    private @Nullable Recursion recursion;
    private FlowGraph.BasicBlock current;
    private int index;

    MethodInliner(Translation translation, MethodCode code, Site site, @Nullable Position caller) {
        this.translation = translation;
        this.code = code;
        this.site = site;
        this.caller = caller;
        builder = translation.builder;
        isUsers = translation.problems.isUsers(code.owner);
        interpreter = new Interpreter(translation, code);
        current = code.flowGraph().order().get(0);
    }

    boolean isUsers() {
        return isUsers;
    }

    boolean isInLoop() {
        return current.inLoop;
    }

    /** Whether the method can only throw from here on. */
    boolean isAboutToThrow() {
        return current.endsInThrow;
    }

    /** Whether the method does nothing after the present call but return, and with its result. */
    boolean isAtTailCall() {
        return TailCalls.returnsAfter(code, index) && code.handlersAt(index).isEmpty();
    }

    @Nullable
    Recursion recursion() {
        return recursion;
    }

    Site currentSite() {
        return site.child(index);
    }

    Position currentPosition() {
        Position position = code.position(index, caller);
        return isUsers ? position : position.inDependency();
    }

    List<TryCatchBlockNode> handlers() {
        return code.handlersAt(index);
    }

    /** Continues at a handler, with this method's frame. */
    void catchAt(TryCatchBlockNode handler, Frame frame, Value exception) {
        translation.frame = frame.copy();
        translation.frame.stack.clear();
        translation.frame.deferredCalls = Value.Null.NULL;
        translation.frame.push(exception);
        leave(code.flowGraph().blockAt(code.indexOf(handler.handler)));
    }

    /** Whether a call of the same method has no kind of argument that this call lacks, so that inlining would not end. */
    boolean takesAllOf(List<Value> arguments) {
        return kindsIn(parameters).containsAll(kindsIn(arguments));
    }

    private static Set<List<Object>> kindsIn(List<Value> values) {
        Set<List<Object>> kinds = new HashSet<>();
        List<Value> level = values;
        // Which parameter holds an array does not matter: a sort may swap its two.
        for (int depth = 0; !level.isEmpty(); depth++) {
            Set<Value> next = Collections.newSetFromMap(new IdentityHashMap<>());
            for (Value value : level) {
                for (Value.Reference reference : value.cases()) {
                    if (reference != Value.Null.NULL) {
                        kinds.add(List.of(depth, reference.kind()));
                        next.addAll(reference.parts());
                    }
                }
            }
            level = List.copyOf(next);
        }
        return kinds;
    }

    Value callAgain(List<Value> arguments) {
        if (recursion == null) {
            site.recursive = true;
            translation.hints.learned(true);
            throw PathEnd.INSTANCE;
        }
        return recursion.call(arguments);
    }

    Value run(List<Value> arguments) {
        translation.moveTo(currentPosition());
        refuseUnsupported(arguments);
        if (!site.recursive) {
            return runBody(arguments);
        }
        Recursion calls = new Recursion(translation, this, site, () -> recursion = null);
        recursion = calls;
        return calls.run(arguments, this::runBody);
    }

    private Value runBody(List<Value> arguments) {
        parameters = arguments;
        translation.frame = new Frame(code.method.maxLocals, translation.frame);
        List<Integer> slots = code.parameterSlots();
        for (int i = 0; i < arguments.size(); i++) {
            translation.frame.locals[slots.get(i)] = interpreter.named(arguments.get(i), slots.get(i), 0);
        }
        leave(current);
        for (FlowGraph.BasicBlock basicBlock : code.flowGraph().order()) {
            List<Branches.Edge> edges = incoming.remove(basicBlock);
            if (edges != null) {
                try {
                    enter(basicBlock, edges);
                    execute(basicBlock);
                } catch (Problem problem) {
                    translation.report(problem);
                } catch (PathEnd ended) {
                    // The block throws, or calls what never returns.
                }
            }
        }
        translation.branches.join(returns);
        return translation.frame.pop();
    }

    private void refuseUnsupported(List<Value> arguments) {
        if (code.has(Opcodes.ACC_SYNCHRONIZED)) {
            translation.references.requireOwnLock(
                    code.has(Opcodes.ACC_STATIC) ? HostValues.constant(code.owner) : arguments.get(0));
        }
        if (!code.flowGraph().isReducible()) {
            throw translation.refuse("jump into the middle of a loop", "Write it in Java, and do not obfuscate it");
        }
    }

    private void enter(FlowGraph.BasicBlock basicBlock, List<Branches.Edge> edges) {
        current = basicBlock;
        index = basicBlock.from;
        translation.moveTo(currentPosition());
        translation.branches.join(edges);
        if (basicBlock.startsLoop) {
            openLoop(basicBlock);
        }
        if (edges.size() > 1 || basicBlock.startsLoop) {
            @Nullable Value[] locals = translation.frame.locals;
            basicBlock.live.stream().forEach(slot -> {
                Value value = locals[slot];
                if (value != null) {
                    interpreter.named(value, slot, basicBlock.from);
                }
            });
        }
    }

    private void openLoop(FlowGraph.BasicBlock basicBlock) {
        translation.countLoop();
        Block header = new Block();
        builder.jump(header);
        builder.continueIn(header);
        CarriedValues.Storage phis = new CarriedValues.Storage() {
            @Override
            public Node open(Node first) {
                return header.insert(
                        0, new Node(Op.PHI, first.type(), null, List.of(first)).at(translation.position()));
            }

            @Override
            public void carry(Node phi, Node next) {
                phi.inputs().add(next);
            }
        };
        CarriedValues values =
                new CarriedValues(translation, currentSite().carried, phis, translation.instances.madeFromNow());
        translation.frame =
                translation.frame.withSlots(values.open(translation.frame.slots(), basicBlock.assignedInLoop));
        loops.put(basicBlock, new OpenLoop(header, values));
    }

    private void leave(FlowGraph.BasicBlock target) {
        translation.frame.keepOnly(target.live);
        OpenLoop loop = loops.get(target);
        if (loop == null) {
            incoming.computeIfAbsent(target, unused -> new ArrayList<>()).add(translation.branches.here());
        } else {
            loop.values().close(translation.frame.slots());
            builder.jump(loop.header());
        }
    }

    private void execute(FlowGraph.BasicBlock basicBlock) {
        for (index = basicBlock.from; index < basicBlock.to; index++) {
            translation.moveTo(currentPosition());
            if (transferControl(code.instructions.get(index), basicBlock)) {
                return;
            }
            // An array that is no longer needed must not take room during the call.
            BitSet live = code.flowGraph().liveAfterCall(index);
            if (live != null) {
                translation.frame.keepOnly(live);
            }
            interpreter.execute(index);
        }
        index = basicBlock.to - 1;
        leave(basicBlock.successors.get(0));
    }

    private boolean transferControl(AbstractInsnNode instruction, FlowGraph.BasicBlock basicBlock) {
        int opcode = instruction.getOpcode();
        if (opcode == Opcodes.GOTO) {
            leave(basicBlock.successors.get(0));
        } else if (instruction instanceof JumpInsnNode) {
            // javac jumps on the negation of the source's test, so falling through reads as the source does.
            translation.branches.leaveIf(test(opcode), () -> leave(basicBlock.successors.get(0)));
            leave(basicBlock.successors.get(1));
        } else if (instruction instanceof TableSwitchInsnNode table) {
            select(IntStream.rangeClosed(table.min, table.max).boxed().toList(), basicBlock);
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            select(lookup.keys, basicBlock);
        } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
            Value result = opcode == Opcodes.RETURN ? Value.Null.NULL : translation.frame.pop();
            translation.frame = requireNonNull(translation.frame.caller).copy();
            translation.frame.push(result);
            returns.add(translation.branches.here());
        } else if (opcode == Opcodes.ATHROW) {
            translation.exceptions.throwFromCode(translation.frame.pop());
        } else {
            return false;
        }
        return true;
    }

    private void select(List<Integer> keys, FlowGraph.BasicBlock basicBlock) {
        Node selector = translation.number(translation.frame.pop());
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
        tests.forEach((target, test) -> translation.branches.leaveIf(test, () -> leave(target)));
        leave(otherwise);
    }

    /** After a problem, both sides are translated, to find theirs too. */
    private Node test(int opcode) {
        List<Value> operands =
                translation.frame.pop(opcode >= Opcodes.IF_ICMPEQ && opcode <= Opcodes.IF_ACMPNE ? 2 : 1);
        try {
            return fallsThrough(opcode, operands.get(0), operands.get(operands.size() - 1));
        } catch (Problem problem) {
            translation.report(problem);
            return builder.compare(translation.number(translation.placeholder(int.class)), Relation.NE, 0);
        }
    }

    private Node fallsThrough(int opcode, Value first, Value top) {
        if (opcode >= Opcodes.IF_ACMPEQ) {
            Node same = opcode >= Opcodes.IFNULL
                    ? translation.references.isNull(top)
                    : translation.equality.areSame(first, top);
            return opcode == Opcodes.IFNULL || opcode == Opcodes.IF_ACMPEQ ? builder.not(same) : same;
        }
        Relation relation =
                RELATIONS.get((opcode - Opcodes.IFEQ) % RELATIONS.size()).negated();
        if (opcode >= Opcodes.IF_ICMPEQ) {
            return builder.compare(translation.number(first), relation, translation.number(top));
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
