package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.host.HostPath;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Finds the code of a lambda that cannot describe itself, since it is not serializable. That works if a static initialiser
 * makes it, from nothing captured, straight into a final field: a static one, or one of a constant such as an enum's.
 */
final class StaticLambdas {
    private final MethodCode initializer;

    private StaticLambdas(MethodCode initializer) {
        this.initializer = initializer;
    }

    static Value.@Nullable Closure find(Class<?> lambda) {
        int suffix = lambda.getName().indexOf("$$Lambda");
        if (!lambda.isHidden() || suffix < 0) {
            return null;
        }
        Class<?> maker = ClassFiles.resolve(lambda.getName().substring(0, suffix), lambda);
        MethodCode code = MethodCode.find(maker, "<clinit>", "()V");
        if (code == null || code.owner != maker) {
            return null;
        }
        return new StaticLambdas(code)
                .sites().entrySet().stream()
                        .filter(made -> lambda.isInstance(made.getValue()))
                        .map(made -> new Value.Closure(
                                (Handle) made.getKey().bsmArgs[1], maker, List.of(lambda.getInterfaces()), List.of()))
                        .findFirst()
                        .orElse(null);
    }

    /** The object that each site has made. */
    private Map<InvokeDynamicInsnNode, @Nullable Object> sites() {
        Map<InvokeDynamicInsnNode, @Nullable Object> sites = new HashMap<>();
        List<AbstractInsnNode> code = initializer.instructions;
        for (int at = 1; at < code.size(); at++) {
            Object constant = code.get(at).getOpcode() == Opcodes.PUTSTATIC && isReachedOnlyInTurn(initializer, at)
                    ? read(initializer, at, null)
                    : null;
            if (constant != null && isLambda(code.get(at - 1))) {
                sites.put((InvokeDynamicInsnNode) code.get(at - 1), constant);
            } else if (constant != null
                    && code.get(at - 1) instanceof MethodInsnNode call
                    && call.name.equals("<init>")) {
                addArguments(at - 1, constant, sites);
            }
        }
        return sites;
    }

    /** From the last argument back, for as long as each is a single instruction. */
    private void addArguments(int index, Object made, Map<InvokeDynamicInsnNode, @Nullable Object> sites) {
        MethodInsnNode call = (MethodInsnNode) initializer.instructions.get(index);
        MethodCode constructor = requireNonNull(MethodCode.find(made.getClass(), call.name, call.desc));
        List<Integer> slots = constructor.parameterSlots();
        for (int back = 1; back < slots.size() && isReachedOnlyInTurn(initializer, index - back + 1); back++) {
            AbstractInsnNode argument = initializer.instructions.get(index - back);
            int opcode = argument.getOpcode();
            if (isLambda(argument)) {
                sites.put((InvokeDynamicInsnNode) argument, stored(constructor, slots.get(slots.size() - back), made));
            } else if (opcode != Opcodes.GETSTATIC && (opcode < Opcodes.ACONST_NULL || opcode > Opcodes.LDC)) {
                return;
            }
        }
    }

    /** The value of the field to which a constructor assigns a parameter, unchanged. */
    private static @Nullable Object stored(MethodCode constructor, int slot, Object made) {
        List<AbstractInsnNode> code = constructor.instructions;
        if (code.stream().anyMatch(each -> uses(each, Opcodes.ASTORE, slot))) {
            return null;
        }
        for (int at = 2; at < code.size(); at++) {
            if (code.get(at).getOpcode() == Opcodes.PUTFIELD
                    && uses(code.get(at - 1), Opcodes.ALOAD, slot)
                    && uses(code.get(at - 2), Opcodes.ALOAD, 0)
                    && isReachedOnlyInTurn(constructor, at)) {
                return read(constructor, at, made);
            }
        }
        return null;
    }

    /** What an instruction has assigned, if the field is final and no other instruction may have assigned it instead. */
    private static @Nullable Object read(MethodCode method, int index, @Nullable Object owner) {
        FieldInsnNode write = (FieldInsnNode) method.instructions.get(index);
        long writes = method.instructions.stream()
                .filter(each -> each.getOpcode() == write.getOpcode() && ((FieldInsnNode) each).name.equals(write.name))
                .count();
        Field field = Members.field(ClassFiles.resolve(write.owner, method.owner), write.name);
        if (writes > 1 || field == null || !Modifier.isFinal(field.getModifiers()) || !field.trySetAccessible()) {
            return null;
        }
        return new HostPath.Member(owner == null ? null : new HostPath.Constant(owner, write.name), field)
                .read(HostPath.NO_ARGUMENTS);
    }

    /** Whether no jump leads to an instruction, so that the one before it has given its operand. */
    private static boolean isReachedOnlyInTurn(MethodCode method, int index) {
        return method.flowGraph().order().stream().noneMatch(block -> block.from == index);
    }

    private static boolean isLambda(AbstractInsnNode instruction) {
        return instruction instanceof InvokeDynamicInsnNode site
                && site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
                && site.desc.startsWith("()");
    }

    private static boolean uses(AbstractInsnNode instruction, int opcode, int slot) {
        return instruction.getOpcode() == opcode && ((VarInsnNode) instruction).var == slot;
    }
}
