package io.dotcompute.algorithms;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class FaultIndexTest {
    private static final int COUNT = 20_003;

    /** In a whole tile, in a later group, and in the partial tile at the end. */
    private static final int[] PLACES = {0, 777, 12_345, COUNT - 1};

    private record Total(int sum) {}

    private static int[] onesExcept(int index, int value) {
        int[] values = new int[COUNT];
        Arrays.fill(values, 1);
        values[index] = value;
        return values;
    }

    @ParameterizedTest
    @EnumSource
    void aMappersExceptionNamesItsIndex(Target target) {
        int[] table = {5, 6};
        for (int place : PLACES) {
            for (int bad : new int[] {0, 9}) {
                int[] x = onesExcept(place, bad);
                assertThatThrownBy(() -> target.algorithms().mapReduce(COUNT, 0, i -> table[x[i]] / x[i], Integer::sum))
                        .isInstanceOf(bad == 0 ? ArithmeticException.class : ArrayIndexOutOfBoundsException.class)
                        .hasMessageStartingWith(bad == 0 ? "/ by zero" : "Index 9 out of bounds for length 2")
                        .hasMessageMatching(".* at FaultIndexTest.java:\\d+, item " + place + " of .*");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aMapperOfRecordsNamesItsIndexAndMayThrowItsOwnException(Target target) {
        for (int bad : new int[] {0, -1}) {
            int[] x = onesExcept(12_345, bad);
            assertThatThrownBy(() -> target.algorithms()
                            .mapReduce(
                                    COUNT,
                                    new Total(0),
                                    i -> {
                                        if (x[i] < 0) {
                                            throw new IllegalStateException("negative");
                                        }
                                        return new Total(7 / x[i]);
                                    },
                                    (a, b) -> new Total(a.sum + b.sum)))
                    .hasMessageMatching(bad == 0 ? "/ by zero .*, item 12345 of .*" : "negative");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aConditionsExceptionNamesTheIndexOfItsValue(Target target) {
        for (int place : PLACES) {
            assertThatThrownBy(() -> target.algorithms().filter(onesExcept(place, 0), value -> 7 / value > 3))
                    .isInstanceOf(ArithmeticException.class)
                    .hasMessageMatching(".* at FaultIndexTest.java:\\d+, item " + place + " of .*");
        }
    }
}
