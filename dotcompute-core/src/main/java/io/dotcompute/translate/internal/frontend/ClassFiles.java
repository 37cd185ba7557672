package io.dotcompute.translate.internal.frontend;

import io.dotcompute.error.KernelTranslationException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Reads classes through their own loaders, which alone can see into a Boot jar or past a DevTools restart. */
public final class ClassFiles {
    private static final int MAJOR_VERSION_OFFSET = 6;
    private static final ClassValue<Optional<ClassNode>> PARSED = new ClassValue<>() {
        @Override
        protected Optional<ClassNode> computeValue(Class<?> type) {
            try (InputStream stream =
                    type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
                return stream == null ? Optional.empty() : Optional.of(parse(stream.readAllBytes()));
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot read the class file of " + type.getName(), e);
            }
        }
    };

    private ClassFiles() {}

    public static ClassNode of(Class<?> type) {
        return PARSED.get(type).orElseThrow(() -> missing(type));
    }

    static KernelTranslationException missing(Class<?> type) {
        return new KernelTranslationException(
                "Cannot find the class file of " + type.getName()
                        + ". Kernel code must be in a class that its loader can read as a resource, not in a generated class or a proxy.");
    }

    static boolean exists(Class<?> type) {
        return PARSED.get(type).isPresent();
    }

    /** The class that code in {@code context} means by an internal name. */
    public static Class<?> resolve(String internalName, Class<?> context) {
        try {
            return Class.forName(internalName.replace('/', '.'), false, context.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new KernelTranslationException(
                    context.getName() + " uses " + e.getMessage() + ", which is not on the class path");
        }
    }

    public static MethodType methodType(String descriptor, Class<?> context) {
        return MethodType.fromMethodDescriptorString(descriptor, context.getClassLoader());
    }

    public static boolean isJdk(Class<?> type) {
        return type.getModule().isNamed() && type.getName().matches("(java|javax|jdk|sun)\\..*");
    }

    private static ClassNode parse(byte[] bytes) {
        // ASM rejects versions newer than itself, though a later JDK's Math has the same instructions.
        ByteBuffer.wrap(bytes).putShort(MAJOR_VERSION_OFFSET, (short) Opcodes.V17);
        ClassNode node = new ClassNode();
        new ClassReader(bytes).accept(node, ClassReader.SKIP_FRAMES);
        node.methods.forEach(CoverageProbes::removeFrom);
        return node;
    }
}
