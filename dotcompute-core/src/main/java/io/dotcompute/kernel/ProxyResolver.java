package io.dotcompute.kernel;

import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells the compiler about a framework's proxies, whose own fields are empty and whose code cannot be read. A kernel uses the
 * object behind a proxy. Implementations are found through {@link java.util.ServiceLoader}, and must be safe from many
 * threads. The starter has them for Spring and Hibernate.
 */
public interface ProxyResolver {
    /** Whether the objects of this class are proxies. */
    boolean isProxy(Class<?> type);

    /** The object behind a proxy, which may be a proxy again, or null unless all of this thread's calls reach the same one. Each launch asks again. */
    @Nullable
    Object target(Object proxy);

    /** The names of all that the proxy would do around a call of this method. A kernel cannot call it unless there is none. */
    List<String> advice(Object proxy, Method method);
}
