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
        StringBuilder message = new StringBuilder();
        message.append(position.inUserCode())
                .append(": a kernel cannot ")
                .append(problem)
                .append(". ")
                .append(remedy)
                .append('.');
        position.stack().forEach(frame -> message.append("\n\tin ").append(frame));
        return new KernelTranslationException(message.toString());
    }
}
