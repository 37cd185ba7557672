package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.ir.Position;

/** Thrown for code that a kernel cannot run. {@link Problems} collects these, and the translation goes on. */
@SuppressWarnings("serial") // Never leaves the compiler.
final class Problem extends RuntimeException {
    final Position at;

    /** What the code does, to follow "a kernel cannot". Empty if it only follows from an earlier problem. */
    final String what;

    final String remedy;

    /** Whether the text holds for a caller too, who cannot change the code that has the problem. */
    final boolean concernsCaller;

    Problem(Position at, String what, String remedy, boolean concernsCaller) {
        super(what, null, false, false);
        this.at = at;
        this.what = what;
        this.remedy = remedy;
        this.concernsCaller = concernsCaller;
    }
}
