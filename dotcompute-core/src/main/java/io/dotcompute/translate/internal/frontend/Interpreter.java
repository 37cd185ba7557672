package io.dotcompute.translate.internal.frontend;

import static org.objectweb.asm.Opcodes.*;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.RawBits;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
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

    private static final List<Class<?>> ELEMENTS = List.of(
            int.class, long.class, float.class, double.class, Object.class, byte.class, char.class, short.class);

    private final Translation translation;
    private final Builder builder;
    private final MethodCode code;

    Interpreter(Translation translation, MethodCode code) {
        this.translation = translation;
        this.code = code;
        builder = translation.builder;
    }

    void execute(int index) {
        AbstractInsnNode instruction = code.instructions.get(index);
        int opcode = instruction.getOpcode();
        Frame frame = translation.frame;
        if (instruction instanceof MethodInsnNode call) {
            MethodType type = ClassFiles.methodType(call.desc, code.owner);
            List<Value> arguments = frame.pop(type.parameterCount() + (opcode == INVOKESTATIC ? 0 : 1));
            boolean direct = opcode == INVOKESTATIC || opcode == INVOKESPECIAL;
            produce(
                    type.returnType(),
                    () -> translation.calls.call(resolve(call.owner), call.name, type, arguments, direct));
        } else if (instruction instanceof VarInsnNode variable) {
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
            List<Value> operands = frame.pop(opcode == NEW ? 0 : 1);
            produce(
                    opcode == INSTANCEOF ? int.class : Object.class,
                    () -> withType(opcode, resolve(type.desc), operands));
        } else if (instruction instanceof MultiANewArrayInsnNode array) {
            List<Value> sizes = frame.pop(array.dims);
            produce(Object.class, () -> newArray(resolve(array.desc), sizes));
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            MethodType type = ClassFiles.methodType(dynamic.desc, code.owner);
            List<Value> arguments = frame.pop(type.parameterCount());
            produce(type.returnType(), () -> new Bootstraps(translation).link(dynamic, code.owner, type, arguments));
        } else if (instruction instanceof LdcInsnNode constant) {
            frame.push(constant(constant.cst));
        } else if (instruction instanceof IntInsnNode operand && opcode == NEWARRAY) {
            List<Value> sizes = frame.pop(1);
            produce(Object.class, () -> newArray(NEW_ARRAYS.get(operand.operand - T_BOOLEAN), sizes));
        } else if (instruction instanceof IntInsnNode operand) {
            frame.push(constant(operand.operand));
        } else {
            executeSimple(opcode, frame);
        }
    }

    private Class<?> resolve(String name) {
        return ClassFiles.resolve(name, code.owner);
    }

    /** Pushes the result of code whose operands have been popped. After a problem, it goes on with a placeholder. */
    private void produce(Class<?> type, Supplier<Value> operation) {
        Frame before = translation.frame;
        int height = before.stack.size();
        Value result;
        try {
            result = operation.get();
        } catch (Problem problem) {
            translation.report(problem);
            translation.frame = before.copy();
            translation.frame.pop(before.stack.size() - height);
            builder.continueIn(new Block());
            result = translation.placeholder(type);
        }
        if (type != void.class) {
            translation.frame.push(result);
        }
    }

    private void perform(Runnable operation) {
        produce(void.class, () -> {
            operation.run();
            return Value.Null.NULL;
        });
    }

    private Value newArray(Class<?> type, List<Value> sizes) {
        return translation.allocations.privateArray(
                type, sizes.stream().map(translation::number).toList());
    }

    /** Lets generated code use the name of the variable that holds a value. */
    Value named(Value value, int slot, int index) {
        if (value instanceof Value.Scalar scalar && !scalar.node().isConstant()) {
            scalar.node().named(ClassFiles.isJdk(code.owner) ? null : code.variableName(slot, index));
        } else if (value instanceof Value.ArrayRef array && array.parts().get(0) instanceof Value.Scalar) {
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
                Value array = frame.pop();
                produce(
                        ELEMENTS.get(opcode - IALOAD),
                        () -> translation.splitUpdates.noteRead(array, translation.elements.load(array, index)));
            }
            case IASTORE, LASTORE, FASTORE, DASTORE, AASTORE, BASTORE, CASTORE, SASTORE -> {
                Value value = frame.pop();
                Node index = pop(frame);
                Value array = frame.pop();
                perform(() -> {
                    translation.splitUpdates.checkWrite(array, value);
                    translation.elements.store(array, index, value);
                });
            }
            case ARRAYLENGTH -> {
                Value array = frame.pop();
                produce(int.class, () -> translation.elements.length(array));
            }
            case MONITORENTER -> {
                Value lock = frame.pop();
                perform(() -> translation.references.requireOwnLock(lock));
            }
            case MONITOREXIT -> frame.pop();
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
            translation.exceptions.checkNotZero(Fault.Kind.DIVISOR, "", right);
        }
        frame.push(builder.binary(op, pop(frame), right));
    }

    private Value constant(Object value) {
        if (value instanceof String text) {
            return HostValues.constant(text.intern());
        }
        if (value instanceof org.objectweb.asm.Type type && type.getSort() != org.objectweb.asm.Type.METHOD) {
            return HostValues.constant(resolve(type.getInternalName()));
        }
        if (!(value instanceof Number)) {
            return new Value.Unusable(
                    "use method handles or dynamic constants", "Work the value out before the launch, and capture it");
        }
        Type type = value instanceof Integer
                ? Type.INT
                : value instanceof Long ? Type.LONG : value instanceof Float ? Type.FLOAT : Type.DOUBLE;
        return new Value.Scalar(translation.graph.constant(type, RawBits.of(value)));
    }

    private Value withType(int opcode, Class<?> type, List<Value> operands) {
        return switch (opcode) {
            case NEW -> translation.instances.allocate(type);
            case ANEWARRAY -> newArray(type.arrayType(), operands);
            case CHECKCAST -> translation.references.cast(operands.get(0), type);
            default -> translation.booleanOf(translation.references.isInstance(operands.get(0), type));
        };
    }

    private void accessField(FieldInsnNode access, Frame frame) {
        int opcode = access.getOpcode();
        boolean reads = opcode == GETSTATIC || opcode == GETFIELD;
        List<Value> operands = frame.pop((reads ? 0 : 1) + (opcode >= GETFIELD ? 1 : 0));
        Class<?> type =
                reads ? ClassFiles.methodType("()" + access.desc, code.owner).returnType() : void.class;
        produce(type, () -> {
            Field field = Members.field(resolve(access.owner), access.name);
            if (field == null || opcode == PUTSTATIC) {
                throw translation.refuse(
                        (reads ? "read" : "write to") + " the field '" + access.name + "'",
                        "Write to an array element, as in total[0] += x");
            }
            if (opcode == PUTFIELD) {
                translation.splitUpdates.checkWrite(operands.get(0), operands.get(1));
                translation.instances.write(operands.get(0), field, operands.get(1));
                return Value.Null.NULL;
            }
            return opcode == GETSTATIC
                    ? translation.hostValues.staticField(field)
                    : translation.splitUpdates.noteRead(
                            operands.get(0), translation.instances.read(operands.get(0), field));
        });
    }

    private Node pop(Frame frame) {
        return translation.number(frame.pop());
    }
}
