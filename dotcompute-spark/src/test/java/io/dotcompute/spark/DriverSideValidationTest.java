package io.dotcompute.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.WorkItem;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DriverSideValidationTest {
    private static final StructType SCHEMA = StructType.fromDDL(
            "x float, id bigint, n int, name string, price decimal(9,2), v array<float>, twin int, TWIN int");

    static final class Counter implements Serializable {
        int last;
    }

    private static Arguments refusal(String message, SparkKernel.Body body) {
        return Arguments.of(message, body);
    }

    private static ItemKernel after(Object... ignored) {
        return i -> {};
    }

    static Stream<Arguments> mistakes() {
        float[] total = new float[8];
        Thread thread = Thread.currentThread();
        List<Counter> counters = List.of(new Counter(), new Counter());
        return Stream.of(
                refusal("no column 'z'. The columns are [x, id,", b -> after(b.input("z", float[].class))),
                refusal("2 columns are called 'twin'", b -> after(b.input("twin", int[].class))),
                refusal(
                        "'id' is bigint, which a double[] cannot hold. Ask for long[], or cast",
                        b -> after(b.input("id", double[].class))),
                refusal("'n' is int, which a float[] cannot hold", b -> after(b.input("n", float[].class))),
                refusal("'x' is float, which a long[] cannot hold", b -> after(b.input("x", long[].class))),
                refusal("'name' is string", b -> after(b.input("name", int[].class))),
                refusal("Cast the column to double first", b -> after(b.input("price", double[].class))),
                refusal("Ask for float[][]", b -> after(b.input("v", float[].class))),
                refusal("cannot be a Float[]", b -> after((Object) b.input("x", Float[].class))),
                refusal("cannot be a float.", b -> after(b.input("x", float.class))),
                refusal("'n' is int, which a String[] cannot hold", b -> after((Object) b.input("n", String[].class))),
                refusal("cannot be a char[]", b -> after(b.inputAsIs("name", char[].class))),
                refusal("cannot be a String[]. For an output", b -> after((Object) b.output("y", String[].class))),
                refusal("last', which lies in an object", b -> {
                    int[] y = b.output("y", int[].class);
                    return i -> counters.get(i).last = y[i] = 1;
                }),
                refusal("writes 'v[]', which lies in an object or in an input taken as is", b -> {
                    float[][] v = b.inputAsIs("v", float[][].class);
                    float[] y = b.output("y", float[].class);
                    return i -> v[i][0] = y[i] = 1;
                }),
                refusal("need a length", b -> after((Object) b.output("y", float[][].class))),
                refusal("takes no length", b -> after(b.output("y", float[].class, 3))),
                refusal("were given -1", b -> after((Object) b.output("y", float[][].class, -1))),
                refusal("cannot be like 'v'", b -> after((Object) b.outputLike("y", float[][].class, "v"))),
                refusal("'Y' is asked for twice", b -> after(b.output("y", int[].class), b.output("Y", int[].class))),
                refusal("has no output", b -> after(b.input("x", float[].class))),
                refusal("never writes its output 'y'", b -> after(b.output("y", float[].class))),
                refusal("captures a java.lang.Thread", b -> after(thread)),
                refusal("writes 'total', which is not part of the batch", b -> {
                    float[] y = b.output("y", float[].class);
                    return i -> total[i] = y[i] = 1;
                }),
                refusal("has barriers", b -> {
                    float[] y = b.output("y", float[].class);
                    return i -> {
                        y[i] = 1;
                        WorkItem.barrier();
                    };
                }));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("mistakes")
    void aMistakeIsRefusedByName(String message, SparkKernel.Body body) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> DriverSideValidation.check(body, SCHEMA, false))
                .withMessageContaining(message);
    }

    @Test
    void codeThatCannotBeAKernelIsRefusedWithItsLine() {
        SparkKernel.Body strings = batch -> {
            int[] y = batch.output("y", int[].class);
            return i -> y[i] = Integer.toString(i).length();
        };
        SparkKernel.Body conflict = batch -> {
            float[] x = batch.input("x", float[].class);
            float[] sum = batch.output("sum", float[].class);
            return i -> sum[0] *= x[i];
        };
        for (SparkKernel.Body body : List.of(strings, conflict)) {
            assertThatExceptionOfType(KernelTranslationException.class)
                    .isThrownBy(() -> DriverSideValidation.check(body, SCHEMA, false))
                    .withMessageContaining("DriverSideValidationTest.java:");
        }
    }

    @Test
    void accumulationAcrossRowsIsRefused() {
        SparkKernel.Body total = batch -> {
            float[] x = batch.input("x", float[].class);
            float[] sum = batch.output("sum", float[].class);
            return i -> sum[0] += x[i];
        };
        assertThatIllegalArgumentException()
                .isThrownBy(() -> DriverSideValidation.check(total, SCHEMA, false))
                .withMessageContaining("accumulates across rows");
    }

    @Test
    void namesFollowSparksCaseSensitivityAndAnInputMayServeAsScratch() {
        SparkKernel.Body body = batch -> {
            int[] twin = batch.input("TWIN", int[].class);
            int[] y = batch.output("X", int[].class);
            return i -> y[i] = ++twin[i];
        };
        Layout layout = DriverSideValidation.check(body, SCHEMA, true);
        assertThat(layout.inputs().get(0).place()).isEqualTo(7);
        assertThat(layout.outputs().get(0).place()).isEqualTo(8);
    }
}
