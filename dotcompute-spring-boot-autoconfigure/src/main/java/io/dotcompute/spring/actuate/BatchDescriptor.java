package io.dotcompute.spring.actuate;

import io.dotcompute.batch.BatchStatistics;

/** The batches of one kernel or batcher, in the endpoint's list. */
record BatchDescriptor(
        String name,
        long batches,
        long requests,
        double meanBatch,
        long largestBatch,
        double meanWaitMillis,
        long waiting,
        long refused) {

    static BatchDescriptor of(BatchStatistics counts) {
        return new BatchDescriptor(
                counts.name(),
                counts.batches(),
                counts.requests(),
                counts.requests() / (double) Math.max(1, counts.batches()),
                counts.largestBatch(),
                counts.waitNanos() / 1e6 / Math.max(1, counts.requests()),
                counts.waiting(),
                counts.refused());
    }
}
