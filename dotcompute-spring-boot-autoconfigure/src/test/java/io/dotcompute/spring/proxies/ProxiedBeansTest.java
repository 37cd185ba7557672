package io.dotcompute.spring.proxies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;

import io.dotcompute.kernel.ItemKernel;
import java.io.Serializable;
import java.util.function.Function;
import org.aspectj.lang.annotation.Aspect;
import org.aspectj.lang.annotation.Before;
import org.aspectj.lang.annotation.DeclareParents;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.beans.factory.support.ScopeNotActiveException;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.EnableAspectJAutoProxy;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.annotation.Scope;
import org.springframework.context.annotation.ScopedProxyMode;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.validation.annotation.Validated;
import org.springframework.validation.beanvalidation.MethodValidationPostProcessor;
import org.springframework.web.context.annotation.RequestScope;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

/** Kernels that use the beans of an application context. */
class ProxiedBeansTest {
    @AutoClose
    private static final Kernels KERNELS = new Kernels();

    @AutoClose
    private static final AnnotationConfigApplicationContext CONTEXT = start();

    interface Operation extends Serializable {
        float apply(float x);
    }

    public interface Versioned {
        int version();
    }

    public static class FirstVersion implements Versioned {
        @Override
        public int version() {
            return 1;
        }
    }

    static class Rates {
        @Value("1.5")
        float rate;

        final float[] table = {2, 4};

        public float times(float x) {
            return x * rate;
        }

        public final float finalRate() {
            return rate;
        }

        public float callsCachedOnItself() {
            return cached();
        }

        @Cacheable("rates")
        public float cached() {
            return rate;
        }

        @Transactional
        public float stored() {
            return rate;
        }

        @Transactional
        @Cacheable("stored")
        public float storedAndCached() {
            return rate;
        }

        @Async
        public void refresh() {}

        public float audited(float x) {
            return x;
        }

        public Function<float[], ItemKernel> ownKernel() {
            return y -> i -> y[i] = rate + cached();
        }
    }

    @Validated
    static class Limits {
        float most = 9;

        public float most() {
            return most;
        }
    }

    @RequestScope
    static class Tenant {
        float discount;
        String name = "nobody";

        public void set(String name, float discount) {
            this.name = name;
            this.discount = discount;
        }

        public float discount() {
            return discount;
        }

        public float one() {
            return 1;
        }

        public void fail(int item) {
            throw new IllegalStateException(name + " has no item " + item);
        }
    }

    @Scope(value = "prototype", proxyMode = ScopedProxyMode.TARGET_CLASS)
    static class Ticket {
        public float number() {
            return 1;
        }
    }

    static class Client {
        @Lazy
        @Autowired
        Rates rates;
    }

    @Aspect
    static class Audit {
        @DeclareParents(value = "io.dotcompute.spring.proxies.ProxiedBeansTest.Rates", defaultImpl = FirstVersion.class)
        static Versioned versioned;

        @Before("execution(* audited(..)) && args(x)")
        void log(float x) {}
    }

    @Configuration
    @EnableAspectJAutoProxy(proxyTargetClass = true)
    @EnableAsync(proxyTargetClass = true)
    @EnableCaching
    @EnableTransactionManagement
    @Import({Rates.class, Limits.class, Tenant.class, Ticket.class, Client.class, Audit.class})
    static class Application {
        @Value("2.5")
        float fee;

        float fee() {
            return fee;
        }

        @Bean
        Float margin() {
            return 0.5f;
        }

        @Bean
        CacheManager caches() {
            return new ConcurrentMapCacheManager();
        }

        @Bean
        PlatformTransactionManager transactions() {
            return mock(PlatformTransactionManager.class);
        }

        @Bean
        static MethodValidationPostProcessor validation() {
            return new MethodValidationPostProcessor();
        }
    }

    private final Rates rates = CONTEXT.getBean(Rates.class);

    private static AnnotationConfigApplicationContext start() {
        AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
        context.getBeanFactory().registerScope("request", new org.springframework.web.context.request.RequestScope());
        context.register(Application.class);
        context.refresh();
        return context;
    }

