package io.dotcompute.translate.internal.frontend;

import static org.objectweb.asm.Opcodes.*;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.RawBits;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Translates the instructions that do not branch. */
final class Interpreter {
    private static final List<Op> ARITHMETIC = List.of(Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.REM);
    private static final List<Op> BITWISE = List.of(Op.SHL, Op.SHR, Op.USHR, Op.AND, Op.OR, Op.XOR);
    private static final List<Class<?>> NEW_ARRAYS = List.of(
            boolean[].class,
            char[].class,
            float[].class,
            double[].class,
            byte[].class,
            short[].class,
            int[].class,
            long[].class);

    private final Translation translation;
    private final Builder builder;
    private final MethodCode code;

    Interpreter(Translation translation, MethodCode code) {
        this.translation = translation;
        this.code = code;
        builder = translation.builder;
    }

    /** False if the instruction is a call that never returns. */
    boolean execute(int index, Frame frame) {
        AbstractInsnNode instruction = code.instructions.get(index);
        int opcode = instruction.getOpcode();
        if (instruction instanceof MethodInsnNode call) {
            return translation.calls.invoke(call, code, frame);
        }
        if (instruction instanceof VarInsnNode variable) {
            if (opcode >= ISTORE) {
                frame.locals[variable.var] = named(frame.pop(), variable.var, index + 1);
            } else {
                frame.push(frame.local(variable.var));
            }
        } else if (instruction instanceof IincInsnNode increment) {
            Node old = translation.number(frame.local(increment.var));
            Node sum = builder.binary(increment.incr < 0 ? Op.SUB : Op.ADD, old, Math.abs(increment.incr));
            frame.locals[increment.var] = named(new Value.Scalar(sum), increment.var, index);
        } else if (instruction instanceof FieldInsnNode field) {
            accessField(field, frame);
        } else if (instruction instanceof TypeInsnNode type) {
            frame.push(withType(opcode, ClassFiles.resolve(type.desc, code.owner), frame));
        } else if (instruction instanceof MultiANewArrayInsnNode array) {
            frame.push(translation.allocations.privateArray(
                    ClassFiles.resolve(array.desc, code.owner), frame.pop(array.dims)));
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            frame.push(translation.calls.link(dynamic, code, frame));
        } else if (instruction instanceof LdcInsnNode constant) {
            frame.push(constant(constant.cst));
        } else if (instruction instanceof IntInsnNode operand) {
            frame.push(
                    opcode == NEWARRAY
                            ? translation.allocations.privateArray(
                                    NEW_ARRAYS.get(operand.operand - T_BOOLEAN), frame.pop(1))
                            : constant(operand.operand));
        } else if (addsRow(index, frame)) {
            List<Value> operands = frame.pop(4);
            frame.push(translation.literals.withRow((Value.Literal) operands.get(0), operands.get(3)));
        } else {
            executeSimple(opcode, frame);
        }
        return true;
    }

    /** Lets generated code use the name of the variable that holds a value. */
    Value named(Value value, int slot, int index) {
        if (value instanceof Value.Scalar scalar && !scalar.node().isConstant()) {
            scalar.node().named(ClassFiles.isJdk(code.owner) ? null : code.variableName(slot, index));
        } else if (value instanceof Value.ArrayRef array) {
            translation.allocations.name(array.pointer(), code.variableName(slot, index));
        }
        return value;
    }

    private void executeSimple(int opcode, Frame frame) {
        switch (opcode) {
            case NOP -> {}
            case ACONST_NULL -> frame.push(Value.Null.NULL);
            case ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5 ->
                frame.push(constant(opcode - ICONST_0));
            case LCONST_0, LCONST_1 -> frame.push(constant((long) opcode - LCONST_0));
            case FCONST_0, FCONST_1, FCONST_2 -> frame.push(constant((float) (opcode - FCONST_0)));
            case DCONST_0, DCONST_1 -> frame.push(constant((double) (opcode - DCONST_0)));
            case IALOAD, LALOAD, FALOAD, DALOAD, AALOAD, BALOAD, CALOAD, SALOAD -> {
                Node index = pop(frame);
                frame.push(translation.elements.load(frame.pop(), index));
            }
            case IASTORE, LASTORE, FASTORE, DASTORE, AASTORE, BASTORE, CASTORE, SASTORE -> {
                Value value = frame.pop();
                Node index = pop(frame);
                translation.elements.store(frame.pop(), index, value);
            }
            case ARRAYLENGTH ->
                frame.push(translation.elements.array(frame.pop()).length());
            case POP, POP2 -> frame.popSlots(1 + opcode - POP);
            case DUP, DUP_X1, DUP_X2 -> frame.duplicate(1, opcode - DUP);
            case DUP2, DUP2_X1, DUP2_X2 -> frame.duplicate(2, opcode - DUP2);
            case SWAP -> Collections.swap(frame.stack, frame.stack.size() - 1, frame.stack.size() - 2);
            case INEG, LNEG, FNEG, DNEG -> {
                Node value = pop(frame);
                frame.push(builder.add(Op.NEG, value.type(), null, value));
            }
            case L2I, F2I, D2I -> frame.push(builder.convert(pop(frame), Type.INT));
            case I2L, F2L, D2L -> frame.push(builder.convert(pop(frame), Type.LONG));
            case I2F, L2F, D2F -> frame.push(builder.convert(pop(frame), Type.FLOAT));
            case I2D, L2D, F2D -> frame.push(builder.convert(pop(frame), Type.DOUBLE));
            case I2B -> frame.push(builder.add(Op.NARROW, Type.INT, ElementType.BYTE, pop(frame)));
            case I2C -> frame.push(builder.add(Op.NARROW, Type.INT, ElementType.CHAR, pop(frame)));
            case I2S -> frame.push(builder.add(Op.NARROW, Type.INT, ElementType.SHORT, pop(frame)));
            case LCMP, FCMPL, FCMPG, DCMPL, DCMPG -> {
                Node right = pop(frame);
                frame.push(new Value.Ordering(pop(frame), right, opcode == FCMPG || opcode == DCMPG ? 1 : -1));
            }
            default ->
                binary(opcode <= DREM ? ARITHMETIC.get((opcode - IADD) / 4) : BITWISE.get((opcode - ISHL) / 2), frame);
        }
    }

