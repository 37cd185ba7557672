package io.dotcompute.spring.internal;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.IntroductionAdvisor;
import org.springframework.aop.IntroductionInterceptor;
import org.springframework.aop.PointcutAdvisor;
import org.springframework.aop.TargetSource;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AdvisedSupport;
import org.springframework.aop.interceptor.ExposeInvocationInterceptor;
import org.springframework.aop.support.DelegatePerTargetObjectIntroductionInterceptor;
import org.springframework.aop.support.DelegatingIntroductionInterceptor;
import org.springframework.aop.support.MethodMatchers;
import org.springframework.aop.target.AbstractPrototypeBasedTargetSource;
import org.springframework.cglib.proxy.Factory;
import org.springframework.core.BridgeMethodResolver;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** The target and the advice that a Spring AOP proxy has at present. Each launch asks for them. */
final class AopProxyView {
    /** {@link Advised} would not do: an opaque proxy lacks it, and it hides Spring's cache of interceptor chains. */
    private static final ClassValue<Field> CONFIGURATION = new ClassValue<>() {
        @Override
        protected Field computeValue(Class<?> handler) {
            Field field = ReflectionUtils.findField(handler, null, AdvisedSupport.class);
            if (field == null) {
                throw new IllegalStateException("Cannot find the target of a proxy in " + handler.getName());
            }
            ReflectionUtils.makeAccessible(field);
            return field;
        }
    };

    private static final ClassValue<Map<Method, Method>> INTERCEPTED = new ClassValue<>() {
        @Override
        protected Map<Method, Method> computeValue(Class<?> proxyClass) {
            return new ConcurrentHashMap<>();
        }
    };

    private final Object proxy;
    private final AdvisedSupport configuration;

    AopProxyView(Object proxy) {
        this.proxy = proxy;
        // A JDK proxy of a CGLIB proxy is a Factory too.
        Object handler = Proxy.isProxyClass(proxy.getClass())
                ? Proxy.getInvocationHandler(proxy)
                : ((Factory) proxy).getCallback(0);
        configuration = (AdvisedSupport)
                requireNonNull(ReflectionUtils.getField(CONFIGURATION.get(handler.getClass()), handler));
    }

    /** Null unless this thread's calls all reach one object. */
    @Nullable
    Object target() {
        TargetSource source = configuration.getTargetSource();
        if (source instanceof AbstractPrototypeBasedTargetSource) {
            return null;
        }
        try {
            return source.isStatic() ? source.getTarget() : repeatedTarget(source);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException("Cannot get the target of a proxy from " + source, e);
        }
    }

    /** The source of a lazy or scoped proxy does not say whether its bean is a prototype. */
    @SuppressWarnings("ReferenceEquality")
    private static @Nullable Object repeatedTarget(TargetSource source) throws Exception {
        Object first = borrow(source);
        return first == borrow(source) ? first : null;
    }

    private static @Nullable Object borrow(TargetSource source) throws Exception {
        Object target = source.getTarget();
        if (target != null) {
            source.releaseTarget(target);
        }
        return target;
    }

    List<String> advice(Method called) {
        if (ReflectionUtils.isEqualsMethod(called)
                || ReflectionUtils.isHashCodeMethod(called)
                || (called.getDeclaringClass().isInterface()
                        && called.getDeclaringClass().isAssignableFrom(Advised.class))) {
            return List.of("the proxy's own " + called.getName());
        }
        Method method = INTERCEPTED.get(proxy.getClass()).computeIfAbsent(called, this::intercepted);
        Class<?> targetClass = targetClass(method);
        for (Object interceptor : configuration.getInterceptorsAndDynamicInterceptionAdvice(method, targetClass)) {
            if (!passesOn(interceptor, method)) {
                List<String> names = namesOfAdvice(method, targetClass);
                return names.isEmpty() ? List.of(AdviceNames.of(interceptor, method, targetClass)) : names;
            }
        }
        return List.of();
    }

    /** Spring matches pointcuts against the class of the very target, which a lazy proxy knows only by a supertype. */
    private Class<?> targetClass(Method method) {
        Object target = target();
        Class<?> type = target != null ? target.getClass() : configuration.getTargetClass();
        return type != null ? type : method.getDeclaringClass();
    }

    /** The declaration that the proxy gives its interceptors, whichever type the caller knows it by. */
    private Method intercepted(Method called) {
        Class<?> type = proxy.getClass();
        if (!Proxy.isProxyClass(type)) {
            return BridgeMethodResolver.findBridgedMethod(
                    ClassUtils.getMostSpecificMethod(called, type.getSuperclass()));
        }
        return Stream.of(type.getInterfaces())
                .flatMap(each -> Stream.ofNullable(
                        ClassUtils.getMethodIfAvailable(each, called.getName(), called.getParameterTypes())))
                .findFirst()
                .orElse(called);
    }

    /** Spring puts these in the chain of every method. A subclass of one may do more. */
    private static boolean passesOn(Object advice, Method method) {
        Class<?> type = advice.getClass();
        return type == ExposeInvocationInterceptor.class
                || ((type == DelegatingIntroductionInterceptor.class
                                || type == DelegatePerTargetObjectIntroductionInterceptor.class)
                        && !((IntroductionInterceptor) advice).implementsInterface(method.getDeclaringClass()));
    }

    /** From the advisors, since the chain holds wrappers whose names mean nothing to a user. */
    private List<String> namesOfAdvice(Method method, Class<?> targetClass) {
        return Stream.of(configuration.getAdvisors())
                .filter(advisor -> matches(advisor, method, targetClass) && !passesOn(advisor.getAdvice(), method))
                .map(advisor -> AdviceNames.of(advisor.getAdvice(), method, targetClass))
                .distinct()
                .toList();
    }

    private boolean matches(Advisor advisor, Method method, Class<?> targetClass) {
        if (!(advisor instanceof PointcutAdvisor selective)) {
            return true;
        }
        boolean hasIntroductions =
                Stream.of(configuration.getAdvisors()).anyMatch(IntroductionAdvisor.class::isInstance);
        return (configuration.isPreFiltered()
                        || selective.getPointcut().getClassFilter().matches(targetClass))
                && MethodMatchers.matches(
                        selective.getPointcut().getMethodMatcher(), method, targetClass, hasIntroductions);
    }
}
