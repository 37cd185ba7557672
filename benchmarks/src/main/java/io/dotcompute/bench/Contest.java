package io.dotcompute.bench;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The sides of one row: it times them in turns, and then has each prove its result. */
final class Contest {
    static final String OURS = "DotCompute";
    static final String JOCL = "JOCL";
    static final String APARAPI = "Aparapi";
    static final String STREAM = "stream";

    /** A side whose call is slow gets fewer rounds, so that it takes about this many times another's share. */
    private static final int SLOW_SIDE_SHARES = 2;

    private record Side(String name, Runnable work, Runnable check) {}

    private final Bench bench;
    private final String size;
    private final List<Side> sides = new ArrayList<>();
    private int threads = 1;
    private int iterationMillis;
    private int mostRounds;
    private boolean warmsUpJit;

    Contest(Bench bench, String size) {
        this.bench = bench;
        this.size = size;
        this.iterationMillis = bench.pace.iterationMillis;
        this.mostRounds = bench.pace.rounds;
    }

    /**
     * @param work one call, which returns when its result is complete
     * @param check runs after the timing, and throws if this side's result is wrong
     */
    void add(String name, Runnable work, Runnable check) {
        sides.add(new Side(name, work, check));
    }

    /** Adds a side whose check is handed its work, to run it once more from a known state. */
    void addRerun(String name, Runnable work, Consumer<Runnable> check) {
        add(name, work, () -> check.accept(work));
    }

    void callFrom(int threads) {
        this.threads = threads;
    }

    /** For calls so short that the JIT decides their time. */
    void warmUpJit() {
        warmsUpJit = true;
    }

    /** For sides that must be told apart by a tenth, though work on all cores varies by a third between iterations. */
    void sampleOften() {
        iterationMillis /= 2;
        mostRounds *= 5;
    }

    Times run() {
        Map<Side, Integer> rounds = new LinkedHashMap<>();
        sides.forEach(side -> rounds.put(side, tryOut(side)));
        Map<String, Double> seconds = bench.pace == Pace.UNTIMED ? Map.of() : time(rounds);
        for (Side side : sides) {
            try {
                side.check().run();
            } catch (WrongResult e) {
                throw new WrongResult(side.name() + ": " + e.getMessage());
            }
        }
        return new Times(size, seconds);
    }

    /** Runs a side for the first time, and returns the number of rounds that it can afford. */
    private int tryOut(Side side) {
        if (!side.name().equals(STREAM)) {
            // This call may build a kernel.
            side.work().run();
        }
        long start = System.nanoTime();
        side.work().run();
        double callMillis = (System.nanoTime() - start) / 1e6;
        double affordable = SLOW_SIDE_SHARES * mostRounds * iterationMillis / callMillis;
        return (int) Math.max(1, Math.min(affordable, mostRounds));
    }

    private Map<String, Double> time(Map<Side, Integer> rounds) {
        int warmUpRounds = warmsUpJit ? bench.pace.jitMillis / iterationMillis : 1;
        List<Side> warmUp = new ArrayList<>();
        for (int round = 0; round < warmUpRounds; round++) {
            // A call that takes long has warmed up on its own.
            sides.stream().filter(side -> requireNonNull(rounds.get(side)) > 1).forEach(warmUp::add);
        }
        List<Side> turns = new ArrayList<>();
        for (int round = 0; round < mostRounds; round++) {
            for (Map.Entry<Side, Integer> side : rounds.entrySet()) {
                if (round < side.getValue()) {
                    turns.add(side.getKey());
                }
            }
        }
        double[] measured = Turns.secondsPerCall(
                warmUp.stream().map(Side::work).toList(),
                turns.stream().map(Side::work).toList(),
                iterationMillis,
                threads);
        Map<String, Double> medians = new LinkedHashMap<>();
        for (Side side : sides) {
            double[] own = IntStream.range(0, turns.size())
                    .filter(turn -> turns.get(turn).equals(side))
                    .mapToDouble(turn -> measured[turn])
                    .sorted()
                    .toArray();
            medians.put(side.name(), (own[(own.length - 1) / 2] + own[own.length / 2]) / 2);
        }
        return medians;
    }
}
