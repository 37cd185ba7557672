package io.dotcompute.algorithms;

/**
 * One value for each distinct key, in ascending order of the keys. An array is a new device array if the one that it comes from
 * is a device array, and the caller then closes it, or this.
 *
 * @param <K> the type of the array of keys
 * @param <V> that of the array of values
 */
public final class Groups<K, V> implements AutoCloseable {
    private final K keys;
    private final V values;

    Groups(K keys, V values) {
        this.keys = keys;
        this.values = values;
    }

    public K keys() {
        return keys;
    }

    public V values() {
        return values;
    }

    @Override
    public void close() {
        Results.close(keys);
        Results.close(values);
    }
}
