package io.dotcompute.spring.test;

import io.dotcompute.spring.ComputeKernels;
import io.dotcompute.spring.ComputeRuntimeCustomizer;
import io.dotcompute.spring.MemoryPoolCustomizer;
import io.dotcompute.spring.StreamPoolCustomizer;
import java.util.Set;
import org.springframework.boot.test.context.filter.annotation.StandardAnnotationCustomizableTypeExcludeFilter;

final class ComputeTypeExcludeFilter extends StandardAnnotationCustomizableTypeExcludeFilter<ComputeTest> {
    ComputeTypeExcludeFilter(Class<?> testClass) {
        super(testClass);
    }

    @Override
    protected Set<Class<?>> getKnownIncludes() {
        return Set.of(
                ComputeKernels.class,
                ComputeRuntimeCustomizer.class,
                StreamPoolCustomizer.class,
                MemoryPoolCustomizer.class);
    }
}
