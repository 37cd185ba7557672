package io.dotcompute.translate.internal.jdk;

/** What the models of captured objects may ask of the compiler. */
public final class Captured {
    private Captured() {}

    /** Refuses the kernel. */
    static RuntimeException change() {
        return new UnsupportedOperationException();
    }

    /** Without a check of the index, which the caller has made. */
    static char charAt(char[] chars, int index) {
        return chars[index];
    }
}
