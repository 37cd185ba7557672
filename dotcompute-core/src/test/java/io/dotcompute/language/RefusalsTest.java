package io.dotcompute.language;

import static io.dotcompute.kernel.WorkItem.globalId;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.Constant;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.WorkItem;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What a kernel cannot do is refused on every device, with its place and a remedy. */
@ParameterizedClass
@EnumSource
final class RefusalsTest {
    private static int counter;

    private final ComputeRuntime compute;
    private final int[] out = new int[4];
    private final int total = out.length;

    static final class Link {
        Link next;

        Link(Link next) {
            this.next = next;
        }
    }

    record Clamped(int value) {
        Clamped {
            value = value / 2;
        }
    }

    RefusalsTest(Runtimes runtimes) {
        compute = runtimes.shared();
    }

    private void assertRefused(String problem, String remedy, ItemKernel kernel) {
        assertThatExceptionOfType(KernelTranslationException.class)
                .isThrownBy(() -> compute.forEach(out.length, kernel))
                .withMessageMatching("(?s)RefusalsTest\\.java:\\d+: a kernel cannot .*\\n\\tin .*")
                .withMessageContainingAll(problem, remedy);
        assertThat(out).containsOnly(0);
    }

    private static int outer(int i) {
        return inner(i) + 1;
    }

    private static int inner(int i) {
        int position = i + 10;
        return Integer.toString(i).charAt(position);
    }

    private static int[] digits(int n) {
        return n < 10 ? new int[] {n} : new int[] {digits(n / 10)[0] + 1};
    }

    private static int waitAtEachLevel(int n) {
        WorkItem.barrier();
        return n == 0 ? 0 : 1 + waitAtEachLevel(n - 1);
    }

    @Test
    void theMessageHasTheLineAndTheCallChain() {
        ItemKernel kernel = i -> out[i] = outer(i);
        // The plain call fails at the very line that is refused, and so has the stack to compare with.
        List<StackTraceElement> frames = Stream.of(
                        catchThrowable(() -> kernel.run(0)).getStackTrace())
                .filter(frame -> frame.getClassName().equals(getClass().getName()))
                .limit(3)
                .toList();
        assertThatExceptionOfType(KernelTranslationException.class)
                .isThrownBy(() -> compute.forEach(1, kernel))
                .withMessageStartingWith(
                        "RefusalsTest.java:" + frames.get(0).getLineNumber() + ": a kernel cannot build strings")
                .withMessageEndingWith(
                        frames.stream().map(frame -> "\n\tin " + frame).collect(Collectors.joining()));
    }

    @Test
    void allProblemsAreListedInOrder() {
        assertThatExceptionOfType(KernelTranslationException.class)
                .isThrownBy(() -> compute.forEach(1, i -> {
                    long now = System.nanoTime();
                    for (int k = 0; k < now; k++) {
                        counter += outer(k);
                    }
                    System.out.println(now);
                }))
                .withMessageMatching(
                        "(?s).*System.nanoTime.*build strings.*the field 'counter'.*PrintStream.println.*");
    }

    @Test
    void allocation() {
        assertRefused("32768 bytes", "before the launch", i -> out[i] = new double[4097].length);
        assertRefused("Link[] of more than 32", "arrays of primitives", i -> out[i] = new Link[33].length);
        assertRefused("grows in a loop", "in an array", i -> {
            Link list = null;
            for (int k = 0; k < i; k++) {
                list = new Link(list);
            }
            out[i] = list == null ? 0 : 1;
        });
        assertRefused("follow a cycle", "parameter", i -> {
            Link ring = new Link(null);
            ring.next = ring;
            out[i] = ring.next.next == null ? 0 : 1;
        });
    }

