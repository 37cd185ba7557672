package io.dotcompute.spring.ai.autoconfigure;

import io.dotcompute.spring.ai.DotComputeVectorStore;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.BaseUnits;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Shows each {@link DotComputeVectorStore} bean in health, in meters and on the {@code opencl} endpoint. */
@AutoConfiguration(after = DotComputeVectorStoreAutoConfiguration.class)
@ConditionalOnBean(VectorStore.class)
public final class DotComputeVectorStoreActuatorAutoConfiguration {
    DotComputeVectorStoreActuatorAutoConfiguration() {}

    @Bean
    Stores dotComputeVectorStores(ObjectProvider<VectorStore> beans) {
        return new Stores(beans);
    }

    /** Binds late, since a store's observations need the registry, which would otherwise need the store. */
    @Bean
    SmartInitializingSingleton dotComputeVectorStoreMeters(Stores stores, ObjectProvider<MeterRegistry> registries) {
        return () -> registries.ifUnique(registry -> stores.all().forEach(store -> register(store, registry)));
    }

    private static void register(DotComputeVectorStore store, MeterRegistry registry) {
        String name = store.statistics().name();
        Gauge.builder("dotcompute.index.vectors", store, s -> s.statistics().vectors())
                .description("Documents in the vector store")
                .tag("name", name)
                .register(registry);
        Gauge.builder("dotcompute.index.memory", store, s -> s.statistics().deviceBytes())
                .description("Device memory that the store's vectors take")
                .baseUnit(BaseUnits.BYTES)
                .tag("name", name)
                .register(registry);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(HealthIndicator.class)
    static class HealthConfiguration {
        @Bean
        @ConditionalOnEnabledHealthIndicator("vectorstore")
        @ConditionalOnMissingBean(name = {"vectorStoreHealthIndicator", "vectorStoreHealthContributor"})
        HealthIndicator vectorStoreHealthIndicator(Stores stores) {
            return new StoresHealthIndicator(stores);
        }
    }
}
