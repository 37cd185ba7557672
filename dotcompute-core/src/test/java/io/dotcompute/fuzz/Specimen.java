package io.dotcompute.fuzz;

import io.dotcompute.translate.internal.Grid;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import java.util.SplittableRandom;

/** One random kernel. All about it follows from its seed. */
record Specimen(long seed) {
    private static final Grammar GRAMMAR = load();
    private static final int MIN_CHARACTERS = 500;
    private static final int MAX_CHARACTERS = 1700;

    String name() {
        return "k" + seed;
    }

    Shape shape() {
        return Shape.random(random(0));
    }

    /** Every other pair of seeds. */
    private boolean hasObjects() {
        return (seed + 1) % 4 >= 2;
    }

    Grid grid() {
        return shape().grid(random(1));
    }

    /** Its method, after its helper if it has one. */
    String source() {
        Random random = random(2);
        while (true) {
            String text = GRAMMAR.write(shape() + (hasObjects() ? "_WITH_OBJECTS" : ""), random)
                    .replaceAll(" +", " ")
                    .replace("KERNEL", name());
            if (text.length() >= MIN_CHARACTERS && text.length() <= MAX_CHARACTERS) {
                return inLines(text);
            }
        }
    }

    /** A generator of its own for each purpose. Random's numbers are the same on every JDK. */
    Random random(int purpose) {
        return new Random(new SplittableRandom(seed * 64 + purpose).nextLong());
    }

    private static String inLines(String text) {
        StringBuilder out = new StringBuilder();
        int parentheses = 0;
        int braces = 0;
        int from = 0;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            parentheses += next == '(' ? 1 : next == ')' ? -1 : 0;
            if (parentheses == 0 && ";{}".indexOf(next) >= 0) {
                braces -= next == '}' ? 1 : 0;
                out.append("  ".repeat(braces))
                        .append(text.substring(from, at + 1).strip())
                        .append('\n');
                braces += next == '{' ? 1 : 0;
                from = at + 1;
            }
        }
        return out.toString();
    }

    private static Grammar load() {
        try (InputStream stream = Specimen.class.getResourceAsStream("kernels.grammar")) {
            return new Grammar(new String(stream.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
