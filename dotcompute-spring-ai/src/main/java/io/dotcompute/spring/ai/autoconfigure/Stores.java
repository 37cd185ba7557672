package io.dotcompute.spring.ai.autoconfigure;

import io.dotcompute.search.IndexStatistics;
import io.dotcompute.spring.ai.DotComputeVectorStore;
import io.dotcompute.spring.internal.IndexSource;
import java.util.List;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.beans.factory.ObjectProvider;

/** The application's stores that are ours. A bean method may declare one as a plain {@link VectorStore}. */
record Stores(ObjectProvider<VectorStore> beans) implements IndexSource {
    List<DotComputeVectorStore> all() {
        return beans.stream(ObjectProvider.UNFILTERED, false)
                .filter(DotComputeVectorStore.class::isInstance)
                .map(DotComputeVectorStore.class::cast)
                .toList();
    }

    @Override
    public List<IndexStatistics> statistics() {
        return all().stream().map(DotComputeVectorStore::statistics).toList();
    }
}
