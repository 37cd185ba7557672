package io.dotcompute.translate.internal.frontend;

import java.lang.reflect.Method;
import java.lang.reflect.TypeVariable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Recognises a helper {@code static <T extends Throwable> T trim(T exception)} that can change nothing but the stack
 * trace, as that of Kotlin's null checks does. A handler in a kernel cannot tell whether it has run.
 */
final class StackTraceHelpers {
    private static final Set<String> HARMLESS_CALLS = Set.of(
            "java/lang/Throwable.getStackTrace",
            "java/lang/Throwable.setStackTrace",
            "java/lang/StackTraceElement.getClassName",
            "java/lang/StackTraceElement.getMethodName",
            "java/lang/Class.getName",
            "java/lang/String.equals",
            "java/lang/String.startsWith",
            "java/util/Arrays.copyOf",
            "java/util/Arrays.copyOfRange");

    private StackTraceHelpers() {}

    static boolean isOne(MethodCode code) {
        return code.has(Opcodes.ACC_STATIC)
                && code.reflected() instanceof Method method
                && method.getGenericReturnType() instanceof TypeVariable<?> result
                && List.of(method.getGenericParameterTypes()).equals(List.of(result))
                && isHarmless(code, new HashSet<>());
    }

    private static boolean isHarmless(MethodCode code, Set<MethodCode> seen) {
        return !seen.add(code)
                || (!code.instructions.isEmpty()
                        && code.instructions.stream().allMatch(instruction -> isHarmless(instruction, code, seen)));
    }

    private static boolean isHarmless(AbstractInsnNode instruction, MethodCode caller, Set<MethodCode> seen) {
        if (!(instruction instanceof MethodInsnNode call)) {
            return !(instruction instanceof FieldInsnNode)
                    && !(instruction instanceof InvokeDynamicInsnNode)
                    && instruction.getOpcode() != Opcodes.ATHROW;
        }
        if (HARMLESS_CALLS.contains(call.owner + "." + call.name)) {
            return true;
        }
        MethodCode callee = call.getOpcode() == Opcodes.INVOKESTATIC
                ? MethodCode.find(ClassFiles.resolve(call.owner, caller.owner), call.name, call.desc)
                : null;
        return callee != null && isHarmless(callee, seen);
    }
}
