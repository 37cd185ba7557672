package io.dotcompute.driver.internal;

import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the JVM's signal handlers in place. PoCL's LLVM replaces them when devices are first listed, and the JVM needs
 * them for safepoints, null checks, division by zero and shutdown hooks.
 */
final class SignalGuard {
    private static final int LAST_SIGNAL = 31;

    /** Room for any system's {@code struct sigaction}, which is treated as opaque but for the handler at its start. */
    private static final int ACTION_LONGS = 32;

    private static volatile @Nullable SignalGuard installed;

    private final Function sigaction =
            NativeLibrary.getInstance(Platform.C_LIBRARY_NAME).getFunction("sigaction");
    private final long[][] saved = new long[LAST_SIGNAL + 1][];
    private final Set<Long> intruders = ConcurrentHashMap.newKeySet();
    private volatile boolean patrolling = true;

    private SignalGuard() {
        Arrays.setAll(saved, this::current);
    }

    static <T> T around(Supplier<T> discovery) {
        if (Platform.isWindows()) {
            return discovery.get();
        }
        SignalGuard guard = new SignalGuard();
        // Discovery goes on long after the handlers were replaced, and other threads take signals meanwhile.
        Thread patrol = new Thread(guard::patrol, "dotcompute-signal-guard");
        patrol.setDaemon(true);
        patrol.start();
        try {
            return discovery.get();
        } finally {
            guard.patrolling = false;
            guard.restore(true);
            installed = guard;
        }
    }

    /** If one of LLVM's handlers ran during discovery, LLVM installs them all again in its next build. */
    static void repair() {
        SignalGuard guard = installed;
        if (guard != null && !guard.intruders.isEmpty()) {
            guard.restore(false);
        }
    }

    private void patrol() {
        while (patrolling) {
            restore(true);
        }
    }

    private void restore(boolean anyChange) {
        for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
            long handler = current(signal)[0];
            if (handler != saved[signal][0] && (anyChange || intruders.contains(handler))) {
                sigaction.invokeInt(new @Nullable Object[] {signal, saved[signal].clone(), null});
                intruders.add(handler);
            }
        }
    }

    private long[] current(int signal) {
        long[] action = new long[ACTION_LONGS];
        sigaction.invokeInt(new @Nullable Object[] {signal, null, action});
        return action;
    }
}
