package io.dotcompute.translate.internal.jdk;

import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A sequential stream, as loops that push each element through the stages. The streams of primitives wrap one of boxes, which
 * cost nothing in a kernel.
 */
final class StreamModel<T> {
    private static final long UNKNOWN = -1;

    interface Source<T> {
        /** Offers the elements in turn until one is taken, and says whether one was. */
        boolean offer(Predicate<? super T> sink);
    }

    /** A variable that a lambda can assign. */
    private static final class Cell<T> {
        T value;

        Cell(T value) {
            this.value = value;
        }
    }

    private static final class Partial<T> {
        boolean exists;

        @Nullable
        T result;
    }

    private final Source<T> source;

    /** Where the JDK knows it, {@code count} runs no stage. */
    private final long size;

    private boolean used;

    private StreamModel(long size, Source<T> source) {
        this.size = size;
        this.source = source;
    }

    static <T> StreamModel<T> indexed(long size, LongFunction<T> element) {
        return new StreamModel<>(size, sink -> {
            for (long at = 0; at < size; at++) {
                if (sink.test(element.apply(at))) {
                    return true;
                }
            }
            return false;
        });
    }

    static <T> StreamModel<T> from(long size, Source<T> source) {
        return new StreamModel<>(size, source);
    }

    static <T> StreamModel<T> of(T element) {
        return indexed(1, unused -> element);
    }

    static <T> StreamModel<T> iterate(T first, UnaryOperator<T> next) {
        return iterate(first, unused -> true, next);
    }

    static <T> StreamModel<T> iterate(T first, Predicate<? super T> continues, UnaryOperator<T> next) {
        return new StreamModel<>(UNKNOWN, sink -> {
            for (T element = first; continues.test(element); element = next.apply(element)) {
                if (sink.test(element)) {
                    return true;
                }
            }
            return false;
        });
    }

    static <T> StreamModel<T> generate(Supplier<? extends T> supplier) {
        return new StreamModel<>(UNKNOWN, sink -> {
            while (true) {
                if (sink.test(supplier.get())) {
                    return true;
                }
            }
        });
    }

    private Source<T> take() {
        if (used) {
            throw new IllegalStateException("stream has already been operated upon or closed");
        }
        used = true;
        return source;
    }

    <R> StreamModel<R> map(Function<? super T, ? extends R> function) {
        Source<T> upstream = take();
        return new StreamModel<>(size, sink -> upstream.offer(element -> sink.test(function.apply(element))));
    }

    IntStreamModel mapToInt(ToIntFunction<? super T> function) {
        return new IntStreamModel(map(function::applyAsInt));
    }

    LongStreamModel mapToLong(ToLongFunction<? super T> function) {
        return new LongStreamModel(map(function::applyAsLong));
    }

    DoubleStreamModel mapToDouble(ToDoubleFunction<? super T> function) {
        return new DoubleStreamModel(map(function::applyAsDouble));
    }

    StreamModel<T> filter(Predicate<? super T> test) {
        return expand((element, sink) -> test.test(element) && sink.test(element));
    }

    /** @param stage offers what an element becomes to a sink, and says whether that has taken any */
    <R> StreamModel<R> expand(BiPredicate<T, Predicate<? super R>> stage) {
        Source<T> upstream = take();
        return new StreamModel<>(UNKNOWN, sink -> upstream.offer(element -> stage.test(element, sink)));
    }

    StreamModel<T> takeWhile(Predicate<? super T> test) {
        Source<T> upstream = take();
        return new StreamModel<>(UNKNOWN, sink -> {
            Cell<Boolean> taken = new Cell<>(false);
            upstream.offer(element -> {
                if (!test.test(element)) {
                    return true;
                }
                taken.value = sink.test(element);
                return taken.value;
            });
            return taken.value;
        });
    }

    StreamModel<T> limit(long most) {
        requireCount(most);
        Source<T> upstream = take();
        return new StreamModel<>(Math.min(size, most), sink -> {
            Cell<Long> left = new Cell<>(most);
            Cell<Boolean> taken = new Cell<>(false);
            if (most > 0) {
                upstream.offer(element -> {
                    left.value -= 1;
                    taken.value = sink.test(element);
                    return taken.value || left.value == 0;
                });
            }
            return taken.value;
        });
    }

    StreamModel<T> skip(long count) {
        requireCount(count);
        Source<T> upstream = take();
        return new StreamModel<>(size == UNKNOWN ? UNKNOWN : Math.max(0, size - count), sink -> {
            Cell<Long> left = new Cell<>(count);
            return upstream.offer(element -> {
                left.value -= 1;
                return left.value < 0 && sink.test(element);
            });
        });
    }

    private static void requireCount(long count) {
        if (count < 0) {
            throw new IllegalArgumentException(Long.toString(count));
        }
    }

    boolean anyMatch(Predicate<? super T> test) {
        return take().offer(test);
    }

    boolean allMatch(Predicate<? super T> test) {
        return !anyMatch(element -> !test.test(element));
    }

    boolean noneMatch(Predicate<? super T> test) {
        return !anyMatch(test);
    }

    void forEach(Consumer<? super T> action) {
        anyMatch(element -> {
            action.accept(element);
            return false;
        });
    }

    <R> R fold(R first, BiFunction<R, ? super T, R> step) {
        Cell<R> result = new Cell<>(first);
        forEach(element -> result.value = step.apply(result.value, element));
        return result.value;
    }

    T reduce(T identity, BinaryOperator<T> operator) {
        return fold(identity, operator);
    }

    Optional<T> reduce(BinaryOperator<T> operator) {
        Partial<T> partial = new Partial<>();
        forEach(element -> {
            partial.result = partial.exists ? operator.apply(partial.result, element) : element;
            partial.exists = true;
        });
        return partial.exists ? Optional.of(Objects.requireNonNull(partial.result)) : Optional.empty();
    }

    Optional<T> min(Comparator<? super T> order) {
        return reduce(BinaryOperator.minBy(order));
    }

    Optional<T> max(Comparator<? super T> order) {
        return reduce(BinaryOperator.maxBy(order));
    }

    Optional<T> findFirst() {
        Cell<Optional<T>> first = new Cell<>(Optional.empty());
        anyMatch(element -> {
            first.value = Optional.of(element);
            return true;
        });
        return first.value;
    }

    long count() {
        if (size == UNKNOWN) {
            return fold(0L, (count, unused) -> count + 1);
        }
        take();
        return size;
    }

    /** @param store writes an element at an index of an array, which it has made longer if need be */
    <A> A collect(IntFunction<A> allocate, Store<A, T> store) {
        Cell<Integer> count = new Cell<>(0);
        return fold(allocate.apply((int) Math.min(Math.max(0, size), Integer.MAX_VALUE)), (array, element) -> {
            count.value += 1;
            return store.put(array, count.value - 1, element);
        });
    }

    interface Store<A, T> {
        A put(A array, int index, T element);
    }
}