    @Test
    void fieldsAndFinalMethodsGiveTheTargetsValues() {
        assertThat(rates.rate).as("the proxy's own field").isZero();
        KERNELS.gives(7, y -> i -> y[i] = rates.rate + rates.finalRate() + rates.table[1]);
    }

    @Test
    void methodsWithoutAdviceRunOnTheTarget() {
        Operation times = rates::times;
        KERNELS.gives(9, y -> i -> y[i] = rates.times(2) + times.apply(3) + rates.callsCachedOnItself());
    }

    @Test
    void kernelInsideAProxiedBeanUsesTheBeanItself() {
        KERNELS.gives(3, rates.ownKernel());
    }

    @Test
    void refusalNamesTheAnnotation() {
        Limits limits = CONTEXT.getBean(Limits.class);
        KERNELS.refuses(
                "call Rates.cached through the proxy 'rates', which would run @Cacheable (CacheInterceptor).",
                y -> i -> y[i] = rates.cached());
        KERNELS.refuses("run @Transactional (TransactionInterceptor).", y -> i -> y[i] = rates.stored());
        KERNELS.refuses("run @Async (", y -> i -> rates.refresh());
        KERNELS.refuses("run @Validated (", y -> i -> y[i] = limits.most());
        KERNELS.gives(9, y -> i -> y[i] = limits.most);
    }

    @Test
    void refusalNamesAllTheAdviceOfAMethod() {
        Function<float[], ItemKernel> kernel = y -> i -> y[i] = rates.storedAndCached();
        KERNELS.refuses("@Cacheable", kernel);
        KERNELS.refuses("@Transactional", kernel);
    }

    @Test
    void refusalNamesTheAspectOrIntroduction() {
        KERNELS.refuses("run the aspect Audit.log.", y -> i -> y[i] = rates.audited(i));
        KERNELS.refuses("run the introduction of Versioned.", y -> i -> y[i] = ((Versioned) rates).version());
    }

    @Test
    void messageOfAnExceptionHasTheTargetsValues() {
        KERNELS.fails(IllegalStateException.class, "rate 1.5", y -> i -> {
            throw new IllegalStateException("rate " + rates.rate);
        });
    }

    @Test
    void lazyProxyLeadsToTheBeanAndItsAdvice() {
        Rates lazy = CONTEXT.getBean(Client.class).rates;
        assertThat(lazy).isNotSameAs(rates);
        KERNELS.gives(4.5f, y -> i -> y[i] = lazy.rate + lazy.times(2));
        KERNELS.refuses("@Cacheable", y -> i -> y[i] = lazy.cached());
    }

    @Test
    void scopedProxyLeadsToTheCallersBean() {
        Tenant tenant = CONTEXT.getBean(Tenant.class);
        Function<float[], ItemKernel> kernel = y -> i -> y[i] = tenant.discount() + tenant.discount;
        for (int discount = 1; discount <= 2; discount++) {
            RequestContextHolder.setRequestAttributes(new ServletRequestAttributes(new MockHttpServletRequest()));
            try {
                tenant.set("tenant " + discount, discount);
                KERNELS.gives(2 * discount, kernel);
                KERNELS.gives(1, y -> i -> y[i] = tenant.one());
                KERNELS.fails(IllegalStateException.class, "tenant " + discount + " has no", y -> tenant::fail);
            } finally {
                RequestContextHolder.resetRequestAttributes();
            }
        }
        KERNELS.fails(
                IllegalArgumentException.class,
                "'tenant' could not be loaded: " + ScopeNotActiveException.class.getName(),
                kernel);
    }

    @Test
    void proxyOfAPrototypeIsRefused() {
        Ticket ticket = CONTEXT.getBean(Ticket.class);
        KERNELS.fails(
                IllegalArgumentException.class,
                "'ticket' is a proxy without one target",
                y -> i -> y[i] = ticket.number());
    }

    @Test
    void configurationClassIsAnOrdinaryObjectButForItsBeanMethods() {
        Application application = CONTEXT.getBean(Application.class);
        assertThat(application.getClass()).isNotEqualTo(Application.class);
        assertThat(AopUtils.isAopProxy(application)).isFalse();
        KERNELS.gives(5, y -> i -> y[i] = application.fee + application.fee());
        KERNELS.refuses("Application.margin", y -> i -> y[i] = application.margin());
    }
}
