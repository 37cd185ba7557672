package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.Position;
import io.dotcompute.translate.internal.jdk.AnyArray;
import io.dotcompute.translate.internal.jdk.Models;
import io.dotcompute.translate.internal.jdk.OnReceiver;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** The bytecode of one method, with its debug information if it has any. */
final class MethodCode {
    private static final ClassValue<Map<String, MethodCode>> DECLARED = new ClassValue<>() {
        @Override
        protected Map<String, MethodCode> computeValue(Class<?> type) {
            ClassNode file = ClassFiles.exists(type) ? ClassFiles.of(type) : withoutCode(type);
            SourceMap sourceMap = new SourceMap(file);
            return file.methods.stream()
                    .collect(Collectors.toMap(
                            method -> method.name + method.desc,
                            method -> new MethodCode(type, file.sourceFile, sourceMap, method)));
        }
    };

    final Class<?> owner;
    final MethodNode method;
    final List<AbstractInsnNode> instructions;
    private final @Nullable String file;
    private final SourceMap sourceMap;
    private final int[] lines;
    private final Map<LabelNode, Integer> labels = new HashMap<>();
    private @Nullable FlowGraph flowGraph;

    private MethodCode(Class<?> owner, @Nullable String file, SourceMap sourceMap, MethodNode method) {
        this.sourceMap = sourceMap;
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

    /** A generated subclass, such as that of a Spring configuration, has no class file, but inherits most methods. */
    private static ClassNode withoutCode(Class<?> type) {
        ClassNode file = new ClassNode();
        for (Method method : type.getDeclaredMethods()) {
            String descriptor = Type.getMethodDescriptor(method);
            file.visitMethod(method.getModifiers(), method.getName(), descriptor, null, null);
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            String descriptor = Type.getConstructorDescriptor(constructor);
            file.visitMethod(constructor.getModifiers(), "<init>", descriptor, null, null);
        }
        return file;
    }

    static MethodCode of(Executable executable) {
        String key = executable instanceof Method method
                ? method.getName() + Type.getMethodDescriptor(method)
                : "<init>" + Type.getConstructorDescriptor((Constructor<?>) executable);
        return requireNonNull(DECLARED.get(executable.getDeclaringClass()).get(key));
    }

    /** The method that a virtual call of this one runs on an object of a class. */
    MethodCode overriddenIn(Class<?> type) {
        MethodCode found = find(type, method.name, method.desc);
        // A subclass in another package does not override what is package-private, and none what is private.
        while (found != null
                && found != this
                && (found.has(Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)
                        || (!has(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED) && !overridesInPackage(found)))) {
            Class<?> parent = found.owner.getSuperclass();
            found = parent == null ? null : find(parent, method.name, method.desc);
        }
        return found == null ? this : found;
    }

    /** Directly, or by way of a class in this package that has opened the method up. */
    private boolean overridesInPackage(MethodCode other) {
        for (Class<?> type = other.owner; type != null && type != owner; type = type.getSuperclass()) {
            MethodCode declared = DECLARED.get(type).get(method.name + method.desc);
            if (declared != null
                    && type.getPackageName().equals(owner.getPackageName())
                    && (declared == other || declared.has(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED))) {
                return true;
            }
        }
        return false;
    }

    /** The method of one of the {@link Models} that replaces this one, whatever it returns. */
    @Nullable
    MethodCode replacementIn(Class<?> model) {
        return replacementIn(model, has(Opcodes.ACC_STATIC), List.of(Type.getArgumentTypes(method.desc)));
    }

    /** The static method of its class's model that replaces this one, or else this one. */
    MethodCode orModel() {
        Class<?> model = Models.of(owner);
        if (model == null) {
            return this;
        }
        List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(method.desc)));
        if (!has(Opcodes.ACC_STATIC)) {
            wanted.add(0, Type.getType(owner));
        }
        MethodCode found = replacementIn(model, true, wanted);
        return found != null && found.isMarked(OnReceiver.class) != has(Opcodes.ACC_STATIC) ? found : this;
    }

    private @Nullable MethodCode replacementIn(Class<?> model, boolean isStatic, List<Type> wanted) {
        return DECLARED.get(model).values().stream()
                .filter(other -> other.method.name.equals(method.name)
                        && other.has(Opcodes.ACC_STATIC) == isStatic
                        && !other.has(Opcodes.ACC_BRIDGE)
                        && other.takes(wanted))
                .min(Comparator.comparing(other -> other.isMarked(AnyArray.class)))
                .orElse(null);
    }

    private boolean takes(List<Type> types) {
        Type[] own = Type.getArgumentTypes(method.desc);
        return own.length == types.size()
                && IntStream.range(0, own.length)
                        .allMatch(at -> own[at].equals(types.get(at))
                                || (own[at].getDescriptor().equals("[Ljava/lang/Object;")
                                        && types.get(at).getSort() >= Type.ARRAY
                                        && isMarked(AnyArray.class)));
    }

    boolean isMarked(Class<? extends Annotation> annotation) {
        Executable executable = reflected();
        return executable != null && executable.isAnnotationPresent(annotation);
    }

    /** Null unless the host can call it. */
    @Nullable
    Executable reflected() {
        Class<?>[] parameters = ClassFiles.methodType(method.desc, owner).parameterArray();
        try {
            Executable executable = isConstructor()
                    ? owner.getDeclaredConstructor(parameters)
                    : owner.getDeclaredMethod(method.name, parameters);
            return executable.trySetAccessible() ? executable : null;
        } catch (NoSuchMethodException | NoClassDefFoundError hiddenOrIncomplete) {
            return null;
        }
    }

    /** The handlers that cover an instruction, in the order in which they are tried. */
    List<TryCatchBlockNode> handlersAt(int index) {
        return method.tryCatchBlocks.isEmpty()
                ? List.of()
                : method.tryCatchBlocks.stream()
                        .filter(handler -> indexOf(handler.start) <= index && index < indexOf(handler.end))
                        .toList();
    }

    /** The first variable of each parameter, with the receiver's first if there is one. */
    List<Integer> parameterSlots() {
        List<Integer> slots = new ArrayList<>(has(Opcodes.ACC_STATIC) ? List.of() : List.of(0));
        int slot = slots.size();
        for (Type type : Type.getArgumentTypes(method.desc)) {
            slots.add(slot);
            slot += type.getSize();
        }
        return slots;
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

    /** The same graph for all threads, since its blocks are compared by identity. */
    synchronized FlowGraph flowGraph() {
        if (flowGraph == null) {
            flowGraph = new FlowGraph(this);
        }
        return flowGraph;
    }

    Position position(int index, @Nullable Position caller) {
        int line = instructions.isEmpty() ? -1 : lines[index];
        return new Position(owner.getName(), method.name, file, line, sourceMap.placeOf(line), caller);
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
        List<Integer> slots = parameterSlots();
        int count = Type.getArgumentCount(method.desc);
        for (int i = 0; i < count; i++) {
            String name = method.parameters != null && method.parameters.size() == count
                    ? method.parameters.get(i).name
                    : null;
            name = name != null ? name : variableName(slots.get(names.size()), 0);
            names.add(name != null ? name : "arg" + i);
        }
        return names;
    }
}
