package io.dotcompute.algorithms;

import io.dotcompute.kernel.Constant;
import io.dotcompute.kernel.DeviceArray;

/**
 * How one side of a product lies in its array. Its lines are the rows of the left matrix, or the columns of the right one.
 *
 * @param termsAdjacent 1 if the array holds one line after another, and 0 if it holds one term of every line after another
 * @param wide 1 if each row of the array starts at a multiple of 4
 * @param stride from one matrix of a batch to the next
 */
record Operand(int lines, int terms, int termsAdjacent, int wide, long stride) {
    static Operand of(int lines, int terms, boolean termsAdjacent, boolean batched) {
        return new Operand(
                lines,
                terms,
                termsAdjacent ? 1 : 0,
                (termsAdjacent ? terms : lines) % 4 == 0 ? 1 : 0,
                batched ? (long) lines * terms : 0);
    }

    boolean hasAdjacentTerms() {
        return Constant.of(termsAdjacent) == 1;
    }

    long indexOf(int product, int line, int term) {
        return product * stride + (hasAdjacentTerms() ? (long) line * terms + term : (long) term * lines + line);
    }

    /** One matrix of the batch, as it is stored. */
    <T extends Number> Matrix<T> matrix(NumberType<T> type, DeviceArray array, int product, T outside) {
        boolean byLine = hasAdjacentTerms();
        return new Matrix<>(
                type,
                array,
                product * stride,
                byLine ? lines : terms,
                byLine ? terms : lines,
                Constant.of(wide) == 1,
                outside);
    }
}
