package io.dotcompute.algorithms;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.internal.kernel.PrivateKernel;

/** A batch of small matrix products, in which each item sums whole results. */
final class UntiledProduct {
    private static final PrivateKernel MULTIPLY =
            PrivateKernel.of(UntiledProduct.class, "multiply").overwriting("c");

    private static final int MAX_ITEMS = 1 << 22;

    private UntiledProduct() {}

    static void run(Job job, NumberType<?> type, Operand left, Operand right, Object a, Object b, Object c) {
        int items = (int) Math.min(Arguments.length("c", c), MAX_ITEMS);
        MULTIPLY.execute(job.scope(), ExecutionConfiguration.create1D(items), type, items, left, right, a, b, c);
    }

    static <T extends Number> void multiply(
            NumberType<T> type, int items, Operand left, Operand right, DeviceArray a, DeviceArray b, DeviceArray c) {
        for (long at = WorkItem.globalId(0); at < type.length(c); at += items) {
            int column = (int) (at % right.lines());
            int row = (int) (at / right.lines() % left.lines());
            int product = (int) (at / right.lines() / left.lines());
            T sum = type.zero();
            for (int term = 0; term < left.terms(); term++) {
                sum = type.multiplyAdd(
                        type.get(a, left.indexOf(product, row, term)),
                        type.get(b, right.indexOf(product, column, term)),
                        sum);
            }
            type.set(c, at, sum);
        }
    }
}
