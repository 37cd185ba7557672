package io.dotcompute.driver.internal;

import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.util.Arrays;
import java.util.List;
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

    private static final int SIGSEGV = 11;
    private static final int MAX_ATTEMPTS = 20;

    private static volatile @Nullable SignalGuard installed;

    private final Function sigaction =
            NativeLibrary.getInstance(Platform.C_LIBRARY_NAME).getFunction("sigaction");
    private final long[][] saved = new long[LAST_SIGNAL + 1][];
    private final Set<Long> foreignHandlers = ConcurrentHashMap.newKeySet();
    private final List<Function> installers = PoclLibraries.handlerInstallers();
    private volatile boolean watching = true;

    private SignalGuard() {
        Arrays.setAll(saved, this::current);
    }

    static <T> T around(Supplier<T> discovery) {
        if (Platform.isWindows()) {
            return discovery.get();
        }
        SignalGuard guard = new SignalGuard();
        guard.installPoclHandlersEarly();
        // Another driver may replace handlers too, and other threads take signals while discovery goes on.
        Thread watcher = new Thread(guard::watch, "dotcompute-signal-guard");
        watcher.setDaemon(true);
        watcher.start();
        try {
            return discovery.get();
        } finally {
            guard.watching = false;
            guard.restore(true);
            installed = guard;
        }
    }

    /** If one of LLVM's handlers ran during discovery, LLVM installs them all again in its next build. */
    static void repair() {
        SignalGuard guard = installed;
        if (guard != null && !guard.foreignHandlers.isEmpty()) {
            guard.restore(false);
        }
    }

    /**
     * LLVM installs its handlers only once, unless one of them runs. Triggering that now and restoring the JVM's at
     * once leaves LLVM's in place for microseconds. Otherwise they would stay for the whole of discovery, during which
     * any garbage collection would run one.
     */
    private void installPoclHandlersEarly() {
        @Nullable Object[] none = {null};
        @Nullable Object[] safepoints = {SIGSEGV, saved[SIGSEGV].clone(), null};
        for (Function installer : installers) {
            // The first calls through JNA are slow, so they come before the handlers change.
            sigaction.invokeInt(safepoints);
            // If one of LLVM's handlers runs, it uninstalls them all, and LLVM would then install them again later.
            boolean wereInstalled = false;
            for (int attempt = 0; !wereInstalled && attempt < MAX_ATTEMPTS; attempt++) {
                installer.invokeInt(none);
                sigaction.invokeInt(safepoints);
                wereInstalled = restore(true);
            }
        }
        if (!installers.isEmpty()) {
            // PoCL's own handler would make a division by zero in any thread return a number instead of throwing, until
            // discovery ends.
            NativeLibrary.getInstance(Platform.C_LIBRARY_NAME)
                    .getFunction("setenv")
                    .invokeInt(new Object[] {"POCL_SIGFPE_HANDLER", "0", 0});
        }
    }

    private void watch() {
        while (watching) {
            restore(true);
        }
    }

    /** Restores the JVM's handlers, and returns whether any handler had been replaced. */
    private boolean restore(boolean anyChange) {
        boolean replaced = false;
        for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
            long handler = current(signal)[0];
            if (handler != saved[signal][0] && (anyChange || foreignHandlers.contains(handler))) {
                sigaction.invokeInt(new @Nullable Object[] {signal, saved[signal].clone(), null});
                foreignHandlers.add(handler);
                replaced = true;
            }
        }
        return replaced;
    }

    private long[] current(int signal) {
        long[] action = new long[ACTION_LONGS];
        sigaction.invokeInt(new @Nullable Object[] {signal, null, action});
        return action;
    }
}
