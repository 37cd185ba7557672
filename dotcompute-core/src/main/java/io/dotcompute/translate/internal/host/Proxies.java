package io.dotcompute.translate.internal.host;

import io.dotcompute.kernel.ProxyResolver;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the objects behind proxies, with the {@link ProxyResolver}s on the class path. */
public final class Proxies {
    private static final List<ProxyResolver> RESOLVERS =
            ServiceLoader.load(ProxyResolver.class, Proxies.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();

    private static final ClassValue<Integer> RESOLVER_OF = new ClassValue<>() {
        @Override
        protected Integer computeValue(Class<?> type) {
            return IntStream.range(0, RESOLVERS.size())
                    .filter(at -> RESOLVERS.get(at).isProxy(type))
                    .findFirst()
                    .orElse(-1);
        }
    };

    private Proxies() {}

    public static boolean isProxy(Class<?> type) {
        return RESOLVER_OF.get(type) >= 0;
    }

    /** The object itself if it is no proxy. */
    static Object unwrap(Object object, String name) {
        try {
            return targetOf(object);
        } catch (RuntimeException e) {
            throw BadArgumentException.at(name, e);
        }
    }

    /** As {@link #unwrap}, but the text of a refusal follows the object's name. */
    public static Object targetOf(Object object) {
        Object target = object;
        while (isProxy(target.getClass())) {
            target = resolverOf(target).target(target);
            if (target == null) {
                throw new BadArgumentException("is a proxy without one target, as that of a prototype or a"
                        + " pool is. Copy what the kernel needs of it to local variables");
            }
        }
        return target;
    }

    /** What the proxies in front of the target would do around a call. */
    public static List<String> advice(Object object, Method method) {
        List<String> names = new ArrayList<>();
        for (Object proxy = object;
                proxy != null && isProxy(proxy.getClass());
                proxy = resolverOf(proxy).target(proxy)) {
            names.addAll(resolverOf(proxy).advice(proxy, method));
        }
        return names;
    }

    /** As {@link #advice(Object, Method)}, but a failure to load names the object. */
    public static List<String> advice(HostPath path, @Nullable Object[] arguments, Method method) {
        Object proxy = path.require(arguments);
        try {
            return advice(proxy, method);
        } catch (RuntimeException e) {
            throw BadArgumentException.at(path.name(), e);
        }
    }

    private static ProxyResolver resolverOf(Object proxy) {
        return RESOLVERS.get(RESOLVER_OF.get(proxy.getClass()));
    }
}
