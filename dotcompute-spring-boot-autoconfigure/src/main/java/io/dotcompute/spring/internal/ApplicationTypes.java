package io.dotcompute.spring.internal;

import static java.util.Objects.requireNonNull;

import java.lang.annotation.Annotation;
import java.util.List;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ResourceLoader;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.util.ClassUtils;

/** Finds annotated classes and interfaces in the application's packages, beans or not. */
public final class ApplicationTypes {
    private ApplicationTypes() {}

    public static List<Class<?>> annotatedWith(
            Class<? extends Annotation> annotation,
            BeanFactory beans,
            Environment environment,
            ResourceLoader resources) {
        if (!AutoConfigurationPackages.has(beans)) {
            return List.of();
        }
        var scanner = new ClassPathScanningCandidateComponentProvider(false, environment) {
            @Override
            protected boolean isCandidateComponent(AnnotatedBeanDefinition definition) {
                return true;
            }
        };
        scanner.setResourceLoader(resources);
        scanner.addIncludeFilter(new AnnotationTypeFilter(annotation, false));
        return AutoConfigurationPackages.get(beans).stream()
                .flatMap(name -> scanner.findCandidateComponents(name).stream())
                .map(definition -> requireNonNull(definition.getBeanClassName()))
                .distinct()
                .sorted()
                .<Class<?>>map(name -> ClassUtils.resolveClassName(name, resources.getClassLoader()))
                .toList();
    }
}
