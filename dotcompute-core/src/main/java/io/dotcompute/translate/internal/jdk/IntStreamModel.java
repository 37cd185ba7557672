package io.dotcompute.translate.internal.jdk;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.IntBinaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

final class IntStreamModel {
    private final StreamModel<Integer> elements;

    IntStreamModel(StreamModel<Integer> elements) {
        this.elements = elements;
    }

    static IntStreamModel range(int from, int to) {
        return new IntStreamModel(StreamModel.from(Math.max(0, (long) to - from), sink -> {
            for (int at = from; at < to; at++) {
                if (sink.test(at)) {
                    return true;
                }
            }
            return false;
        }));
    }

    static IntStreamModel rangeClosed(int from, int last) {
        return new IntStreamModel(StreamModel.indexed(Math.max(0, last + 1L - from), at -> from + (int) at));
    }

    static IntStreamModel of(int element) {
        return new IntStreamModel(StreamModel.of(element));
    }

    static IntStreamModel iterate(int first, IntUnaryOperator next) {
        return iterate(first, unused -> true, next);
    }

    static IntStreamModel iterate(int first, IntPredicate continues, IntUnaryOperator next) {
        return new IntStreamModel(StreamModel.iterate(first, continues::test, next::applyAsInt));
    }

    static IntStreamModel generate(IntSupplier supplier) {
        return new IntStreamModel(StreamModel.generate(supplier::getAsInt));
    }

    IntStreamModel map(IntUnaryOperator function) {
        return elements.mapToInt(function::applyAsInt);
    }

    LongStreamModel mapToLong(IntToLongFunction function) {
        return elements.mapToLong(function::applyAsLong);
    }

    DoubleStreamModel mapToDouble(IntToDoubleFunction function) {
        return elements.mapToDouble(function::applyAsDouble);
    }

    LongStreamModel asLongStream() {
        return elements.mapToLong(Integer::longValue);
    }

    DoubleStreamModel asDoubleStream() {
        return elements.mapToDouble(Integer::doubleValue);
    }

    <R> StreamModel<R> mapToObj(IntFunction<R> function) {
        return elements.map(function::apply);
    }

    StreamModel<Integer> boxed() {
        return elements.map(element -> element);
    }

    IntStreamModel flatMap(IntFunction<? extends IntStream> function) {
        return new IntStreamModel(elements.expand((element, sink) -> {
            IntStream inner = function.apply(element);
            return inner != null && inner.anyMatch(sink::test);
        }));
    }

    IntStreamModel filter(IntPredicate test) {
        return new IntStreamModel(elements.filter(test::test));
    }

    IntStreamModel takeWhile(IntPredicate test) {
        return new IntStreamModel(elements.takeWhile(test::test));
    }

    IntStreamModel limit(long count) {
        return new IntStreamModel(elements.limit(count));
    }

    IntStreamModel skip(long count) {
        return new IntStreamModel(elements.skip(count));
    }

    boolean anyMatch(IntPredicate test) {
        return elements.anyMatch(test::test);
    }

    boolean allMatch(IntPredicate test) {
        return elements.allMatch(test::test);
    }

    boolean noneMatch(IntPredicate test) {
        return elements.noneMatch(test::test);
    }

    void forEach(IntConsumer action) {
        elements.forEach(action::accept);
    }

    long count() {
        return elements.count();
    }

    int reduce(int identity, IntBinaryOperator operator) {
        return elements.reduce(identity, operator::applyAsInt);
    }

    OptionalInt reduce(IntBinaryOperator operator) {
        return unboxed(elements.reduce(operator::applyAsInt));
    }

    OptionalInt findFirst() {
        return unboxed(elements.findFirst());
    }

    OptionalInt min() {
        return reduce(Math::min);
    }

    OptionalInt max() {
        return reduce(Math::max);
    }

    int sum() {
        return reduce(0, Integer::sum);
    }

    OptionalDouble average() {
        IntSummaryStatistics all = summaryStatistics();
        return all.getCount() == 0 ? OptionalDouble.empty() : OptionalDouble.of(all.getAverage());
    }

    IntSummaryStatistics summaryStatistics() {
        IntSummaryStatistics all = new IntSummaryStatistics();
        forEach(all);
        return all;
    }

    int[] toArray() {
        return elements.collect(int[]::new, (array, index, element) -> {
            int[] target = index < array.length ? array : Arrays.copyOf(array, index + 1);
            target[index] = element;
            return target;
        });
    }

    private static OptionalInt unboxed(Optional<Integer> result) {
        return result.isPresent() ? OptionalInt.of(result.get()) : OptionalInt.empty();
    }
}
