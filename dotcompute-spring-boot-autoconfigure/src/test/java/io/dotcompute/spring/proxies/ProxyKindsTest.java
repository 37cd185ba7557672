package io.dotcompute.spring.proxies;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.ProxyResolver;
import io.dotcompute.spring.internal.SpringProxyResolver;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.aop.support.NameMatchMethodPointcut;
import org.springframework.aop.support.StaticMethodMatcherPointcut;
import org.springframework.aop.target.HotSwappableTargetSource;

/** Kernels that use proxies of each kind that {@link ProxyFactory} makes. */
class ProxyKindsTest {
    @AutoClose
    private static final Kernels KERNELS = new Kernels();

    private static final Fixed CONSTANT = (Fixed) proxy(new Fixed(3), factory -> factory.setProxyTargetClass(true));

    public interface Source<T> {
        T next(T previous);
    }

    public interface Rate {
        float plain();

        float advised();

        Rate self();

        default float twice() {
            return 2 * plain();
        }
    }

    static class Rounding {
        float apply(float x) {
            return (int) x;
        }
    }

    static class Fixed implements Rate, Source<Float> {
        final float value;
        final Rounding rounding = new Rounding();

        Fixed(float value) {
            this.value = value;
        }

        @Override
        public float plain() {
            return value;
        }

        @Override
        public float advised() {
            return value;
        }

        @Override
        public Rate self() {
            return this;
        }

        @Override
        public Float next(Float previous) {
            return previous + value;
        }
    }

    static class Doubling implements MethodInterceptor {
        @Override
        public Object invoke(MethodInvocation call) throws Throwable {
            return 2 * (Float) call.proceed();
        }
    }

    private static Advisor doubling(String method) {
        return new DefaultPointcutAdvisor(new NameMatchMethodPointcut().addMethodName(method), new Doubling());
    }

    private static Rate proxy(Rate target, Consumer<ProxyFactory> settings) {
        ProxyFactory factory = new ProxyFactory(target);
        settings.accept(factory);
        return (Rate) factory.getProxy();
    }

    private static Fixed subclassProxy(float value) {
        return (Fixed) proxy(new Fixed(value), factory -> factory.setProxyTargetClass(true));
    }

    @ParameterizedTest
    @CsvSource({"false,false,false", "true,false,false", "false,true,true", "true,true,false", "true,true,true"})
    void onlyTheAdvisedMethodIsRefused(boolean subclass, boolean opaque, boolean frozen) {
        Rate rate = proxy(new Fixed(3), factory -> {
            factory.addAdvisor(doubling("advised"));
            factory.setProxyTargetClass(subclass);
            factory.setOpaque(opaque);
            factory.setFrozen(frozen);
        });
        KERNELS.gives(9, y -> i -> y[i] = rate.plain() + rate.twice());
        KERNELS.refuses("which would run Doubling.", y -> i -> y[i] = rate.advised());
    }

    @Test
    void adviceOfAnInnerProxyCounts() {
        Rate inner = proxy(new Fixed(3), factory -> {
            factory.addAdvisor(doubling("advised"));
            factory.setProxyTargetClass(true);
        });
        Rate outer = proxy(inner, factory -> factory.addAdvisor(doubling("twice")));
        KERNELS.gives(3, y -> i -> y[i] = outer.plain());
        KERNELS.refuses("Doubling", y -> i -> y[i] = outer.advised());
        KERNELS.refuses("Doubling", y -> i -> y[i] = outer.twice());
    }

    @Test
    void oneKernelServesProxiesAndPlainObjects() {
        for (Fixed fixed : new Fixed[] {new Fixed(1), subclassProxy(2), new Fixed(3), subclassProxy(4)}) {
            KERNELS.gives(fixed.plain(), y -> i -> y[i] = fixed.value);
            KERNELS.gives(fixed.plain(), y -> i -> y[i] = fixed.plain());
        }
    }

    @Test
    void fieldThatPassesNoNumberToTheDeviceIsTheTargetsToo() {
        Fixed fixed = subclassProxy(1);
        KERNELS.gives(2, y -> i -> y[i] = fixed.rounding.apply(2.5f));
        KERNELS.gives(1, y -> i -> y[i] = fixed.rounding == null ? 0 : 1);
        KERNELS.gives(3, y -> i -> y[i] = CONSTANT.value);
    }

    @Test
    void adviceAddedAfterALaunchIsNoticed() {
        Rate rate = proxy(new Fixed(3), factory -> {});
        noticesAdvice((Advised) rate, y -> i -> y[i] = rate.plain());
        noticesAdvice((Advised) CONSTANT, y -> i -> y[i] = CONSTANT.plain());
    }

    private static void noticesAdvice(Advised proxy, Function<float[], ItemKernel> kernel) {
        KERNELS.gives(3, kernel);
        proxy.addAdvisor(doubling("plain"));
        KERNELS.refuses("Doubling", kernel);
        proxy.removeAdvisor(0);
        KERNELS.gives(3, kernel);
    }

    @Test
    void swappedTargetIsUsedByTheNextLaunch() {
        HotSwappableTargetSource source = new HotSwappableTargetSource(new Fixed(1));
        Rate rate = ProxyFactory.getProxy(Rate.class, source);
        Function<float[], ItemKernel> kernel = y -> i -> y[i] = rate.plain();
        KERNELS.gives(1, kernel);
        source.swap(new Fixed(2) {
            @Override
            public float plain() {
                return -value;
            }
        });
        KERNELS.gives(-2, kernel);
    }

