package io.dotcompute.bench;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * The JMH benchmark. Each iteration calls the next side of a row, so that drift in clocks and heat falls on all alike.
 * It runs in the group's JVM, since a fork would spend longer on contexts and builds than on measuring.
 */
@State(Scope.Benchmark)
public class Turns {
    private static final Queue<Runnable> WAITING = new ConcurrentLinkedQueue<>();

    private Runnable work = () -> {};

    @Setup(Level.Iteration)
    public void takeTurn() {
        work = WAITING.remove();
    }

    @Benchmark
    public void call() {
        work.run();
    }

    /** For each measured turn, its length over the calls of all threads. A turn ends only when its last call has. */
    static double[] secondsPerCall(List<Runnable> warmUp, List<Runnable> measured, int millis, int threads) {
        WAITING.addAll(warmUp);
        WAITING.addAll(measured);
        try {
            RunResult result = new Runner(new OptionsBuilder()
                            .include(Pattern.quote(Turns.class.getName()))
                            .mode(Mode.Throughput)
                            .timeUnit(TimeUnit.SECONDS)
                            .forks(0)
                            .threads(threads)
                            .syncIterations(threads > 1)
                            .warmupIterations(warmUp.size())
                            .warmupTime(TimeValue.milliseconds(millis))
                            .measurementIterations(measured.size())
                            .measurementTime(TimeValue.milliseconds(millis))
                            .shouldFailOnError(true)
                            .verbosity(VerboseMode.SILENT)
                            .build())
                    .runSingle();
            return result.getAggregatedResult().getIterationResults().stream()
                    .mapToDouble(turn -> 1 / turn.getPrimaryResult().getScore())
                    .toArray();
        } catch (RunnerException e) {
            throw new IllegalStateException("A timed call failed", e);
        } finally {
            WAITING.clear();
        }
    }
}
