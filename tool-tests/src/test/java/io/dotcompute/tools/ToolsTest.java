package io.dotcompute.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.kernel.ItemKernel;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compares each kernel with the plain loop, on the JVM device and an OpenCL device. */
class ToolsTest {
    private static final int ITEMS = 16;

    @AutoClose
    private static final Runtimes RUNTIMES = new Runtimes();

    @AutoClose
    private static InstrumentingLoader instrumented;

    @BeforeAll
    static void instrument(@TempDir Path folder) throws IOException {
        instrumented = new InstrumentingLoader(folder);
    }

    @TestFactory
    Stream<DynamicTest> kotlin() {
        return kernelsOf(KotlinKernels.class);
    }

    @TestFactory
    Stream<DynamicTest> lombok() {
        return kernelsOf(LombokKernels.class);
    }

    @TestFactory
    Stream<DynamicTest> javaUnderJaCoCo() throws ClassNotFoundException {
        return kernelsOf(instrumented.loadClass(JavaKernels.class.getName()));
    }

    @TestFactory
    Stream<DynamicTest> kotlinUnderJaCoCo() throws ClassNotFoundException {
        return kernelsOf(instrumented.loadClass(KotlinKernels.class.getName()));
    }

    @TestFactory
    Stream<DynamicTest> lombokUnderJaCoCo() throws ClassNotFoundException {
        return kernelsOf(instrumented.loadClass(LombokKernels.class.getName()));
    }

    @Test
    void instrumentedCopiesHaveProbes() throws ClassNotFoundException {
        assertThat(instrumented.loadClass(JavaKernels.class.getName()).getDeclaredMethods())
                .extracting(Method::getName)
                .contains("$jacocoInit");
    }

    private static Stream<DynamicTest> kernelsOf(Class<?> type) {
        List<Method> factories = Stream.of(type.getMethods())
                .filter(method -> method.getReturnType() == ItemKernel.class)
                .sorted(Comparator.comparing(Method::getName))
                .toList();
        assertThat(factories).isNotEmpty();
        return factories.stream().map(factory -> dynamicTest(factory.getName(), () -> compare(factory)));
    }

    private static void compare(Method factory) throws ReflectiveOperationException {
        long[] expected = new long[ITEMS];
        ItemKernel plain = create(factory, expected);
        Throwable failure = catchThrowable(() -> IntStream.range(0, ITEMS).forEach(plain::run));
        assertThat(failure != null)
                .as("the plain loop of %s throws %s", factory.getName(), failure)
                .isEqualTo(factory.getName().startsWith("throws"));

        for (ComputeRuntime compute : RUNTIMES.all) {
            long[] actual = new long[ITEMS];
            ItemKernel kernel = create(factory, actual);
            String what = factory.getName() + " on " + compute.device();
            if (failure == null) {
                compute.forEach(ITEMS, kernel);
                assertThat(actual).as(what).isEqualTo(expected);
            } else {
                assertThat(catchThrowable(() -> compute.forEach(ITEMS, kernel)))
                        .as(what)
                        .isExactlyInstanceOf(failure.getClass())
                        .hasMessage(failure.getMessage());
            }
        }
    }

    private static ItemKernel create(Method factory, long[] y) throws ReflectiveOperationException {
        int[] x = IntStream.range(0, ITEMS).map(i -> i * 37 % 101 - 50).toArray();
        return (ItemKernel) factory.invoke(factory.getDeclaringClass()
                .getConstructor(int[].class, long[].class)
                .newInstance(x, y));
    }
}
