package io.dotcompute.spring.ai.autoconfigure;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.spring.ai.DotComputeVectorStore;
import io.dotcompute.spring.autoconfigure.DotComputeAutoConfiguration;
import io.micrometer.observation.ObservationRegistry;
import java.io.FileNotFoundException;
import org.springframework.ai.embedding.BatchingStrategy;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.embedding.TokenCountBatchingStrategy;
import org.springframework.ai.vectorstore.SpringAIVectorStoreTypes;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.ai.vectorstore.observation.VectorStoreObservationConvention;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;

/** Auto-configures a {@link DotComputeVectorStore} on the default runtime, unless the application has another store. */
@AutoConfiguration(after = DotComputeAutoConfiguration.class)
@ConditionalOnBean(ComputeRuntime.class)
@ConditionalOnProperty(name = SpringAIVectorStoreTypes.TYPE, havingValue = "dotcompute", matchIfMissing = true)
@EnableConfigurationProperties(VectorStoreProperties.class)
public final class DotComputeVectorStoreAutoConfiguration {
    DotComputeVectorStoreAutoConfiguration() {}

    @Bean
    @ConditionalOnMissingBean
    BatchingStrategy dotComputeBatchingStrategy() {
        return new TokenCountBatchingStrategy();
    }

    @Bean
    @ConditionalOnMissingBean(VectorStore.class)
    DotComputeVectorStore vectorStore(
            ComputeRuntime compute,
            EmbeddingModel model,
            VectorStoreProperties properties,
            BatchingStrategy batching,
            ObjectProvider<ObservationRegistry> observations,
            ObjectProvider<VectorStoreObservationConvention> convention)
            throws FileNotFoundException {
        return DotComputeVectorStore.builder(compute, model)
                .directory(properties.path())
                .precision(properties.precision())
                .collectionName(properties.collectionName().strip())
                .batchingStrategy(batching)
                .observationRegistry(observations.getIfUnique(() -> ObservationRegistry.NOOP))
                .customObservationConvention(convention.getIfAvailable())
                .build();
    }
}
