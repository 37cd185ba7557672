package io.dotcompute.algorithms;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.kernel.DeviceArray;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Runs a check on Java arrays, and again on device arrays. */
record Both(Algorithms algorithms, UnaryOperator<Object> place, String where) {
    static void ways(Target target, Consumer<Both> check) {
        check.accept(new Both(target.algorithms(), array -> array, "Java arrays"));
        target.compute()
                .inScope(owner -> check.accept(
                        new Both(target.algorithms(), array -> Kind.upload(owner, array), "device arrays")));
    }

    Object array(Kind kind, List<? extends Number> values) {
        return place.apply(kind.array(values));
    }

    /** Not zeros, so that an element left unwritten shows. */
    Object result(Kind kind, int length) {
        return array(kind, Collections.nCopies(length, 77));
    }

    Object call(String name, Object... arguments) {
        return Kind.call(algorithms, name, arguments);
    }

    /** Equal as boxes are: -0 is not 0, and every NaN is the same. */
    void expect(Object array, List<? extends Number> expected, String what) {
        List<Number> actual = Kind.list(array instanceof DeviceArray onDevice ? Kind.download(onDevice) : array);
        assertThat(actual.size()).as("length of %s, %s", what, where).isEqualTo(expected.size());
        IntStream.range(0, actual.size())
                .filter(i -> !actual.get(i).equals(expected.get(i)))
                .findFirst()
                .ifPresent(i -> assertThat(actual.get(i))
                        .as("element %d of %d: %s, %s", i, actual.size(), what, where)
                        .isEqualTo(expected.get(i)));
    }
}
