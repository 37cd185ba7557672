package io.dotcompute.translate.internal.jdk;

import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.LongBinaryOperator;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.LongSupplier;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongToIntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

final class LongStreamModel {
    private final StreamModel<Long> elements;

    LongStreamModel(StreamModel<Long> elements) {
        this.elements = elements;
    }

    static LongStreamModel range(long from, long to) {
        return between(from, to - 1, from < to);
    }

    static LongStreamModel rangeClosed(long from, long last) {
        return between(from, last, from <= last);
    }

    /** No item gets to the end of a range whose length overflows. */
    private static LongStreamModel between(long from, long last, boolean any) {
        long size = !any ? 0 : last - from + 1 > 0 ? last - from + 1 : Long.MAX_VALUE;
        return new LongStreamModel(StreamModel.indexed(size, at -> from + at));
    }

    static LongStreamModel of(long element) {
        return new LongStreamModel(StreamModel.of(element));
    }

    static LongStreamModel iterate(long first, LongUnaryOperator next) {
        return iterate(first, unused -> true, next);
    }

    static LongStreamModel iterate(long first, LongPredicate continues, LongUnaryOperator next) {
        return new LongStreamModel(StreamModel.iterate(first, continues::test, next::applyAsLong));
    }

    static LongStreamModel generate(LongSupplier supplier) {
        return new LongStreamModel(StreamModel.generate(supplier::getAsLong));
    }

    LongStreamModel map(LongUnaryOperator function) {
        return elements.mapToLong(function::applyAsLong);
    }

    IntStreamModel mapToInt(LongToIntFunction function) {
        return elements.mapToInt(function::applyAsInt);
    }

    DoubleStreamModel mapToDouble(LongToDoubleFunction function) {
        return elements.mapToDouble(function::applyAsDouble);
    }

    DoubleStreamModel asDoubleStream() {
        return elements.mapToDouble(Long::doubleValue);
    }

    <R> StreamModel<R> mapToObj(LongFunction<R> function) {
        return elements.map(function::apply);
    }

    StreamModel<Long> boxed() {
        return elements.map(element -> element);
    }

    LongStreamModel flatMap(LongFunction<? extends LongStream> function) {
        return new LongStreamModel(elements.expand((element, sink) -> {
            LongStream inner = function.apply(element);
            return inner != null && inner.anyMatch(sink::test);
        }));
    }

    LongStreamModel filter(LongPredicate test) {
        return new LongStreamModel(elements.filter(test::test));
    }

    LongStreamModel takeWhile(LongPredicate test) {
        return new LongStreamModel(elements.takeWhile(test::test));
    }

    LongStreamModel limit(long count) {
        return new LongStreamModel(elements.limit(count));
    }

    LongStreamModel skip(long count) {
        return new LongStreamModel(elements.skip(count));
    }

    boolean anyMatch(LongPredicate test) {
        return elements.anyMatch(test::test);
    }

    boolean allMatch(LongPredicate test) {
        return elements.allMatch(test::test);
    }

    boolean noneMatch(LongPredicate test) {
        return elements.noneMatch(test::test);
    }

    void forEach(LongConsumer action) {
        elements.forEach(action::accept);
    }

    long count() {
        return elements.count();
    }

    long reduce(long identity, LongBinaryOperator operator) {
        return elements.reduce(identity, operator::applyAsLong);
    }

    OptionalLong reduce(LongBinaryOperator operator) {
        return unboxed(elements.reduce(operator::applyAsLong));
    }

    OptionalLong findFirst() {
        return unboxed(elements.findFirst());
    }

    OptionalLong min() {
        return reduce(Math::min);
    }

    OptionalLong max() {
        return reduce(Math::max);
    }

    long sum() {
        return reduce(0, Long::sum);
    }

    OptionalDouble average() {
        LongSummaryStatistics all = summaryStatistics();
        return all.getCount() == 0 ? OptionalDouble.empty() : OptionalDouble.of(all.getAverage());
    }

    LongSummaryStatistics summaryStatistics() {
        LongSummaryStatistics all = new LongSummaryStatistics();
        forEach(all);
        return all;
    }

    long[] toArray() {
        return elements.collect(long[]::new, (array, index, element) -> {
            long[] target = index < array.length ? array : Arrays.copyOf(array, index + 1);
            target[index] = element;
            return target;
        });
    }

    private static OptionalLong unboxed(Optional<Long> result) {
        return result.isPresent() ? OptionalLong.of(result.get()) : OptionalLong.empty();
    }
}
