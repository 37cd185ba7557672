package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.algorithms.Algorithms;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.Snapshot;
import io.dotcompute.rig.Rig;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.JavaKernels;
import java.lang.ref.WeakReference;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LoaderLeakTest {
    private static final String SOURCE = """
            import io.dotcompute.algorithms.Algorithms;
            import java.util.List;
            public class Subject {
                record Total(int sum) {}
                public static List<Integer> use(Algorithms algorithms) {
                    int[] x = {1, -2, 3};
                    return List.of(
                            algorithms.filter(x, v -> v > 0).length,
                            algorithms.mapReduce(3, 0, i -> x[i], (a, b) -> a + b),
                            algorithms.mapReduce(3, new Total(0), i -> new Total(i), (a, b) -> new Total(a.sum() + b.sum())).sum());
                }
                public static ItemKernel kernel(long[] out) { return i -> out[i] = 7; }
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void codeThatWasGivenLambdasLetsTheirLoaderGoWhileTheRuntimeStaysOpen(Runtimes runtime) throws Exception {
        assertGoes(useAndDrop(runtime.shared()));
    }

    private WeakReference<ClassLoader> useAndDrop(ComputeRuntime compute) throws Exception {
        try (URLClassLoader loader = Sources.compile(folder, SOURCE, "-g")) {
            assertThat(loader.loadClass("Subject")
                            .getMethod("use", Algorithms.class)
                            .invoke(null, Algorithms.on(compute)))
                    .isEqualTo(List.of(2, 2, 3));
            long[] out = new long[1];
            compute.forEach(1, wrap(Sources.kernel(loader, out)));
            assertThat(out).containsExactly(7);
            return new WeakReference<>(loader);
        }
    }

    private static ItemKernel wrap(ItemKernel inner) {
        return i -> inner.run(i);
    }

    @Test
    void aTranslationIsKeptAsLongAsItsLoader() throws Exception {
        try (URLClassLoader loader = Sources.compile(folder, SOURCE, "-g")) {
            ItemKernel kernel = wrap(Sources.kernel(loader, new long[1]));
            WeakReference<JavaKernel> first =
                    new WeakReference<>(JavaKernels.call(kernel).kernel());
            System.gc();
            assertThat(JavaKernels.call(kernel).kernel()).isSameAs(first.get());
        }
    }

    private static final String BEANS = """
            import io.dotcompute.ComputeRuntime;
            import java.util.*;
            import java.util.function.IntSupplier;
            public class Subject implements IntSupplier {
                int value = 7;
                Subject next;
                public int getAsInt() { return value; }
                public static int use(ComputeRuntime compute, Snapshot<List<int[]>> lasting) {
                    List<Subject> beans = List.of(new Subject());
                    Map<String, Subject> named = Map.of("a", new Subject());
                    try (Snapshot<Subject> own = compute.snapshot(new Subject())) {
                        compute.forEach(1, i -> beans.get(i).value =
                                named.get("a").value + own.get().value + (lasting == null ? 3 : lasting.get().get(i)[0]));
                    }
                    return beans.get(0).value;
                }
            }
            """;

    private static void assertGoes(WeakReference<ClassLoader> loader) {
        Rig.eventually(() -> {
            System.gc();
            assertThat(loader.get()).isNull();
        });
    }

    private static int firstOf(ComputeRuntime compute, List<IntSupplier> suppliers) {
        int[] y = new int[1];
        compute.forEach(1, i -> y[i] = suppliers.get(i).getAsInt());
        return y[0];
    }

    record One() implements IntSupplier {
        @Override
        public int getAsInt() {
            return 1;
        }
    }

    private WeakReference<ClassLoader> useBeansAndDrop(ComputeRuntime compute, Snapshot<List<int[]>> lasting)
            throws Exception {
        try (URLClassLoader loader = Sources.compile(folder, BEANS, "-g")) {
            Class<?> subject = loader.loadClass("Subject");
            assertThat(subject.getMethod("use", ComputeRuntime.class, Snapshot.class)
                            .invoke(null, compute, lasting))
                    .isEqualTo(17);
            assertThat(firstOf(compute, List.of(new One()))).isOne();
            assertThat(firstOf(compute, List.of((IntSupplier)
                            subject.getConstructor().newInstance())))
                    .isEqualTo(7);
            return new WeakReference<>(loader);
        }
    }

    @ParameterizedTest
    @EnumSource
    void tablesLetTheLoaderOfTheirObjectsGo(Runtimes runtime) throws Exception {
        assertGoes(useBeansAndDrop(runtime.shared(), null));
        assertThat(firstOf(runtime.shared(), List.of(new One()))).isOne();
    }

    @ParameterizedTest
    @EnumSource
    void aSnapshotLetsTheLoaderOfItsKernelsGo(Runtimes runtime) throws Exception {
        try (Snapshot<List<int[]>> lasting = runtime.shared().snapshot(List.of(new int[] {3}))) {
            assertGoes(useBeansAndDrop(runtime.shared(), lasting));
        }
    }

    private static ItemKernel asking(List<IntSupplier> suppliers, int[] y) {
        return i -> y[i] = suppliers.get(i).getAsInt();
    }

    private static JavaKernel ask(ClassLoader... plugins) throws Exception {
        List<IntSupplier> suppliers = new ArrayList<>();
        for (ClassLoader plugin : plugins) {
            suppliers.add(
                    (IntSupplier) plugin.loadClass("Subject").getConstructor().newInstance());
        }
        int[] y = new int[plugins.length];
        Runtimes.JVM.shared().forEach(y.length, asking(suppliers, y));
        assertThat(y).containsOnly(7);
        return JavaKernels.call(asking(suppliers, y)).kernel();
    }

    private WeakReference<ClassLoader> useInTurnWith(ClassLoader other) throws Exception {
        try (URLClassLoader loader = Sources.compile(folder, BEANS, "-g")) {
            List<JavaKernel> first = List.of(ask(loader), ask(other));
            assertThat(List.of(ask(loader), ask(other))).isEqualTo(first);
            return new WeakReference<>(loader);
        }
    }

    @Test
    void aKernelOverTheObjectsOfTwoLoadersInTurnLetsEachGoAlone() throws Exception {
        try (URLClassLoader staying = Sources.compile(folder, BEANS, "-g");
                URLClassLoader third = Sources.compile(folder, BEANS, "-g")) {
            assertGoes(useInTurnWith(staying));
            assertThat(ask(staying, third)).isSameAs(ask(third, staying));
        }
    }
}
