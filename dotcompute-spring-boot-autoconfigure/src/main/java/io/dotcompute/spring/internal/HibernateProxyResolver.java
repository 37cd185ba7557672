package io.dotcompute.spring.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.ProxyResolver;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.hibernate.collection.spi.PersistentMap;
import org.hibernate.collection.spi.PersistentSet;
import org.hibernate.proxy.HibernateProxy;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Lets kernels use the entities behind Hibernate's lazy proxies, and the sets and maps behind its lazy collections. A lazy list
 * needs no help, since any list is copied through its interface.
 */
public final class HibernateProxyResolver implements ProxyResolver {
    private static final boolean PRESENT =
            ClassUtils.isPresent("org.hibernate.proxy.HibernateProxy", HibernateProxyResolver.class.getClassLoader());

    @Override
    public boolean isProxy(Class<?> type) {
        return PRESENT && Lazy.isLazy(type);
    }

    @Override
    public @Nullable Object target(Object proxy) {
        return Lazy.load(proxy);
    }

    @Override
    public List<String> advice(Object proxy, Method method) {
        boolean comparesObjects = ReflectionUtils.isEqualsMethod(method) || ReflectionUtils.isHashCodeMethod(method);
        return comparesObjects && Lazy.hasOwnIdentity(proxy)
                ? List.of("Hibernate's comparison by the proxy's identity")
                : List.of();
    }

    /** Loaded only if Hibernate is there. */
    private static final class Lazy {
        private static final Field SET = field(PersistentSet.class, "set");
        private static final Field MAP = field(PersistentMap.class, "map");

        /** Only the wrapped collection itself tells what makes two of its keys the same, and no method gives it. */
        private static Field field(Class<?> owner, String name) {
            Field field = requireNonNull(ReflectionUtils.findField(owner, name), name);
            ReflectionUtils.makeAccessible(field);
            return field;
        }

        static boolean isLazy(Class<?> type) {
            return HibernateProxy.class.isAssignableFrom(type)
                    || PersistentSet.class.isAssignableFrom(type)
                    || PersistentMap.class.isAssignableFrom(type);
        }

        @SuppressWarnings("ReturnValueIgnored") // A read loads a collection, or fails, just as the application's would.
        static @Nullable Object load(Object proxy) {
            if (proxy instanceof HibernateProxy entity) {
                return entity.getHibernateLazyInitializer().getImplementation();
            }
            if (proxy instanceof Set<?> set) {
                set.iterator();
                return ReflectionUtils.getField(SET, set);
            }
            ((Map<?, ?>) proxy).keySet();
            return ReflectionUtils.getField(MAP, proxy);
        }

        /** A proxy answers equals and hashCode itself unless the entity overrides equals. */
        static boolean hasOwnIdentity(Object proxy) {
            return proxy instanceof HibernateProxy entity
                    && ClassUtils.getMethod(
                                            entity.getHibernateLazyInitializer().getPersistentClass(),
                                            "equals",
                                            Object.class)
                                    .getDeclaringClass()
                            == Object.class;
        }
    }
}
