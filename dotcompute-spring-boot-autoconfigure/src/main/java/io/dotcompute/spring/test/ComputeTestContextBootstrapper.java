package io.dotcompute.spring.test;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.springframework.boot.test.context.SpringBootTestContextBootstrapper;
import org.springframework.test.context.ContextCustomizerFactory;
import org.springframework.test.context.TestContextAnnotationUtils;
import org.springframework.util.StringUtils;

/** Applies the attributes of {@link ComputeTest}. Boot's own helpers for slices differ between Boot 3 and 4. */
final class ComputeTestContextBootstrapper extends SpringBootTestContextBootstrapper {
    @Override
    protected String[] getProperties(Class<?> testClass) {
        ComputeTest test = annotationOn(testClass);
        return test.raceCheck()
                ? StringUtils.addStringToArray(test.properties(), "dotcompute.kernels.race-check=true")
                : test.properties();
    }

    @Override
    protected List<ContextCustomizerFactory> getContextCustomizerFactories() {
        List<ContextCustomizerFactory> factories = new ArrayList<>(super.getContextCustomizerFactories());
        factories.add((testClass, attributes) -> ComponentFilters.of(annotationOn(testClass)));
        return factories;
    }

    private static ComputeTest annotationOn(Class<?> testClass) {
        return requireNonNull(TestContextAnnotationUtils.findMergedAnnotation(testClass, ComputeTest.class));
    }
}
