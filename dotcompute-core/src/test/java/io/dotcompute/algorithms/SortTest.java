package io.dotcompute.algorithms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class SortTest {
    private static final List<Integer> LENGTHS = List.of(0, 1, 2, 33, 1023, 4096, 4097, 40_001);

    @ParameterizedTest
    @MethodSource("io.dotcompute.algorithms.Target#withKinds")
    void keysWithValuesSortStably(Target target, Kind kind) {
        // Between them, the kinds pair keys and values of each width.
        Kind valueKind = switch (kind) {
            case INT -> Kind.DOUBLE;
            case LONG -> Kind.LONG;
            case FLOAT -> Kind.INT;
            case DOUBLE -> Kind.FLOAT;
        };
        for (int length : LENGTHS) {
            List<Number> keys = kind.wild(length, length, true);
            List<Integer> indices = IntStream.range(0, length).boxed().toList();
            List<Integer> sorted = indices.stream()
                    .sorted(Comparator.comparing(keys::get, kind.order()))
                    .toList();
            Both.ways(target, on -> {
                Object keyArray = on.array(kind, keys);
                Object valueArray = on.array(valueKind, indices);
                on.call("sort", keyArray, valueArray);
                on.expect(keyArray, sorted.stream().map(keys::get).toList(), "keys");
                on.expect(valueArray, sorted.stream().map(valueKind::of).toList(), "values");
            });
        }
    }

    @ParameterizedTest
    @MethodSource("io.dotcompute.algorithms.Target#withKinds")
    void keysSortAsArraysSortDoes(Target target, Kind kind) {
        for (List<Number> keys :
                List.of(kind.wild(9001, 1, true), Collections.nCopies(5000, kind.of(-1)), kind.wild(3, 2, true))) {
            Object expected = kind.array(keys);
            Kind.call(null, Arrays.class, "sort", expected);
            Both.ways(target, on -> {
                Object array = on.array(kind, keys);
                on.call("sort", array);
                on.expect(array, Kind.list(expected), "keys");
            });
        }
    }

    @ParameterizedTest
    @EnumSource
    void nansKeepTheirBitsAndOrder(Target target) {
        float[] keys = {Float.intBitsToFloat(0xffc00002), 1, Float.intBitsToFloat(0x7fc00001), Float.POSITIVE_INFINITY};
        target.algorithms().sort(keys);
        assertThat(IntStream.range(2, 4).map(i -> Float.floatToRawIntBits(keys[i])))
                .containsExactly(0xffc00002, 0x7fc00001);
    }
}
