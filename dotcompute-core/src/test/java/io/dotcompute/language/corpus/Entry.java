package io.dotcompute.language.corpus;

import java.io.Serializable;

/**
 * One use of a library.
 *
 * @param approximate whether it calls a function of {@code Math} that a device may round differently, such as exp or sin
 * @param refusal a part of the message that refuses it, or null if it runs
 */
public record Entry(String name, Whole call, boolean approximate, String refusal) {
    public interface Whole extends Serializable {
        long of(Sample s);
    }

    interface Real extends Serializable {
        double of(Sample s);
    }

    static Entry whole(String name, Whole call) {
        return new Entry(name, call, false, null);
    }

    static Entry real(String name, Real call) {
        return whole(name, s -> Double.doubleToLongBits(call.of(s)));
    }

    static Entry near(String name, Real call) {
        return new Entry(name, real(name, call).call, true, null);
    }

    Entry refused(String cause) {
        return new Entry(name, call, approximate, cause);
    }

    @Override
    public String toString() {
        return name;
    }
}
