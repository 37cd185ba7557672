package io.dotcompute.translate.internal.frontend;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds tail calls in bytecode. */
final class TailCalls {
    private TailCalls() {}

    /** Whether an instruction is a call that nothing but a return follows. */
    static boolean returnsAfter(MethodCode code, int index) {
        if (!(code.instructions.get(index) instanceof MethodInsnNode call) || call.name.equals("<init>")) {
            return false;
        }
        Type result = Type.getReturnType(call.desc);
        int next = pastJumps(code, index + 1);
        // For "a || call()", javac branches on the result, and returns it as a constant.
        if (result.getSort() == Type.BOOLEAN
                && code.instructions.get(next) instanceof JumpInsnNode test
                && test.getOpcode() == Opcodes.IFEQ) {
            return returns(code, next + 1, Opcodes.ICONST_1)
                    && returns(code, code.indexOf(test.label), Opcodes.ICONST_0);
        }
        return code.instructions.get(next).getOpcode() == result.getOpcode(Opcodes.IRETURN);
    }

    private static boolean returns(MethodCode code, int index, int constant) {
        return code.instructions.get(index).getOpcode() == constant
                && code.instructions.get(pastJumps(code, index + 1)).getOpcode() == Opcodes.IRETURN;
    }

    private static int pastJumps(MethodCode code, int index) {
        int next = index;
        for (int jumps = 0;
                code.instructions.get(next) instanceof JumpInsnNode jump
                        && jump.getOpcode() == Opcodes.GOTO
                        && jumps < 8;
                jumps++) {
            next = code.indexOf(jump.label);
        }
        return next;
    }
}
