package io.dotcompute.bench;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a row found.
 *
 * @param ratio NaN if there is none
 * @param cells the size, our figure, the baseline's, those of the other sides, the ratio and the target
 */
record Outcome(Verdict verdict, double ratio, List<String> cells) {
    enum Verdict {
        MET("met"),
        MISSED("**missed**"),
        CHECKED("results right"),
        FAILED("**failed**");

        final String text;

        Verdict(String text) {
            this.text = text;
        }

        static Verdict of(boolean met) {
            return met ? MET : MISSED;
        }
    }

    static Outcome failed(String cause) {
        return new Outcome(Verdict.FAILED, Double.NaN, List.of("", cause, "", "", "", ""));
    }

    /** One line, which {@link #decode} reads in another process. */
    String encode() {
        return Stream.concat(Stream.of(verdict.name(), Double.toString(ratio)), cells.stream())
                .map(field -> field.replaceAll("\\s+", " "))
                .collect(Collectors.joining("\t"));
    }

    static Outcome decode(String line) {
        List<String> fields = List.of(line.split("\t", -1));
        return new Outcome(
                Verdict.valueOf(fields.get(0)), Double.parseDouble(fields.get(1)), fields.subList(2, fields.size()));
    }
}
