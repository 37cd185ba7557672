package io.dotcompute.translate.internal.jvm;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Type.getType;

import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.FloatMath;
import io.dotcompute.kernel.internal.AtomicUpdate;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.ir.Builtin;
import io.dotcompute.translate.internal.ir.ExpressionInlining;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Emits the bytecode that pushes values on the JVM's stack. A condition is an int. */
final class BytecodeValues {
    private static final Map<Op, Integer> OPCODES = Map.ofEntries(
            Map.entry(Op.ADD, Opcodes.IADD),
            Map.entry(Op.SUB, Opcodes.ISUB),
            Map.entry(Op.MUL, Opcodes.IMUL),
            Map.entry(Op.DIV, Opcodes.IDIV),
            Map.entry(Op.REM, Opcodes.IREM),
            Map.entry(Op.NEG, Opcodes.INEG),
            Map.entry(Op.AND, Opcodes.IAND),
            Map.entry(Op.OR, Opcodes.IOR),
            Map.entry(Op.XOR, Opcodes.IXOR),
            Map.entry(Op.SHL, Opcodes.ISHL),
            Map.entry(Op.SHR, Opcodes.ISHR),
            Map.entry(Op.USHR, Opcodes.IUSHR));

    private final GeneratorAdapter code;
    private final ExpressionInlining inlining;
    private final Map<Node, Integer> locals = new HashMap<>();

    BytecodeValues(GeneratorAdapter code, ExpressionInlining inlining) {
        this.code = code;
        this.inlining = inlining;
    }

    static org.objectweb.asm.Type typeOf(Node node) {
        return getType(classOf(node));
    }

    private static Class<?> classOf(Node node) {
        return switch (node.type()) {
            case POINTER ->
                node.target().isDeviceArray()
                        ? requireNonNull(node.target().element().deviceArray())
                        : node.target().element().primitive().arrayType();
            case LONG -> long.class;
            case FLOAT -> float.class;
            case DOUBLE -> double.class;
            default -> int.class;
        };
    }

    void store(Node node) {
        code.storeLocal(local(node));
    }

    void load(Node node) {
        if (inlining.isInlined(node)) {
            compute(node);
        } else if (!node.isConstant()) {
            code.loadLocal(local(node));
        } else if (node.type() == Type.LONG) {
            code.push(node.bits());
        } else if (node.type() == Type.FLOAT) {
            code.push(Float.intBitsToFloat((int) node.bits()));
        } else if (node.type() == Type.DOUBLE) {
            code.push(Double.longBitsToDouble(node.bits()));
        } else {
            code.push((int) node.bits());
        }
    }

    /** Pushes a value's bits as a long. */
    void loadBits(Node node) {
        load(node);
        boolean wide = node.type().bits() == 64;
        if (node.type().isFloating()) {
            reinterpretAs(wide ? Type.LONG : Type.INT);
        }
        if (!wide) {
            code.visitInsn(Opcodes.I2L);
        }
    }

    /** Turns the long on the stack into the value that has those bits. */
    void fromBits(Type type) {
        if (type.bits() == 32) {
            code.visitInsn(Opcodes.L2I);
        }
        if (type.isFloating()) {
            reinterpretAs(type);
        }
    }

    void jumpUnless(Node test, Label target) {
        if (inlining.isInlined(test) && test.is(Op.COMPARE)) {
            jumpUnlessRelated(test, target);
        } else {
            load(test);
            code.ifZCmp(GeneratorAdapter.EQ, target);
        }
    }

    void compute(Node node) {
        switch (node.op()) {
            case SELECT ->
                choose(
                        otherwise -> jumpUnless(node.input(0), otherwise),
                        () -> load(node.input(1)),
                        () -> load(node.input(2)));
            case COMPARE ->
                choose(otherwise -> jumpUnlessRelated(node, otherwise), () -> code.push(1), () -> code.push(0));
            case LOAD, STORE, ATOMIC -> access(node);
            default -> {
                node.inputs().forEach(this::load);
                operate(node);
            }
        }
    }

