package io.dotcompute.translate.internal.frontend;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Removes what JaCoCo's offline instrumentation adds to a method: a variable that holds an array of probes, and stores
 * of the form {@code probes[n] = true}. They would hide tail calls, and be writes that all items share.
 */
final class CoverageProbes {
    private static final int STORE_LENGTH = 4;

    private CoverageProbes() {}

    static void removeFrom(MethodNode method) {
        List<AbstractInsnNode> code = Stream.of(method.instructions.toArray())
                .filter(instruction -> instruction.getOpcode() >= 0)
                .toList();
        if (code.isEmpty() || !fetchesProbes(code.get(0))) {
            return;
        }
        int store = code.get(1).getOpcode() == Opcodes.CHECKCAST ? 2 : 1;
        if (!(code.get(store) instanceof VarInsnNode probes)) {
            return;
        }
        List<AbstractInsnNode> added = new ArrayList<>(code.subList(0, store + 1));
        for (int at = store + 1; at < code.size(); at++) {
            if (code.get(at) instanceof VarInsnNode load && load.var == probes.var) {
                added.addAll(code.subList(at, at + STORE_LENGTH));
            }
        }
        added.forEach(method.instructions::remove);
    }

    private static boolean fetchesProbes(AbstractInsnNode instruction) {
        return (instruction instanceof MethodInsnNode call && call.name.equals("$jacocoInit"))
                || (instruction instanceof LdcInsnNode load
                        && load.cst instanceof ConstantDynamic dynamic
                        && dynamic.getName().equals("$jacocoData"));
    }
}
