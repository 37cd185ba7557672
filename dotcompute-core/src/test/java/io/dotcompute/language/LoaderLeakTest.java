package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.algorithms.Algorithms;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.rig.Rig;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.JavaKernels;
import java.lang.ref.WeakReference;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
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
        WeakReference<ClassLoader> loader = useAndDrop(runtime.shared());
        Rig.eventually(() -> {
            System.gc();
            assertThat(loader.get()).isNull();
        });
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
}
