package io.dotcompute.device.internal;

import java.time.Duration;

/** Checks on the values that builders are given. */
public final class Settings {
    private Settings() {}

    public static Duration positive(String name, Duration value) {
        if (value.isNegative() || value.isZero()) {
            throw new IllegalArgumentException(name + " must be positive, but is " + value);
        }
        return value;
    }

    public static Duration notNegative(String name, Duration value) {
        if (value.isNegative()) {
            throw new IllegalArgumentException(name + " must not be negative, but is " + value);
        }
        return value;
    }

    public static long maxPinnedBytes(long bytes) {
        return atLeast("maxPinnedBytes", 4096, bytes);
    }

    public static long atLeast(String name, long least, long value) {
        if (value < least) {
            throw new IllegalArgumentException(name + " must be at least " + least + ", but is " + value);
        }
        return value;
    }

    /** A name for statistics and meters. {@code owner} is such as "a launch". */
    public static String name(String owner, String name) {
        if (name.isBlank() || name.length() > 200) {
            throw new IllegalArgumentException(
                    "The name of " + owner + " must not be blank or longer than 200 characters");
        }
        return name;
    }
}
