package io.dotcompute.spring.test;

import io.dotcompute.spring.ComputeKernels;
import io.dotcompute.spring.ComputeRuntimeCustomizer;
import io.dotcompute.spring.MemoryPoolCustomizer;
import io.dotcompute.spring.StreamPoolCustomizer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.boot.context.TypeExcludeFilter;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.ComponentScan.Filter;
import org.springframework.context.annotation.TypeFilterUtils;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.core.type.classreading.MetadataReader;
import org.springframework.core.type.classreading.MetadataReaderFactory;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.core.type.filter.AssignableTypeFilter;
import org.springframework.core.type.filter.TypeFilter;
import org.springframework.test.context.ContextCustomizer;
import org.springframework.test.context.MergedContextConfiguration;

/** Narrows the component scan of a {@link ComputeTest}. Tests with equal filters can share a context. */
record ComponentFilters(boolean useDefaults, List<Filter> includes, List<Filter> excludes)
        implements ContextCustomizer {
    static ComponentFilters of(ComputeTest test) {
        return new ComponentFilters(
                test.useDefaultFilters(), List.of(test.includeFilters()), List.of(test.excludeFilters()));
    }

    @Override
    public void customizeContext(ConfigurableApplicationContext context, MergedContextConfiguration configuration) {
        List<TypeFilter> included = typeFilters(includes, context);
        if (useDefaults) {
            included.add(new AnnotationTypeFilter(ComputeKernels.class));
            included.add(new AssignableTypeFilter(ComputeRuntimeCustomizer.class));
            included.add(new AssignableTypeFilter(StreamPoolCustomizer.class));
            included.add(new AssignableTypeFilter(MemoryPoolCustomizer.class));
        }
        context.getBeanFactory()
                .registerSingleton(Exclusion.class.getName(), new Exclusion(included, typeFilters(excludes, context)));
    }

    private static List<TypeFilter> typeFilters(List<Filter> filters, ConfigurableApplicationContext context) {
        List<TypeFilter> all = new ArrayList<>();
        for (Filter filter : filters) {
            all.addAll(TypeFilterUtils.createTypeFiltersFor(
                    AnnotationUtils.getAnnotationAttributes(filter, false, true),
                    context.getEnvironment(),
                    context,
                    (BeanDefinitionRegistry) context.getBeanFactory()));
        }
        return all;
    }

    /** The scan of a Boot application leaves out what any bean of this type matches. */
    private static final class Exclusion extends TypeExcludeFilter {
        private final List<TypeFilter> included;
        private final List<TypeFilter> excluded;

        Exclusion(List<TypeFilter> included, List<TypeFilter> excluded) {
            this.included = included;
            this.excluded = excluded;
        }

        @Override
        public boolean match(MetadataReader type, MetadataReaderFactory readers) throws IOException {
            return !anyMatches(included, type, readers) || anyMatches(excluded, type, readers);
        }

        private static boolean anyMatches(List<TypeFilter> filters, MetadataReader type, MetadataReaderFactory readers)
                throws IOException {
            for (TypeFilter filter : filters) {
                if (filter.match(type, readers)) {
                    return true;
                }
            }
            return false;
        }

        // The inherited equals and hashCode throw.
        @Override
        public boolean equals(@Nullable Object other) {
            return this == other;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(this);
        }
    }
}
