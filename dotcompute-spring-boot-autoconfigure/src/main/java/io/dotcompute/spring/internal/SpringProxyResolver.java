package io.dotcompute.spring.internal;

import io.dotcompute.kernel.ProxyResolver;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.SpringProxy;

/** Lets kernels use the beans behind Spring AOP's proxies. It loads none of Spring's classes until it meets a proxy. */
public final class SpringProxyResolver implements ProxyResolver {
    @Override
    public boolean isProxy(Class<?> type) {
        return (Proxy.isProxyClass(type) || type.getName().contains("$$SpringCGLIB$$"))
                && SpringProxy.class.isAssignableFrom(type);
    }

    @Override
    public @Nullable Object target(Object proxy) {
        return new AopProxyView(proxy).target();
    }

    @Override
    public List<String> advice(Object proxy, Method method) {
        return new AopProxyView(proxy).advice(method);
    }
}
