package io.dotcompute.device.internal;

import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Counters by name, for a bounded number of names. The rest share one counter. Safe from many threads. */
public final class NamedCounters<T> {
    private static final int MOST_NAMES = 512;

    private final Map<String, T> byName = new ConcurrentHashMap<>();
    private final Function<String, T> factory;

    public NamedCounters(Function<String, T> factory) {
        this.factory = factory;
    }

    public T get(String name) {
        T known = byName.get(name);
        return known != null ? known : add(name);
    }

    private synchronized T add(String name) {
        return byName.computeIfAbsent(
                byName.size() < MOST_NAMES || byName.containsKey(name) ? name : "(other)", factory);
    }

    public Map<String, T> asMap() {
        return Collections.unmodifiableMap(byName);
    }
}
