package io.dotcompute.fuzz;

import io.dotcompute.kernel.SubGroup;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Barriers and local memory as their Javadoc describes them, for a kernel's own bytecode, with a thread for each item. */
public final class Team {
    private static final ThreadLocal<Member> MEMBER = new ThreadLocal<>();
    private static final Set<String> STOOD_IN_FOR =
            Set.of("barrier", "gridBarrier", "ints", "sharedInts", "shuffle", "ballot");

    /** Ends an item that waits for one that will never come. */
    static final class Stranded extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private record Member(Team group, Team launch, int lane) {}

    private final int size;
    private final int[] memory = new int[32];
    private final int[] shared;
    private final int[] lanes = new int[SubGroup.SIZE];
    private int waiting;
    private int generation;
    private int returned;
    private int failed;

    Team(int size, int sharedMemoryBytes) {
        this.size = size;
        shared = new int[sharedMemoryBytes / Integer.BYTES];
    }

    /** A copy of a class whose calls of those methods come here instead. */
    static Class<?> adopt(Class<?> kernels) {
        ClassWriter writer = new ClassWriter(0);
        try (InputStream stream = kernels.getResourceAsStream(kernels.getName() + ".class")) {
            new ClassReader(stream).accept(redirecting(writer), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] bytes = writer.toByteArray();
        return new ClassLoader(Team.class.getClassLoader()) {
            final Class<?> copy = defineClass(null, bytes, 0, bytes.length);
        }.copy;
    }

    private static ClassVisitor redirecting(ClassWriter writer) {
        return new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String method, String type, String signature, String[] thrown) {
                return new MethodVisitor(api, super.visitMethod(access, method, type, signature, thrown)) {
                    @Override
                    public void visitMethodInsn(
                            int opcode, String owner, String name, String descriptor, boolean inInterface) {
                        String target = STOOD_IN_FOR.contains(name)
                                ? Team.class.getName().replace('.', '/')
                                : owner;
                        super.visitMethodInsn(opcode, target, name, descriptor, inInterface);
                    }
                };
            }
        };
    }

    /** Makes this thread an item of this work-group. */
    void join(Team launch, int lane) {
        MEMBER.set(new Member(this, launch, lane));
    }

    synchronized void leave(boolean normally) {
        returned += normally ? 1 : 0;
        failed += normally ? 0 : 1;
        notifyAll();
    }

    /** Whether an item returned while another waited. */
    synchronized boolean diverged() {
        return waiting > 0 && returned > 0;
    }

    private synchronized void awaitAll() throws InterruptedException {
        int arrivedIn = generation;
        if (++waiting == size) {
            waiting = 0;
            generation++;
            notifyAll();
        }
        while (generation == arrivedIn) {
            if (returned + failed > 0) {
                throw new Stranded();
            }
            wait();
        }
    }

    public static void barrier() throws InterruptedException {
        MEMBER.get().group.awaitAll();
    }

    public static void gridBarrier() throws InterruptedException {
        MEMBER.get().launch.awaitAll();
    }

    public static int[] ints(int length) {
        int[] memory = MEMBER.get().group.memory;
        return length == memory.length ? memory : null;
    }

    public static int[] sharedInts() {
        return MEMBER.get().group.shared;
    }

    public static int shuffle(int value, int lane) throws InterruptedException {
        return exchange(value)[lane & (SubGroup.SIZE - 1)];
    }

    public static int ballot(boolean vote) throws InterruptedException {
        return IntStream.of(exchange(vote ? 1 << MEMBER.get().lane : 0)).sum();
    }

    private static int[] exchange(int value) throws InterruptedException {
        Member member = MEMBER.get();
        member.group.lanes[member.lane] = value;
        barrier();
        int[] all = member.group.lanes.clone();
        barrier();
        return all;
    }
}