    @Test
    void targetThatReturnsItselfReturnsTheProxy() {
        Rate rate = proxy(new Fixed(3), factory -> factory.addAdvisor(doubling("advised")));
        KERNELS.gives(3, y -> i -> y[i] = rate.self().plain());
        KERNELS.refuses("Doubling", y -> i -> y[i] = rate.self().advised());
    }

    @Test
    void adviceOnAnImplementationAppliesToCallsThroughAGenericInterface() {
        Source<Float> source = (Fixed) proxy(new Fixed(3), factory -> {
            factory.setProxyTargetClass(true);
            factory.addAdvisor(new DefaultPointcutAdvisor(
                    new StaticMethodMatcherPointcut() {
                        @Override
                        public boolean matches(Method method, Class<?> type) {
                            return method.getReturnType() == Float.class;
                        }
                    },
                    new Doubling()));
        });
        KERNELS.refuses("Doubling", y -> i -> y[i] = source.next(1f));
    }

    @Test
    void methodsThatTheProxyAnswersItselfAreRefused() {
        Rate rate = proxy(new Fixed(3), factory -> {});
        KERNELS.refuses("the proxy's own hashCode", y -> i -> y[i] = rate.hashCode());
        KERNELS.refuses("the proxy's own isFrozen", y -> i -> y[i] = ((Advised) rate).isFrozen() ? 1 : 0);
    }

    /** The benchmarks have this module's jar, but not Spring's. */
    @Test
    void resolverLoadsWithoutSpring() throws Exception {
        URL[] ours = Stream.of(ProxyResolver.class, SpringProxyResolver.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        try (URLClassLoader loader = new URLClassLoader(ours, ClassLoader.getPlatformClassLoader())) {
            Class<?> type = loader.loadClass(SpringProxyResolver.class.getName());
            Object resolver = type.getConstructor().newInstance();
            assertThat(type.getMethod("isProxy", Class.class).invoke(resolver, Fixed.class))
                    .isEqualTo(false);
        }
    }

    @Test
    void proxyWithoutATargetIsRefusedByItsInterceptor() {
        Rate rate = ProxyFactory.getProxy(Rate.class, (MethodInterceptor) call -> 1f);
        KERNELS.refuses("an interceptor written in ProxyKindsTest", y -> i -> y[i] = rate.plain());
    }

    @Test
    void aListMayMixProxiesOfEachKindWithPlainBeans() {
        List<Rate> rates = List.of(
                new Fixed(1),
                subclassProxy(2),
                proxy(new Fixed(3), factory -> factory.addAdvisor(doubling("advised"))),
                proxy(subclassProxy(4), factory -> factory.setProxyTargetClass(true)));
        KERNELS.gives(1, y -> i -> y[i] = rates.get(i).plain() - i);
        KERNELS.gives(2, y -> i -> y[i] = rates.get(i).twice() - 2 * i);
        KERNELS.fails(
                IllegalArgumentException.class,
                "'rates[2]' is a proxy that would run",
                y -> i -> y[i] = rates.get(i).advised());
    }

    @Test
    void adviceThatAListsProxyGainsIsNoticed() {
        List<Fixed> rates = List.of(subclassProxy(3), subclassProxy(3));
        Function<float[], ItemKernel> kernel = y -> i -> y[i] = rates.get(i % 2).advised() + rates.get(i % 2).value;
        KERNELS.gives(6, kernel);
        ((Advised) rates.get(1)).addAdvisor(doubling("advised"));
        KERNELS.fails(IllegalArgumentException.class, "'rates[1]' is a proxy that would run", kernel);
    }

    @Test
    void aProxyInAListThatReturnsItselfKeepsItsAdvice() {
        List<Rate> rates = List.of(proxy(new Fixed(3), factory -> factory.addAdvisor(doubling("advised"))));
        KERNELS.gives(3, y -> i -> y[i] = rates.get(0).self().plain());
        KERNELS.fails(
                IllegalArgumentException.class,
                "'rates[0]' is a proxy that would run",
                y -> i -> y[i] = rates.get(0).self().advised());
    }

    private static float fourTimes(Fixed rate, float x) {
        return (((x * rate.value + 1) % 7 * rate.value + 2) % 7 * rate.value + 3) % 7 * rate.value % 5;
    }

    private static float sixteenTimes(Fixed rate, float x) {
        return fourTimes(rate, fourTimes(rate, fourTimes(rate, fourTimes(rate, x))));
    }

    private static float sixtyFourTimes(Fixed rate, float x) {
        return sixteenTimes(rate, sixteenTimes(rate, sixteenTimes(rate, sixteenTimes(rate, x))));
    }

    private static float manyTimes(Fixed rate, float x) {
        return rate.value
                + sixtyFourTimes(
                        rate,
                        sixtyFourTimes(
                                rate,
                                sixtyFourTimes(
                                        rate,
                                        sixtyFourTimes(
                                                rate,
                                                sixtyFourTimes(rate, sixtyFourTimes(rate, sixtyFourTimes(rate, x)))))));
    }

    /** The JVM device would rather run a long kernel's own bytecode, which reads the proxy's empty field. */
    @Test
    void aLongKernelReadsTheFieldsBehindAListsProxies() {
        List<Fixed> rates = List.of(subclassProxy(3));
        float[] y = {1};
        KERNELS.runtimes.get(0).forEach(1, i -> y[i] = manyTimes(rates.get(i), y[i]));
        assertThat(y).containsExactly(manyTimes(new Fixed(3), 1));
    }
}