    @Test
    void stringsCollectionsAndOtherLibraries() {
        String text = String.valueOf(total);
        Random random = new Random(1);
        assertRefused("build strings", "after the launch", i -> out[i] = ("n" + i).length());
        assertRefused("call String.matches", "not build, parse or match", i -> out[i] = text.matches("0") ? 1 : 0);
        assertRefused("call StringBuilder.length", "not build", i -> out[i] = new StringBuilder().length());
        assertRefused("call Math.random", "Philox", i -> out[i] = (int) (Math.random() * 9));
        assertRefused("call Random.nextInt", "Philox", i -> out[i] = random.nextInt());
        assertRefused("call PrintStream.println", "before or after the launch", i -> System.out.println(i));
        assertRefused("call System.nanoTime", "before or after the launch", i -> out[i] = (int) System.nanoTime());
        assertRefused(
                "build strings",
                "after the launch",
                i -> out[i] = Integer.toString(i).length());
        assertRefused("StrictMath.sin", "Use Math.sin", i -> out[i] = (int) StrictMath.sin(i));
    }

    @Test
    void recursionAndVirtualCalls() {
        IntUnaryOperator plain = x -> x;
        assertRefused("return an array that a recursive method", "pass it in", i -> out[i] = digits(i)[0]);
        assertRefused("IntUnaryOperator.applyAsInt", "extends Serializable", i -> out[i] = plain.applyAsInt(i));
    }

    @Test
    void fieldsThatChange() {
        Link link = new Link(null);
        assertRefused("write to the field 'next'", "array element", i -> link.next = link);
        AtomicInteger count = new AtomicInteger();
        assertRefused("call AtomicInteger.addAndGet", "Use Atomics", i -> count.addAndGet(i));
        assertRefused("write to the field 'counter'", "array element", i -> counter = i);
    }

    @Test
    @SuppressWarnings("ReferenceEquality")
    void objectsAndTheirIdentity() {
        Link[] links = new Link[4];
        int[][] rows = new int[4][4];
        Clamped[] clamped = new Clamped[4];
        assertRefused("compare boxes", "equals", i -> out[i] = (Object) i == (Object) (i * i) ? 1 : 0);
        assertRefused("store in an array of objects", "primitives", i -> links[i] = new Link(null));
        assertRefused("replace a row", "write their elements", i -> rows[i] = new int[4]);
        assertRefused("constructor changes its arguments", "static factory", i -> clamped[i] = new Clamped(i));
    }

    @Test
    void locks() {
        assertRefused("synchronize", "Atomics", i -> {
            synchronized (out) {
                out[i] = 1;
            }
        });
    }

    @Test
    void misuseOfTheKernelLibrary() {
        assertRefused("dimension", "once for each dimension", i -> out[i] = globalId(i));
        assertRefused("inside a loop", "before the loop", i -> {
            for (int k = 0; k < i; k++) {
                out[i] += LocalMemory.ints(4)[k];
            }
        });
        assertRefused(
                "two types", "fixed size", i -> out[i] = LocalMemory.sharedInts()[0] + LocalMemory.sharedBytes()[0]);
        assertRefused("only one item can see", "directly", i -> out[i] = Atomics.add(new int[1], 0, 1));
        assertRefused("works out itself", "an argument", i -> out[i] = Constant.of(i));
        try (IntArray array = compute.ints(1)) {
            assertRefused("call IntArray.fill", "only get, set and length", i -> array.fill(i));
        }
    }

    static final class NotStatic {
        @Kernel
        void run(int[] values) {
            values[0] = 1;
        }
    }

    static final class Unfit {
        @Kernel
        static void run(int[] values) {
            values[globalId(0)] = waitAtEachLevel(values.length);
        }
    }

    @Test
    void aNamedKernelIsRefusedWhenItIsCompiled() {
        assertThatExceptionOfType(KernelTranslationException.class)
                .isThrownBy(() -> compute.compiler().compileKernel(NotStatic.class))
                .withMessageContainingAll("RefusalsTest.java:", "static void");
        assertThatExceptionOfType(KernelTranslationException.class)
                .isThrownBy(() -> compute.compiler().compileKernel(Unfit.class))
                .withMessageContainingAll("barrier in a recursive method", "Unfit.run(RefusalsTest.java:");
    }
}
