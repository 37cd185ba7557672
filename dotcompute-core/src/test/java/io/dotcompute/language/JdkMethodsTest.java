package io.dotcompute.language;

import static io.dotcompute.language.Edges.double1;
import static io.dotcompute.language.Edges.float1;
import static io.dotcompute.language.Edges.long1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every method on primitives that the running JDK has in Math and the numeric boxes, so that new ones are tested too. */
@Tag("host")
@Tag("slow")
class JdkMethodsTest {
    private static final int SAMPLES = 600;

    /** {@link LibraryTest} checks their bounds. */
    private static final Pattern APPROXIMATE =
            Pattern.compile("a?(sin|cos|tan)[h2]?|exp|expm1|log|log10|log1p|cbrt|pow|hypot|random");

    private static final List<Method> METHODS = Stream.of(
                    Math.class,
                    StrictMath.class,
                    Integer.class,
                    Long.class,
                    Float.class,
                    Double.class,
                    Short.class,
                    Byte.class)
            .flatMap(type -> Stream.of(type.getMethods()))
            .filter(method -> Modifier.isStatic(method.getModifiers())
                    && method.getReturnType().isPrimitive()
                    && Stream.of(method.getParameterTypes()).allMatch(Class::isPrimitive)
                    && !APPROXIMATE.matcher(method.getName()).matches())
            .sorted(Comparator.comparing(Method::toString))
            .toList();

    @Test
    void eachGivesJavasAnswerOrJavasException(@TempDir Path folder) throws IOException {
        String cases = IntStream.range(0, METHODS.size())
                .mapToObj(m -> "case " + m + " -> bits(" + call(METHODS.get(m)) + ");\n")
                .collect(Collectors.joining());
        String source = """
                public class Subject {
                    static long bits(long value) { return value; }
                    static long bits(double value) { return Double.doubleToLongBits(value); }
                    static long bits(boolean value) { return value ? 1 : 0; }
                    public static ItemKernel kernel(long[] in, long[] out) {
                        return i -> {
                            long p0 = in[4 * i + 1], p1 = in[4 * i + 2], p2 = in[4 * i + 3];
                            out[i] = switch ((int) in[4 * i]) { %s default -> 0; };
                        };
                    }
                }
                """.formatted(cases);
        try (URLClassLoader loader = Sources.compile(folder, source)) {
            for (int m = 0; m < METHODS.size(); m++) {
                check(loader, m);
            }
        }
    }

    private static void check(ClassLoader loader, int number) {
        Method method = METHODS.get(number);
        Random random = new Random(number);
        List<long[]> answered = new ArrayList<>();
        Map<Class<?>, long[]> thrown = new HashMap<>();
        for (int sample = 0; sample < SAMPLES; sample++) {
            long[] call = {number, 0, 0, 0};
            for (int p = 0; p < method.getParameterCount(); p++) {
                call[p + 1] = edge(method.getParameterTypes()[p], p == 0 ? sample : random.nextInt(Edges.COUNT));
            }
            Throwable failure = catchThrowable(
                    () -> Sources.kernel(loader, call, new long[1]).run(0));
            if (failure == null) {
                answered.add(call);
            } else {
                thrown.put(failure.getClass(), call);
            }
        }
        long[] in = answered.stream().flatMapToLong(LongStream::of).toArray();
        long[] expected = new long[answered.size()];
        IntStream.range(0, expected.length).forEach(Sources.kernel(loader, in, expected)::run);
        for (Backend backend : List.of(Backend.OPENCL, Backend.JVM_GENERATED)) {
            long[] actual = new long[expected.length];
            backend.forEach(actual.length, Sources.kernel(loader, in, actual));
            assertThat(actual).as("%s on %s", method, backend).isEqualTo(expected);
            thrown.forEach((type, call) -> assertThat(
                            catchThrowable(() -> backend.forEach(1, Sources.kernel(loader, call, new long[1]))))
                    .as("%s on %s", method, backend)
                    .isExactlyInstanceOf(type));
        }
    }

    private static long edge(Class<?> type, int index) {
        return type == double.class
                ? Double.doubleToLongBits(double1(index))
                : type == float.class ? Float.floatToIntBits(float1(index)) : long1(index);
    }

    private static String call(Method method) {
        return IntStream.range(0, method.getParameterCount())
                .mapToObj(p -> switch (method.getParameterTypes()[p].getName()) {
                    case "double" -> "Double.longBitsToDouble(p" + p + ")";
                    case "float" -> "Float.intBitsToFloat((int) p" + p + ")";
                    default -> "(" + method.getParameterTypes()[p] + ") p" + p;
                })
                .collect(Collectors.joining(
                        ", ", method.getDeclaringClass().getSimpleName() + "." + method.getName() + "(", ")"));
    }
}
