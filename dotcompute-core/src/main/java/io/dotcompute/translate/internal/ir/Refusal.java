package io.dotcompute.translate.internal.ir;

import io.dotcompute.error.KernelTranslationException;

/** Builds the error for code that cannot be a kernel. */
public final class Refusal {
    private Refusal() {}

    /**
     * An error with the line and the calls that lead to it.
     *
     * @param problem what the code does, to follow "a kernel cannot" */
    public static KernelTranslationException at(Position position, String problem, String remedy) {
        return new KernelTranslationException(describe(position.inUserCode(), position, problem, remedy));
    }

    /** The text of such an error, which leads with the given line. */
    public static String describe(Position line, Position position, String problem, String remedy) {
        StringBuilder message = new StringBuilder(line + ": a kernel cannot " + problem + ". " + remedy + ".");
        position.stack().forEach(frame -> message.append("\n\tin ").append(frame));
        return message.toString();
    }
}
