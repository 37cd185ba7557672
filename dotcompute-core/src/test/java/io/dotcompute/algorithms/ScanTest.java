package io.dotcompute.algorithms;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.kernel.DeviceArray;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class ScanTest {
    @ParameterizedTest
    @MethodSource("io.dotcompute.algorithms.Target#withKinds")
    void scansEqualALoops(Target target, Kind kind) {
        for (int length : Kind.LENGTHS) {
            List<Number> values = kind.summable(length, length);
            List<Number> sums = new ArrayList<>(List.of(kind.of(0)));
            long sum = 0;
            for (Number value : values) {
                sum += value.longValue();
                sums.add(kind.of(sum));
            }
            Both.ways(target, on -> {
                Object inclusive = on.array(kind, values);
                on.call("inclusiveScan", inclusive);
                on.expect(inclusive, sums.subList(1, length + 1), "inclusive scan");
                Object exclusive = on.array(kind, values);
                on.call("exclusiveScan", exclusive);
                on.expect(exclusive, sums.subList(0, length), "exclusive scan");
            });
        }
    }

    @ParameterizedTest
    @MethodSource("io.dotcompute.algorithms.Target#withKinds")
    void filterKeepsWhatAStreamKeeps(Target target, Kind kind) {
        for (int length : Kind.LENGTHS) {
            List<Number> values = kind.wild(length, length, true);
            for (double bound : new double[] {0, Double.NEGATIVE_INFINITY, Double.NaN}) {
                Algorithms.Condition<Number> keep = value -> value.doubleValue() >= bound;
                List<Number> kept = values.stream().filter(keep::test).toList();
                Both.ways(target, on -> {
                    Object array = on.array(kind, values);
                    if (array instanceof DeviceArray) {
                        Object into = on.result(kind, kept.size() + 1);
                        assertThat(on.call("filter", array, into, keep)).isEqualTo(kept.size());
                        on.expect(
                                into,
                                Stream.concat(kept.stream(), Stream.of(kind.of(77)))
                                        .toList(),
                                "filter");
                    } else {
                        on.expect(on.call("filter", array, keep), kept, "filter");
                    }
                });
            }
        }
    }
}
