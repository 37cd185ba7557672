package io.dotcompute.translate.internal.host;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.concurrent.atomic.AtomicLong;

/** Numbers objects, so that a kernel can compare two that were packed at different times. */
public final class Identities {
    private static final AtomicLong LATEST = new AtomicLong();

    /** Weak keys are compared with {@code ==}. */
    private static final LoadingCache<Object, Long> NUMBERS =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build(unused -> LATEST.incrementAndGet());

    private Identities() {}

    /** The same number for as long as the object lives, and never that of another. */
    public static long of(Object object) {
        return NUMBERS.get(object);
    }
}
