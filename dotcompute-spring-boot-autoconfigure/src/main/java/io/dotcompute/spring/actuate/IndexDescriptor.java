package io.dotcompute.spring.actuate;

import io.dotcompute.search.IndexStatistics;
import io.dotcompute.search.Precision;

/** One vector index, in the endpoint's list. Its searches are in the list of batches, under the same name. */
record IndexDescriptor(String name, int vectors, int dimensions, Precision precision, long deviceBytes) {
    static IndexDescriptor of(IndexStatistics index) {
        return new IndexDescriptor(
                index.name(), index.vectors(), index.dimensions(), index.precision(), index.deviceBytes());
    }
}
