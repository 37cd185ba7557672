package io.dotcompute.algorithms;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class TopKTest {
    @ParameterizedTest
    @MethodSource("io.dotcompute.algorithms.Target#withKinds")
    void eachRowGivesTheStartOfAStableSort(Target target, Kind kind) {
        int[][] rowsColumnsAndK = {
            {0, 0, 0}, {2, 3, 0}, {1, 1, 1}, {300, 5, 5}, {3, 2049, 1}, {2, 4099, 7}, {1, 5000, 1024}, {2, 66_000, 100}
        };
        for (int[] shape : rowsColumnsAndK) {
            check(target, kind, kind.wild(shape[0] * shape[1], shape[1], shape[1] % 2 == 1), shape[0], shape[2]);
        }
        check(target, kind, IntStream.range(0, 9000).mapToObj(kind::of).toList(), 1, 33);
        check(target, kind, Collections.nCopies(2051, kind.of(Long.MIN_VALUE)), 1, 12);
    }

    @ParameterizedTest
    @EnumSource(names = {"OPENCL", "JVM"})
    void anyKUpToTheWholeRowWorks(Target target) {
        check(target, Kind.FLOAT, Kind.FLOAT.wild(3 * 1500, 1, true), 3, TopK.MAX_K + 1);
        check(target, Kind.FLOAT, Kind.FLOAT.wild(2000, 2, true), 1, 2000);
    }

    private static void check(Target target, Kind kind, List<Number> values, int rows, int k) {
        List<Number> expectedValues = new ArrayList<>();
        List<Integer> expectedIndices = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            int columns = values.size() / rows;
            List<Number> own = values.subList(row * columns, (row + 1) * columns);
            List<Integer> top = IntStream.range(0, columns)
                    .boxed()
                    .sorted(Comparator.comparing(own::get, kind.order().reversed()))
                    .limit(k)
                    .toList();
            expectedIndices.addAll(top);
            top.forEach(index -> expectedValues.add(own.get(index)));
        }
        Both.ways(target, on -> {
            Object topValues = on.result(kind, rows * k);
            Object topIndices = on.result(Kind.INT, rows * k);
            on.call("topK", on.array(kind, values), rows, k, topValues, topIndices);
            on.expect(topIndices, expectedIndices, "indices of the top " + k);
            on.expect(topValues, expectedValues, "top " + k);
        });
    }
}
