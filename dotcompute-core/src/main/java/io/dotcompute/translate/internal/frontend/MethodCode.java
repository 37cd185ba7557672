package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** The bytecode of one method, with its debug information if it has any. */
final class MethodCode {
    private static final ClassValue<Map<String, MethodCode>> DECLARED = new ClassValue<>() {
        @Override
        protected Map<String, MethodCode> computeValue(Class<?> type) {
            ClassNode file = ClassFiles.of(type);
            return file.methods.stream()
                    .collect(Collectors.toMap(
                            method -> method.name + method.desc,
                            method -> new MethodCode(type, file.sourceFile, method)));
        }
    };

    final Class<?> owner;
    final MethodNode method;
    final List<AbstractInsnNode> instructions;
    private final @Nullable String file;
    private final int[] lines;
    private final Map<LabelNode, Integer> labels = new HashMap<>();
    private volatile @Nullable FlowGraph flowGraph;

    private MethodCode(Class<?> owner, @Nullable String file, MethodNode method) {
        this.owner = owner;
        this.file = file;
        this.method = method;
        instructions = new ArrayList<>();
        lines = new int[method.instructions.size() + 1];
        int line = -1;
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LabelNode label) {
                labels.put(label, instructions.size());
            } else if (instruction instanceof LineNumberNode number) {
                line = number.line;
            } else {
                lines[instructions.size()] = line;
                instructions.add(instruction);
            }
        }
    }

    /** The method that a class declares or inherits, preferring one with a body. */
    static @Nullable MethodCode find(Class<?> type, String name, String descriptor) {
        MethodCode declared = DECLARED.get(type).get(name + descriptor);
        if (declared != null) {
            return declared;
        }
        List<MethodCode> inherited = Stream.concat(
                        Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
                .flatMap(parent -> Stream.ofNullable(find(parent, name, descriptor)))
                .toList();
        MethodCode best = null;
        for (MethodCode candidate : inherited) {
            if (best == null
                    || (best.owner.isInterface()
                            && (best.has(Opcodes.ACC_ABSTRACT) || best.owner.isAssignableFrom(candidate.owner)))) {
                best = candidate;
            }
        }
        return best;
    }

    boolean has(int access) {
        return (method.access & access) != 0;
    }

    boolean isConstructor() {
        return method.name.equals("<init>");
    }

    int indexOf(LabelNode label) {
        return requireNonNull(labels.get(label));
    }

    FlowGraph flowGraph() {
        FlowGraph known = flowGraph;
        if (known == null) {
            known = new FlowGraph(this);
            flowGraph = known;
        }
        return known;
    }

    Position position(int index, @Nullable Position caller) {
        return new Position(owner.getName(), method.name, file, instructions.isEmpty() ? -1 : lines[index], caller);
    }

    @Nullable
    String variableName(int slot, int index) {
        return method.localVariables == null
                ? null
                : method.localVariables.stream()
                        .filter(variable -> variable.index == slot
                                && indexOf(variable.start) <= index
                                && index < indexOf(variable.end))
                        .map(variable -> variable.name)
                        .findFirst()
                        .orElse(null);
    }

    /** The receiver, if there is one, comes first. */
    List<String> parameterNames() {
        List<String> names = new ArrayList<>(has(Opcodes.ACC_STATIC) ? List.of() : List.of("this"));
        int slot = names.size();
        org.objectweb.asm.Type[] types = org.objectweb.asm.Type.getArgumentTypes(method.desc);
        for (int i = 0; i < types.length; i++) {
            String name = method.parameters != null && method.parameters.size() == types.length
                    ? method.parameters.get(i).name
                    : null;
            name = name != null ? name : variableName(slot, 0);
            names.add(name != null ? name : "arg" + i);
            slot += types[i].getSize();
        }
        return names;
    }
}
