package io.dotcompute.algorithms;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.IntArray;

/** A sorted copy of some keys, with the index that each had. Equal keys keep their order. */
record SortedKeys(DeviceArray keys, IntArray indices) {
    static SortedKeys of(Job job, NumberType<?> type, Object keys) {
        DeviceArray sorted = Results.copyOf(job, job.scope(), type, keys);
        IntArray indices = job.scope().ints(sorted.length());
        job.scope().forEach((int) sorted.length(), i -> indices.set(i, i));
        RadixSort.run(job, type, sorted, indices);
        return new SortedKeys(sorted, indices);
    }
}
