package io.dotcompute.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;

/** The median seconds of a call for each side of a row, to be held against a target. Empty if nothing was timed. */
record Times(String size, Map<String, Double> seconds) {
    /** NaN for a side that was not timed. */
    double of(String side) {
        return seconds.getOrDefault(side, Double.NaN);
    }

    /** Adds a side that was timed elsewhere. */
    Times with(String side, double time) {
        Map<String, Double> more = new LinkedHashMap<>(seconds);
        more.put(side, time);
        return new Times(size, more);
    }

    Outcome speedAtLeast(double target, String baseline) {
        double ratio = of(baseline) / of(Contest.OURS);
        return outcome(baseline, ratio, Figures::speed, ">= " + Figures.exactly(target), ratio >= target);
    }

    Outcome timeAtMost(double target, String baseline) {
        return timeAtMost(target, 0, baseline);
    }

    /** Also met within {@code slackMicros} of the baseline. */
    Outcome timeAtMost(double target, int slackMicros, String baseline) {
        double ratio = of(Contest.OURS) / of(baseline);
        return outcome(
                baseline,
                ratio,
                value -> Figures.number(value) + "x the time",
                "<= " + Figures.exactly(target) + (slackMicros > 0 ? ", or " + slackMicros + " us more" : ""),
                ratio <= target || of(Contest.OURS) - of(baseline) <= slackMicros * 1e-6);
    }

    Outcome underNanos(int nanos) {
        double share = of(Contest.OURS) * 1e9 / nanos;
        return outcome("", share, value -> "", "< " + nanos + " ns", share < 1);
    }

    private Outcome outcome(String baseline, double ratio, DoubleFunction<String> wording, String target, boolean met) {
        boolean judged = !Double.isNaN(ratio);
        String others = seconds.keySet().stream()
                .filter(side -> !side.equals(Contest.OURS) && !side.equals(baseline))
                .map(this::describe)
                .collect(Collectors.joining(", "));
        return new Outcome(
                judged ? Outcome.Verdict.of(met) : Outcome.Verdict.CHECKED,
                ratio,
                List.of(
                        size,
                        seconds.containsKey(Contest.OURS) ? Figures.time(of(Contest.OURS)) : "",
                        baseline.isEmpty() ? "" : describe(baseline),
                        others,
                        judged ? wording.apply(ratio) : "",
                        target));
    }

    private String describe(String side) {
        return side + " " + (seconds.containsKey(side) ? Figures.time(of(side)) : "not measured");
    }
}
