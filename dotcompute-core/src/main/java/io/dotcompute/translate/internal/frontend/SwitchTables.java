package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.host.HostPath;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;

/** The tables from ordinals to cases that compilers make for a switch on an enum. They become constants. */
final class SwitchTables {
    private SwitchTables() {}

    /** The names are those of javac and kotlinc. */
    static boolean isTable(Field field) {
        return field.getType() == int[].class
                && (field.getName().startsWith("$SwitchMap$") || field.getName().startsWith("$EnumSwitchMapping$"));
    }

    static Value ofField(Translation translation, Field field) {
        return constant(
                translation,
                field.trySetAccessible()
                        ? (int[]) new HostPath.Member(null, field).require(HostPath.NO_ARGUMENTS)
                        : fromInitializer(field));
    }

    /** Eclipse's compiler fills its table at the first call of a method. */
    static Value ofMethod(Translation translation, Class<?> owner, String name) {
        try {
            Method method = owner.getDeclaredMethod(name);
            method.setAccessible(true);
            return constant(translation, (int[]) method.invoke(null));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot read the switch table " + name + " of " + owner.getName(), e);
        }
    }

    /** The JDK's tables are closed. Each entry is set by {@code table[Enum.CONSTANT.ordinal()] = number}. */
    private static int[] fromInitializer(Field field) {
        Class<?> owner = field.getDeclaringClass();
        List<AbstractInsnNode> code = requireNonNull(MethodCode.find(owner, "<clinit>", "()V")).instructions;
        int[] table = {};
        for (int at = 0; at + 3 < code.size(); at++) {
            if (code.get(at) instanceof FieldInsnNode read
                    && read.getOpcode() == Opcodes.GETSTATIC
                    && read.name.equals(field.getName())
                    && code.get(at + 1) instanceof FieldInsnNode constant) {
                List<String> names = Stream.of(
                                ClassFiles.resolve(constant.owner, owner).getEnumConstants())
                        .map(each -> ((Enum<?>) each).name())
                        .toList();
                table = Arrays.copyOf(table, names.size());
                table[names.indexOf(constant.name)] = code.get(at + 3) instanceof IntInsnNode number
                        ? number.operand
                        : code.get(at + 3).getOpcode() - Opcodes.ICONST_0;
            }
        }
        return table;
    }

    private static Value constant(Translation translation, int[] table) {
        return translation.objectArrays.of(
                int[].class,
                IntStream.of(table)
                        .<Value>mapToObj(number -> new Value.Scalar(translation.graph.constant(number)))
                        .toList());
    }
}
