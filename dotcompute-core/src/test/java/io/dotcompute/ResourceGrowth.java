package io.dotcompute;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** Fails a soak whose resident memory or thread count grows after the first four of its ten rounds. It needs Linux. */
final class ResourceGrowth {
    static final int ROUNDS = 10;

    private static final int WARM_UP_ROUNDS = 4;
    private static final int SPARE_MEBIBYTES = 24;
    private static final int SPARE_THREADS = 4;

    private final long start = System.nanoTime();
    private long warmMebibytes;
    private int warmThreads;

    void afterRound(int round, long launches) throws IOException {
        long mebibytes = residentMebibytes();
        int threads = ManagementFactory.getThreadMXBean().getThreadCount();
        System.out.printf(
                Locale.ROOT,
                "%,11d launches %5d s %5d MiB resident %4d threads%n",
                launches,
                TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start),
                mebibytes,
                threads);
        if (round <= WARM_UP_ROUNDS) {
            warmMebibytes = Math.max(warmMebibytes, mebibytes);
            warmThreads = Math.max(warmThreads, threads);
        }
        if (mebibytes > warmMebibytes + SPARE_MEBIBYTES || threads > warmThreads + SPARE_THREADS) {
            throw new AssertionError("Resident memory or the thread count grew after warm-up");
        }
    }

    private static long residentMebibytes() throws IOException {
        String line = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(entry -> entry.startsWith("VmRSS"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", "")) >> 10;
    }
}
