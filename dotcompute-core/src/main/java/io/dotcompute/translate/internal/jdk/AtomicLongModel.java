package io.dotcompute.translate.internal.jdk;

/** One that an item has made, and so shares with no other. A {@code Random} keeps its seed in one. */
final class AtomicLongModel {
    private long value;

    AtomicLongModel() {}

    AtomicLongModel(long value) {
        this.value = value;
    }

    long get() {
        return value;
    }

    void set(long next) {
        value = next;
    }

    boolean compareAndSet(long expected, long next) {
        if (value != expected) {
            return false;
        }
        value = next;
        return true;
    }
}
