package io.dotcompute.spring.internal;

import java.lang.reflect.Method;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.aop.IntroductionInterceptor;
import org.springframework.aop.aspectj.AbstractAspectJAdvice;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.annotation.MergedAnnotations.SearchStrategy;

/** Names advice by what the user wrote to get it. */
final class AdviceNames {
    private AdviceNames() {}

    static String of(Object advice, Method method, Class<?> targetClass) {
        if (advice instanceof AbstractAspectJAdvice aspect) {
            Method body = aspect.getAspectJAdviceMethod();
            return "the aspect " + body.getDeclaringClass().getSimpleName() + "." + body.getName();
        }
        if (advice instanceof IntroductionInterceptor introduction
                && introduction.implementsInterface(method.getDeclaringClass())) {
            return "the introduction of " + method.getDeclaringClass().getSimpleName();
        }
        Class<?> type = advice.getClass();
        if (type.isHidden() || type.isAnonymousClass()) {
            return "an interceptor written in " + type.getNestHost().getSimpleName();
        }
        String annotations = Stream.of(AopUtils.getMostSpecificMethod(method, targetClass), targetClass)
                .flatMap(element -> MergedAnnotations.from(element, SearchStrategy.TYPE_HIERARCHY).stream())
                .map(MergedAnnotation::getType)
                .filter(annotation -> projectOf(annotation).equals(projectOf(type)))
                .map(annotation -> "@" + annotation.getSimpleName())
                .distinct()
                .collect(Collectors.joining(" and "));
        return annotations.isEmpty() ? type.getSimpleName() : annotations + " (" + type.getSimpleName() + ")";
    }

    /** As in {@code org.springframework.cache}, under which lie both an annotation and its interceptor. */
    private static String projectOf(Class<?> type) {
        return Stream.of(type.getPackageName().split("\\.")).limit(3).collect(Collectors.joining("."));
    }
}
