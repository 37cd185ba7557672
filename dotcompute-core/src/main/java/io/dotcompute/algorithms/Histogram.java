package io.dotcompute.algorithms;

import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.internal.kernel.PrivateKernel;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Counts elements in bins of equal width. The host computes the edges, so no device's rounding moves an element. */
final class Histogram {
    static final int MAX_BINS = 1 << 20;

    private static final int LOCAL_BINS = 4096;
    private static final PrivateKernel COUNT = PrivateKernel.of(Histogram.class, "count");

    private Histogram() {}

    static <T extends Number> int[] run(Job job, NumberType<T> type, Object values, int bins, T min, T max) {
        int length = Arguments.intLength("A histogram", "values", values);
        if (bins < 1 || bins > MAX_BINS) {
            throw new IllegalArgumentException("'bins' must be from 1 to " + MAX_BINS + ", but is " + bins);
        }
        if (!Double.isFinite(min.doubleValue()) || !Double.isFinite(max.doubleValue()) || !type.atMost(min, max)) {
            throw new IllegalArgumentException(
                    "'min' and 'max' must be finite and in order, but are " + min + " and " + max);
        }
        if (length == 0) {
            return new int[bins];
        }
        DeviceArray edges = type.allocatePinned(job.scope(), bins + 1L);
        type.upload(edges, edges(type, bins, min, max));
        IntArray counts = job.scope().pinnedInts(bins);
        Partition partition = job.partition(job.walk(TuningTask.REDUCE), length);
        job.launch(COUNT, partition, type, partition, values, edges, bins, counts);
        return counts.download();
    }

    /** The least value of each bin, then {@code max}, as a Java array. */
    private static <T extends Number> Object edges(NumberType<T> type, int bins, T min, T max) {
        boolean whole = min instanceof Integer || min instanceof Long;
        BigDecimal low = whole ? BigDecimal.valueOf(min.longValue()) : new BigDecimal(min.doubleValue());
        BigDecimal width =
                (whole ? BigDecimal.valueOf(max.longValue()) : new BigDecimal(max.doubleValue())).subtract(low);
        BigDecimal count = BigDecimal.valueOf(bins);
        Object edges =
                Array.newInstance(MethodType.methodType(min.getClass()).unwrap().returnType(), bins + 1);
        for (int bin = 0; bin <= bins; bin++) {
            BigDecimal scaled = low.multiply(count).add(width.multiply(BigDecimal.valueOf(bin)));
            Array.set(
                    edges,
                    bin,
                    type.of(
                            whole
                                    ? scaled.divide(count, 0, RoundingMode.CEILING)
                                    : scaled.divide(count, MathContext.DECIMAL128)));
        }
        return edges;
    }

    static <T extends Number> void count(
            NumberType<T> type, Partition partition, DeviceArray values, DeviceArray edges, int bins, IntArray counts) {
        int[] own = LocalMemory.ints(LOCAL_BINS);
        T min = type.get(edges, 0);
        T max = type.get(edges, bins);
        int firstStep = Integer.highestOneBit(bins - 1);
        partition.forEach(type, values, value -> {
            if (type.atMost(min, value) && type.atMost(value, max)) {
                int bin = 0;
                for (int step = firstStep; step > 0; step >>= 1) {
                    long next = Math.min(bin + step, bins - 1);
                    if (next >= 0 && next < type.length(edges) && type.atMost(type.get(edges, next), value)) {
                        bin = (int) next;
                    }
                }
                if (bin < LOCAL_BINS) {
                    Group.increment(own, bin & (LOCAL_BINS - 1), partition.items());
                } else if (bin < counts.length()) {
                    Atomics.add(counts, bin, 1);
                }
            }
        });
        WorkItem.barrier();
        for (int bin = partition.item(); bin < Math.min(bins, LOCAL_BINS); bin += partition.items()) {
            if (own[bin] != 0) {
                Atomics.add(counts, bin, own[bin]);
            }
        }
    }
}
