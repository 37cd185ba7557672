package io.dotcompute.bench;

import java.util.List;

/** A heap as in a service that has run for a while, where allocating causes no page faults. */
final class SteadyHeap {
    private static final int YOUNG_MEBIBYTES = 256;
    private static final int SCRAP_BYTES = 4096;

    /** The heap keeps its full size, since one that grows moves the young generation to untouched pages. */
    static final List<String> FLAGS = List.of(
            "-XX:InitialRAMPercentage=50",
            "-XX:MaxRAMPercentage=50",
            "-XX:MaxHeapFreeRatio=100",
            "-Xmn" + YOUNG_MEBIBYTES + "m");

    @SuppressWarnings("UnusedVariable") // Keeps the JIT from removing the allocations.
    private static volatile byte[] scrap = {};

    private SteadyHeap() {}

    /** Fills the young generation twice, since survivors shift it a little. */
    static void touch() {
        for (long bytes = 0; bytes < (2L * YOUNG_MEBIBYTES) << 20; bytes += SCRAP_BYTES) {
            scrap = new byte[SCRAP_BYTES];
        }
    }
}
