package io.dotcompute.translate.internal.jdk;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleToIntFunction;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

final class DoubleStreamModel {
    private final StreamModel<Double> elements;

    DoubleStreamModel(StreamModel<Double> elements) {
        this.elements = elements;
    }

    static DoubleStreamModel of(double element) {
        return new DoubleStreamModel(StreamModel.of(element));
    }

    static DoubleStreamModel iterate(double first, DoubleUnaryOperator next) {
        return iterate(first, unused -> true, next);
    }

    static DoubleStreamModel iterate(double first, DoublePredicate continues, DoubleUnaryOperator next) {
        return new DoubleStreamModel(StreamModel.iterate(first, continues::test, next::applyAsDouble));
    }

    static DoubleStreamModel generate(DoubleSupplier supplier) {
        return new DoubleStreamModel(StreamModel.generate(supplier::getAsDouble));
    }

    DoubleStreamModel map(DoubleUnaryOperator function) {
        return elements.mapToDouble(function::applyAsDouble);
    }

    IntStreamModel mapToInt(DoubleToIntFunction function) {
        return elements.mapToInt(function::applyAsInt);
    }

    LongStreamModel mapToLong(DoubleToLongFunction function) {
        return elements.mapToLong(function::applyAsLong);
    }

    <R> StreamModel<R> mapToObj(DoubleFunction<R> function) {
        return elements.map(function::apply);
    }

    StreamModel<Double> boxed() {
        return elements.map(element -> element);
    }

    DoubleStreamModel flatMap(DoubleFunction<? extends DoubleStream> function) {
        return new DoubleStreamModel(elements.expand((element, sink) -> {
            DoubleStream inner = function.apply(element);
            return inner != null && inner.anyMatch(sink::test);
        }));
    }

    DoubleStreamModel filter(DoublePredicate test) {
        return new DoubleStreamModel(elements.filter(test::test));
    }

    DoubleStreamModel takeWhile(DoublePredicate test) {
        return new DoubleStreamModel(elements.takeWhile(test::test));
    }

    DoubleStreamModel limit(long count) {
        return new DoubleStreamModel(elements.limit(count));
    }

    DoubleStreamModel skip(long count) {
        return new DoubleStreamModel(elements.skip(count));
    }

    boolean anyMatch(DoublePredicate test) {
        return elements.anyMatch(test::test);
    }

    boolean allMatch(DoublePredicate test) {
        return elements.allMatch(test::test);
    }

    boolean noneMatch(DoublePredicate test) {
        return elements.noneMatch(test::test);
    }

    void forEach(DoubleConsumer action) {
        elements.forEach(action::accept);
    }

    long count() {
        return elements.count();
    }

    double reduce(double identity, DoubleBinaryOperator operator) {
        return elements.reduce(identity, operator::applyAsDouble);
    }

    OptionalDouble reduce(DoubleBinaryOperator operator) {
        return unboxed(elements.reduce(operator::applyAsDouble));
    }

    OptionalDouble findFirst() {
        return unboxed(elements.findFirst());
    }

    OptionalDouble min() {
        return reduce(Math::min);
    }

    OptionalDouble max() {
        return reduce(Math::max);
    }

    /** With the running JDK's own compensation for rounding. */
    double sum() {
        return summaryStatistics().getSum();
    }

    OptionalDouble average() {
        DoubleSummaryStatistics all = summaryStatistics();
        return all.getCount() == 0 ? OptionalDouble.empty() : OptionalDouble.of(all.getAverage());
    }

    DoubleSummaryStatistics summaryStatistics() {
        DoubleSummaryStatistics all = new DoubleSummaryStatistics();
        forEach(all);
        return all;
    }

    double[] toArray() {
        return elements.collect(double[]::new, (array, index, element) -> {
            double[] target = index < array.length ? array : Arrays.copyOf(array, index + 1);
            target[index] = element;
            return target;
        });
    }

    private static OptionalDouble unboxed(Optional<Double> result) {
        return result.isPresent() ? OptionalDouble.of(result.get()) : OptionalDouble.empty();
    }
}
