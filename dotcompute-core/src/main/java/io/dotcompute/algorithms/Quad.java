package io.dotcompute.algorithms;

import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;

/** Four neighbouring numbers, which a device moves in one access. */
record Quad<T>(T x, T y, T z, T w) {
    static <T> Quad<T> of(IntFunction<T> part) {
        return new Quad<>(part.apply(0), part.apply(1), part.apply(2), part.apply(3));
    }

    <R> Quad<R> map(Function<T, R> mapper) {
        return new Quad<>(mapper.apply(x), mapper.apply(y), mapper.apply(z), mapper.apply(w));
    }

    <U, R> Quad<R> zip(Quad<U> other, BiFunction<T, U, R> pair) {
        return new Quad<>(
                pair.apply(x, other.x), pair.apply(y, other.y), pair.apply(z, other.z), pair.apply(w, other.w));
    }

    T reduce(BinaryOperator<T> combine) {
        return combine.apply(combine.apply(x, y), combine.apply(z, w));
    }

    void forEach(java.util.function.ObjIntConsumer<T> action) {
        action.accept(x, 0);
        action.accept(y, 1);
        action.accept(z, 2);
        action.accept(w, 3);
    }
}
