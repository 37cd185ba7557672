package io.dotcompute.fuzz;

import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** All that went wrong on the JVM. Items run in any order, so a device may report any one of them. */
record Faults(Map<String, Throwable> byItem, boolean diverged) {

    boolean isEmpty() {
        return byItem.isEmpty() && !diverged;
    }

    boolean allow(Throwable reported) {
        String message = String.valueOf(reported.getMessage());
        return (diverged && reported instanceof IllegalStateException && message.startsWith("Only some items reach"))
                || byItem.entrySet().stream()
                        .anyMatch(fault -> matches(fault.getValue(), fault.getKey(), reported, message));
    }

    private static boolean matches(Throwable wanted, String item, Throwable reported, String message) {
        if (!wanted.getClass().isInstance(reported)) {
            return false;
        }
        // HotSpot throws a bare exception from a place that has thrown often.
        String text = Objects.requireNonNullElse(wanted.getMessage(), "");
        if (wanted instanceof ClassCastException || text.startsWith("arraycopy")) {
            // The JVM goes on to name the modules, and the class of a lambda.
            return text.contains("Lambda") || message.startsWith(text.replaceFirst(" \\(.*", ""));
        }
        if (wanted instanceof IndexOutOfBoundsException
                || wanted instanceof NullPointerException
                || text.equals("/ by zero")) {
            return (wanted instanceof NullPointerException || message.startsWith(text))
                    && message.contains(lineOf(wanted) + ", item " + item + " ");
        }
        return text.isEmpty() || text.equals(message);
    }

    private static String lineOf(Throwable thrown) {
        return Stream.of(thrown.getStackTrace())
                .filter(frame -> frame.getClassName().matches("Kernels\\d+|.*\\.fuzz\\.Library.*"))
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .findFirst()
                .orElse("");
    }
}
