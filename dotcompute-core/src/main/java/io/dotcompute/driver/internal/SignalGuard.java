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
 * Keeps the JVM's signal handlers in place. PoCL's LLVM replaces them when devices are first listed, and Intel's when
 * the first context is made. The JVM needs them for safepoints, null checks, division by zero and shutdown hooks.
 */
final class SignalGuard {
    private static final int LAST_SIGNAL = 31;

    /** Room for any system's {@code struct sigaction}, which is treated as opaque but for the handler at its start. */
    private static final int ACTION_LONGS = 32;

    private static final int SIGSEGV = 11;
    private static final int MAX_ATTEMPTS = 20;
    private static final Set<Long> FOREIGN_HANDLERS = ConcurrentHashMap.newKeySet();
    /** Static, since the libraries stay loaded only while their functions are reachable. */
    private static final List<Function> POCL_INSTALLERS =
            Platform.isWindows() ? List.of() : InstalledDrivers.poclHandlerInstallers();

    private static volatile @Nullable SignalGuard installed;

    private final Function sigaction =
            NativeLibrary.getInstance(Platform.C_LIBRARY_NAME).getFunction("sigaction");
    private final long[][] saved = new long[LAST_SIGNAL + 1][];
    private volatile boolean watching = true;

    private SignalGuard() {
        Arrays.setAll(saved, this::current);
    }

    static <T> T aroundDiscovery(Supplier<T> discovery) {
        if (Platform.isWindows()) {
            return discovery.get();
        }
        // Intel's runtime then installs no handlers at all.
        Environment.setIfAbsent("CL_DISABLE_STACK_TRACE", "1");
        SignalGuard guard = new SignalGuard();
        guard.installPoclHandlersEarly();
        return guard.watchDuring(discovery);
    }

    /** For another call in which a driver may start its compiler. */
    static <T> T around(Supplier<T> call) {
        return Platform.isWindows() ? call.get() : new SignalGuard().watchDuring(call);
    }

    /** Other threads take signals while the call goes on. */
    private <T> T watchDuring(Supplier<T> call) {
        Thread watcher = new Thread(this::watch, "dotcompute-signal-guard");
        watcher.setDaemon(true);
        watcher.start();
        try {
            return call.get();
        } finally {
            watching = false;
            restore(true);
            installed = this;
        }
    }

    /** If one of LLVM's handlers ran during discovery, LLVM installs them all again in its next build. */
    static void repair() {
        SignalGuard guard = installed;
        if (guard != null && !FOREIGN_HANDLERS.isEmpty()) {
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
        for (Function installer : POCL_INSTALLERS) {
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
        if (!POCL_INSTALLERS.isEmpty()) {
            // PoCL's own handler would make a division by zero in any thread return a number instead of throwing, until
            // discovery ends.
            Environment.setIfAbsent("POCL_SIGFPE_HANDLER", "0");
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
            if (handler != saved[signal][0] && (anyChange || FOREIGN_HANDLERS.contains(handler))) {
                sigaction.invokeInt(new @Nullable Object[] {signal, saved[signal].clone(), null});
                FOREIGN_HANDLERS.add(handler);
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
