package io.dotcompute.spring.ai;

import static java.util.Objects.requireNonNull;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.search.IndexStatistics;
import io.dotcompute.search.Precision;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.ai.document.Document;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.embedding.EmbeddingOptions;
import org.springframework.ai.observation.conventions.VectorStoreSimilarityMetric;
import org.springframework.ai.vectorstore.AbstractVectorStoreBuilder;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.filter.Filter;
import org.springframework.ai.vectorstore.observation.AbstractObservationVectorStore;
import org.springframework.ai.vectorstore.observation.VectorStoreObservationContext;
import org.springframework.core.io.Resource;

/**
 * A vector store that searches exactly, by cosine, on a runtime's device. It gives the scores and obeys the filters as
 * {@code SimpleVectorStore} does. Safe from many threads: concurrent searches share a matrix product, and each sees all
 * of a change or none of it. A change that throws has changed nothing.
 *
 * <p>A bad vector or filter throws {@link IllegalArgumentException}, a full device
 * {@link io.dotcompute.error.RequestTooLargeException}, and trouble with the directory
 * {@link java.io.UncheckedIOException}.
 */
public final class DotComputeVectorStore extends AbstractObservationVectorStore implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DotComputeVectorStore.class);

    private final ComputeRuntime compute;
    final Documents documents;

    private DotComputeVectorStore(Builder builder) {
        super(builder);
        this.compute = builder.compute.members().get(0);
        this.documents = new Documents(
                compute,
                builder.collectionName,
                builder.precision,
                builder.directory == null ? null : new DocumentDirectory(builder.directory));
        LOG.info(
                "The vector store {} has {} documents, and keeps them in {}",
                builder.collectionName,
                documents.index.statistics().vectors(),
                builder.directory == null ? "memory only" : builder.directory.toAbsolutePath());
    }

    public static Builder builder(ComputeRuntime compute, EmbeddingModel embeddingModel) {
        return new Builder(compute, embeddingModel);
    }

    @Override
    public void doAdd(List<Document> added) {
        if (requireNonNull(added, "The documents are null").isEmpty()) {
            return;
        }
        // Bad metadata fails before the model is paid for.
        List<StoredDocument> stored = new ArrayList<>();
        for (Document document : added) {
            String id = requireNonNull(document, "A document is null").getId();
            stored.add(new StoredDocument(
                    id, requireNonNull(document.getText()), MetadataValues.keep(id, document.getMetadata()), null));
        }
        List<float[]> embeddings =
                embeddingModel.embed(added, EmbeddingOptions.builder().build(), batchingStrategy);
        if (embeddings.size() != stored.size()) {
            throw new IllegalStateException(
                    "The model gave " + embeddings.size() + " embeddings for " + stored.size() + " documents");
        }
        for (int i = 0; i < stored.size(); i++) {
            // A model may cache or reuse its arrays.
            stored.get(i).embedding = embeddings.get(i).clone();
        }
        documents.put(stored);
    }

    /**
     * Adds the documents of a file that {@code SimpleVectorStore.save} wrote, as one change and without embedding them
     * again. Each replaces the document with its id.
     *
     * @throws IllegalArgumentException if it is not such a file
     */
    public void importFrom(Resource file) {
        documents.put(SimpleVectorStoreFile.read(file));
    }

    @Override
    public void doDelete(List<String> ids) {
        documents.delete(requireNonNull(ids, "The ids are null"));
    }

    @Override
    protected void doDelete(Filter.Expression filter) {
        documents.deleteIf(DocumentFilters.of(filter));
    }

    @Override
    public List<Document> doSimilaritySearch(SearchRequest request) {
        Filter.Expression expression = request.getFilterExpression();
        Predicate<StoredDocument> filter = expression == null ? null : DocumentFilters.of(expression);
        return documents.index.search(embeddingModel.embed(request.getQuery()), request.getTopK(), filter).stream()
                .filter(match -> match.score() >= request.getSimilarityThreshold())
                .map(match -> match.entry().toDocument(match.score()))
                .toList();
    }

    /** The dimensions are the index's, since asking the model for them may cost an embedding. */
    @Override
    public VectorStoreObservationContext.Builder createObservationContextBuilder(String operationName) {
        IndexStatistics index = statistics();
        return VectorStoreObservationContext.builder("dotcompute", operationName)
                .collectionName(index.name())
                .dimensions(index.dimensions())
                .similarityMetric(VectorStoreSimilarityMetric.COSINE.value());
    }

    /** Its size. The runtime's {@link ComputeRuntime#batchStatistics()} has its searches, under the same name. */
    public IndexStatistics statistics() {
        return documents.index.statistics();
    }

    /** The runtime whose device holds its vectors. */
    public ComputeRuntime runtime() {
        return compute;
    }

    /** Waits for a running change, and frees the device's memory and the directory. */
    @Override
    public void close() {
        documents.close();
    }

    /** The settings of a store. For one thread. Defaults are in brackets. */
    public static final class Builder extends AbstractVectorStoreBuilder<Builder> {
        private final ComputeRuntime compute;
        private String collectionName = "vector-store";
        private Precision precision = Precision.FLOAT;
        private @Nullable Path directory;

        private Builder(ComputeRuntime compute, EmbeddingModel embeddingModel) {
            super(embeddingModel);
            this.compute = requireNonNull(compute, "The runtime is null");
        }

        /** The name in observations, meters and errors ({@code vector-store}). Give each store its own. */
        public Builder collectionName(String name) {
            this.collectionName = requireNonNull(name, "collectionName");
            return this;
        }

        /** How the device keeps the vectors (float). A directory keeps floats, so this may change between runs. */
        public Builder precision(Precision precision) {
            this.precision = requireNonNull(precision, "precision");
            return this;
        }

        /** Where the documents outlive the process (null, for none). It is made if need be. */
        public Builder directory(@Nullable Path directory) {
            this.directory = directory;
            return this;
        }

        /** Loads what the directory holds. The caller closes the store, before its runtime. */
        @Override
        public DotComputeVectorStore build() {
            return new DotComputeVectorStore(this);
        }
    }
}
