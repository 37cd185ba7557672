package io.dotcompute.bench;

/** How long to measure. In a round, each side of a row gets one iteration. */
enum Pace {
    FULL(80, 7, 1000),
    QUICK(30, 3, 500),
    UNTIMED(0, 0, 0);

    final int iterationMillis;
    final int rounds;
    /** The warm-up of a side whose time is mostly Java code, which the JIT must compile first. */
    final int jitMillis;

    Pace(int iterationMillis, int rounds, int jitMillis) {
        this.iterationMillis = iterationMillis;
        this.rounds = rounds;
        // With few cores, the JIT's threads wait for their turn behind the work.
        this.jitMillis = jitMillis * Math.max(1, 8 / Runtime.getRuntime().availableProcessors());
    }
}
