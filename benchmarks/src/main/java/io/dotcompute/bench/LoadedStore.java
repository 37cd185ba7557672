package io.dotcompute.bench;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.search.Precision;
import io.dotcompute.spring.ai.DotComputeVectorStore;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.document.Document;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.ai.vectorstore.filter.Filter;

/** Our vector store with the first documents of a corpus. Its calls are timed in meters, as in a service. */
final class LoadedStore implements AutoCloseable {
    final DotComputeVectorStore store;
    final int count;
    final double loadSeconds;

    /** Between the true scores of a match and of the document that belongs at its rank. */
    final double tolerance;

    LoadedStore(ComputeRuntime compute, Corpus corpus, Precision precision, int count) {
        ObservationRegistry observations = ObservationRegistry.create();
        observations
                .observationConfig()
                .observationHandler(new DefaultMeterObservationHandler(new SimpleMeterRegistry()));
        this.store = DotComputeVectorStore.builder(compute, corpus)
                .precision(precision)
                .observationRegistry(observations)
                // Counting tokens is the model's cost.
                .batchingStrategy(List::of)
                .build();
        this.count = count;
        this.tolerance = precision == Precision.HALF ? 1e-3 : 1e-5;
        this.loadSeconds = corpus.load(store, 0, count);
    }

    static List<String> search(VectorStore store, int query, Filter.@Nullable Expression filter) {
        SearchRequest request = SearchRequest.builder()
                .query(Corpus.query(query))
                .topK(Corpus.K)
                .filterExpression(filter)
                .build();
        return store.similaritySearch(request).stream().map(Document::getId).toList();
    }

    List<String> search(int query) {
        return search(store, query, null);
    }

    String size() {
        return Figures.count(count) + " x " + Corpus.DIMENSIONS;
    }

    @Override
    public void close() {
        store.close();
    }
}