    private void binary(Op op, Frame frame) {
        Node right = pop(frame);
        if (op.divides() && right.type().isIntegral()) {
            translation.check(Op.CHECK_NOT_ZERO, Fault.Kind.DIVISOR, right);
        }
        frame.push(builder.binary(op, pop(frame), right));
    }

    private Value constant(Object value) {
        if (value instanceof String text) {
            return new Value.Text(text);
        }
        if (!(value instanceof Number)) {
            return new Value.Unusable(
                    "use class literals or reflection", "Work the value out before the launch, and capture it");
        }
        Type type = value instanceof Integer
                ? Type.INT
                : value instanceof Long ? Type.LONG : value instanceof Float ? Type.FLOAT : Type.DOUBLE;
        return new Value.Scalar(translation.graph.constant(type, RawBits.of(value)));
    }

    private Value withType(int opcode, Class<?> type, Frame frame) {
        return switch (opcode) {
            case NEW -> translation.records.allocate(type);
            case ANEWARRAY ->
                type.isArray()
                        ? translation.literals.start(type.arrayType(), pop(frame))
                        : translation.allocations.privateArray(type.arrayType(), frame.pop(1));
            case CHECKCAST -> translation.hostValues.cast(frame.pop(), type);
            default -> isInstance(frame.pop(), type);
        };
    }

    /** Only for the {@code equals} of a box. */
    private Value isInstance(Value value, Class<?> type) {
        if (ClassFiles.isJdk(code.owner) && translation.hostValues.concrete(value) instanceof Value.Boxed boxed) {
            return constant(type.isAssignableFrom(boxed.type()) ? 1 : 0);
        }
        throw translation.refuse("use instanceof", "Test outside the kernel, and capture the boolean");
    }

    /** Whether an instruction stores a row that the previous instruction has just made, as in a nested literal. */
    private boolean addsRow(int index, Frame frame) {
        int top = frame.stack.size() - 1;
        if (code.instructions.get(index).getOpcode() != AASTORE
                || top < 3
                || !(frame.stack.get(top - 2) instanceof Value.Literal literal)
                || !frame.stack.get(top - 3).equals(literal)) {
            return false;
        }
        int before = code.instructions.get(index - 1).getOpcode();
        return (before == NEWARRAY || before == MULTIANEWARRAY || (before >= IASTORE && before <= SASTORE))
                && !Arrays.asList(frame.locals).contains(frame.stack.get(top));
    }

    private void accessField(FieldInsnNode access, Frame frame) {
        Class<?> owner = ClassFiles.resolve(access.owner, code.owner);
        int opcode = access.getOpcode();
        if (opcode == GETSTATIC) {
            frame.push(translation.hostValues.staticField(owner, access.name));
        } else if (opcode == GETFIELD) {
            Value object = frame.pop();
            frame.push(
                    object instanceof Value.Struct struct
                            ? translation.records.field(struct, access.name)
                            : translation.hostValues.field(object, owner, access.name));
        } else {
            Value value = frame.pop();
            if (opcode == PUTSTATIC || !code.isConstructor() || !(frame.pop() instanceof Value.Struct struct)) {
                throw translation.refuse(
                        "write to the field '" + access.name + "'",
                        "Write to an array element; for a total, use Atomics or Algorithms");
            }
            frame.update(struct.identity(), translation.records.withField(struct, access.name, value));
        }
    }

    private Node pop(Frame frame) {
        return translation.number(frame.pop());
    }
}