    private void operate(Node node) {
        Class<?>[] operands =
                node.inputs().stream().map(BytecodeValues::classOf).toArray(Class<?>[]::new);
        switch (node.op()) {
            case NOT -> code.not();
            case CONVERT -> code.cast(typeOf(node.input(0)), typeOf(node));
            case NARROW ->
                code.cast(typeOf(node), getType(node.detail(ElementType.class).primitive()));
            case REINTERPRET -> reinterpretAs(node.type());
            case MIN, MAX, ABS -> callStatic(Math.class, node.op().toString(), classOf(node), operands);
            case FLOOR_MOD -> callStatic(Math.class, "floorMod", classOf(node), operands);
            case CALL -> {
                Builtin builtin = node.detail(Builtin.class);
                Class<?> owner = builtin.countsBits()
                        ? MethodType.methodType(operands[0]).wrap().returnType()
                        : node.type() == Type.FLOAT && builtin != Builtin.FMA ? FloatMath.class : Math.class;
                callStatic(owner, builtin.javaName(), classOf(node), operands);
            }
            default -> code.math(requireNonNull(OPCODES.get(node.op())), typeOf(node));
        }
    }

    private void access(Node node) {
        Node pointer = node.input(0);
        Class<?> element = pointer.target().element().primitive();
        boolean onDevice = pointer.target().isDeviceArray();
        node.inputs().forEach(this::load);
        if (node.is(Op.ATOMIC)) {
            AtomicUpdate update = node.detail(AtomicUpdate.class);
            callStatic(
                    Atomics.class,
                    update == AtomicUpdate.COMPARE_AND_EXCHANGE
                            ? "compareAndExchange"
                            : update.name().toLowerCase(Locale.ROOT),
                    element,
                    node.inputs().stream().map(BytecodeValues::classOf).toArray(Class<?>[]::new));
        } else if (onDevice) {
            MethodType type = node.is(Op.LOAD)
                    ? MethodType.methodType(element, long.class)
                    : MethodType.methodType(void.class, long.class, element);
            code.visitMethodInsn(
                    Opcodes.INVOKEINTERFACE,
                    typeOf(pointer).getInternalName(),
                    node.is(Op.LOAD) ? "get" : "set",
                    type.toMethodDescriptorString(),
                    true);
        } else {
            code.visitInsn(getType(element).getOpcode(node.is(Op.LOAD) ? Opcodes.IALOAD : Opcodes.IASTORE));
        }
    }

    private void jumpUnlessRelated(Node compare, Label target) {
        compare.inputs().forEach(this::load);
        Relation relation = compare.detail(Relation.class);
        int opposite = switch (relation) {
            case EQ -> Opcodes.IFNE;
            case NE -> Opcodes.IFEQ;
            case LT -> Opcodes.IFGE;
            case GE -> Opcodes.IFLT;
            case GT -> Opcodes.IFLE;
            case LE -> Opcodes.IFGT;
        };
        Type type = compare.input(0).type();
        if (type.isFloating()) {
            boolean nanIsGreater = relation == Relation.LT || relation == Relation.LE;
            code.visitInsn((type == Type.FLOAT ? Opcodes.FCMPL : Opcodes.DCMPL) + (nanIsGreater ? 1 : 0));
            code.ifZCmp(opposite, target);
        } else {
            code.ifCmp(typeOf(compare.input(0)), opposite, target);
        }
    }

    private void choose(Consumer<Label> test, Runnable ifTrue, Runnable ifFalse) {
        Label otherwise = new Label();
        Label end = new Label();
        test.accept(otherwise);
        ifTrue.run();
        code.goTo(end);
        code.mark(otherwise);
        ifFalse.run();
        code.mark(end);
    }

    private void reinterpretAs(Type type) {
        switch (type) {
            case FLOAT -> callStatic(Float.class, "intBitsToFloat", float.class, int.class);
            case DOUBLE -> callStatic(Double.class, "longBitsToDouble", double.class, long.class);
            case LONG -> callStatic(Double.class, "doubleToRawLongBits", long.class, double.class);
            default -> callStatic(Float.class, "floatToRawIntBits", int.class, float.class);
        }
    }

    private void callStatic(Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
        code.visitMethodInsn(
                Opcodes.INVOKESTATIC,
                getType(owner).getInternalName(),
                name,
                MethodType.methodType(result, parameters).toMethodDescriptorString(),
                false);
    }

    private int local(Node node) {
        return locals.computeIfAbsent(node, unused -> code.newLocal(typeOf(node)));
    }
}
