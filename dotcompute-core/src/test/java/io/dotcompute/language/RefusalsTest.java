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
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
    private int total;

    enum Mode {
        FAST,
        EXACT
    }

    record Point(int x, int y) {}

    record Clamped(int value) {
        Clamped {
            value = value / 2;
        }
    }

    static class Open {
        int value() {
            return 1;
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
        return "text".charAt(position);
    }

    private static int factorial(int n) {
        return n < 2 ? 1 : n * factorial(n - 1);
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
                        "RefusalsTest.java:" + frames.get(0).getLineNumber() + ": a kernel cannot use strings")
                .withMessageEndingWith(
                        frames.stream().map(frame -> "\n\tin " + frame).collect(Collectors.joining()));
    }

    @Test
    void allocation() {
        assertRefused("allocate an object (new Open)", "Use a record", i -> out[i] = new Open().value());
        assertRefused("size is not a constant", "Constant.of", i -> out[i] = new int[i].length);
        assertRefused("8192 bytes", "before the launch", i -> out[i] = new double[1025].length);
        assertRefused("allocate a int[][]", "give every size", i -> out[i] = new int[2][].length);
        assertRefused("allocate a int[][]", "rows of one length", i -> out[i] = new int[][] {{1}, {2, 3}}[0][0]);
        assertRefused("allocate a int[][]", "give every size", i -> {
            int[] row = {1};
            int[][] twice = {row, row};
            row[0] = 2;
            out[i] = twice[0][0];
        });
        assertRefused("allocate a String[]", "primitives", i -> out[i] = new String[2].length);
        assertRefused("made in a loop", "before the loop", i -> {
            int[] row = new int[2];
            for (int k = 0; k < i; k++) {
                row = new int[] {row[1], row[0] + 1};
            }
            out[i] = row[0];
        });
    }

    @Test
    void stringsCollectionsAndOtherLibraries() {
        String text = String.valueOf(total);
        List<Integer> list = List.of(1);
        Random random = new Random(1);
        Integer[] boxes = {1};
        assertRefused("build strings", "after the launch", i -> out[i] = ("n" + i).length());
        assertRefused("use strings", "char[]", i -> out[i] = text.length());
        assertRefused("use strings", "char[]", i -> out[i] = new StringBuilder().length());
        assertRefused("call List.get", "Copy the data to an array", i -> out[i] = list.get(i));
        assertRefused("call Math.random", "Philox", i -> out[i] = (int) (Math.random() * 9));
        assertRefused("call Random.nextInt", "Philox", i -> out[i] = random.nextInt());
        assertRefused("call PrintStream.println", "before or after the launch", i -> System.out.println(i));
        assertRefused("call System.nanoTime", "before or after the launch", i -> out[i] = (int) System.nanoTime());
        assertRefused(
                "call IntStream.range",
                "static helper",
                i -> out[i] = IntStream.range(0, i).sum());
        assertRefused("call Arrays.sort", "static helper", i -> Arrays.sort(out));
        assertRefused(
                "call Integer.toString",
                "static helper",
                i -> out[i] = Integer.toString(i).length());
        assertRefused("StrictMath.sin", "Use Math.sin", i -> out[i] = (int) StrictMath.sin(i));
        assertRefused("'boxes', a Integer[]", "arrays of primitives", i -> out[i] = boxes[0]);
    }

    @Test
    void recursionAndVirtualCalls() {
        Open open = new Open();
        IntUnaryOperator plain = x -> x;
        assertRefused("recursion, as RefusalsTest.factorial", "Write a loop", i -> out[i] = factorial(i));
        assertRefused("virtual call Open.value", "static, private or final", i -> out[i] = open.value());
        assertRefused(
                "virtual call IntUnaryOperator.applyAsInt", "extends Serializable", i -> out[i] = plain.applyAsInt(i));
        assertRefused("choose at run time", "into the branches", i -> {
            IntUnaryOperator chosen = i > 1 ? x -> x : x -> -x;
            out[i] = chosen.applyAsInt(i);
        });
    }

    @Test
    void fieldsThatChange() {
        assertRefused("write to the field 'total'", "Atomics or Algorithms", i -> total += i);
        AtomicInteger count = new AtomicInteger();
        assertRefused("call AtomicInteger.addAndGet", "Use Atomics", i -> count.addAndGet(i));
        assertRefused("write to the field 'counter'", "array element", i -> counter = i);
        assertRefused("'counter', a static field that is not final", "Make it final", i -> out[i] = counter);
    }

    @Test
    void objectsAndTheirIdentity() {
        Object any = new Point(1, 2);
        Mode mode = Mode.values()[total];
        int[][] rows = new int[4][4];
        Clamped[] clamped = new Clamped[4];
        assertRefused("instanceof", "capture the boolean", i -> out[i] = any instanceof Point ? 1 : 0);
        assertRefused("compare references", "capture the boolean", i -> out[i] = mode == Mode.FAST ? 1 : 0);
        assertRefused(
                "enums",
                "int",
                i -> out[i] = switch (mode) {
                    case FAST -> 1;
                    case EXACT -> 2;
                });
        assertRefused("record's equals", "Use its fields", i -> out[i] = new Point(i, i).equals(any) ? 1 : 0);
        assertRefused("replace a row", "write their elements", i -> rows[i] = new int[4]);
        assertRefused("constructor changes its arguments", "static factory", i -> clamped[i] = new Clamped(i));
    }

    @Test
    void handlersLocksAndComputedMessages() {
        assertRefused("use try", "catch around the launch", i -> {
            try {
                out[i] = 1 / i;
            } catch (ArithmeticException e) {
                out[i] = 1;
            }
        });
        assertRefused("synchronize", "Atomics", i -> {
            synchronized (out) {
                out[i] = 1;
            }
        });
        assertRefused("build strings", "constant text", i -> {
            throw new IllegalStateException("item " + i);
        });
        RuntimeException ready = new IllegalStateException();
        assertRefused("made elsewhere", "throw new", i -> {
            throw ready;
        });
        assertRefused("anything but constant text", "throw new", i -> {
            throw new IllegalStateException(ready);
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
            values[globalId(0)] = factorial(values.length);
        }
    }

    @Test
    void aNamedKernelIsRefusedWhenItIsCompiled() {
        assertThatExceptionOfType(KernelTranslationException.class)
                .isThrownBy(() -> compute.compiler().compileKernel(NotStatic.class))
                .withMessageContainingAll("RefusalsTest.java:", "static void");
        assertThatExceptionOfType(KernelTranslationException.class)
                .isThrownBy(() -> compute.compiler().compileKernel(Unfit.class))
                .withMessageContainingAll("recursion", "Unfit.run(RefusalsTest.java:");
    }
}
