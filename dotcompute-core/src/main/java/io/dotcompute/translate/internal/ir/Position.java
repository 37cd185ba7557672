package io.dotcompute.translate.internal.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of Java, with the calls that it was inlined through. A line of -1 is unknown.
 *
 * @param mapped the file and line according to the class's source map, if it has one
 */
public record Position(
        String className,
        String method,
        @Nullable String file,
        int line,
        @Nullable String mapped,
        @Nullable Position caller) {
    /** The innermost position that is not in the JDK or in the kernel library. */
    public Position inUserCode() {
        return caller != null && isLibrary() ? caller.inUserCode() : this;
    }

    public boolean isLibrary() {
        return className.startsWith("java.")
                || className.startsWith("jdk.")
                || className.startsWith("sun.")
                || className.startsWith("io.dotcompute.translate.internal.jdk.")
                || className.matches("io\\.dotcompute\\.kernel\\.(Float4|Int4|SubGroup)");
    }

    public List<StackTraceElement> stack() {
        List<StackTraceElement> frames = new ArrayList<>();
        for (Position at = this; at != null; at = at.caller) {
            frames.add(new StackTraceElement(at.className, at.method, at.file, at.line));
        }
        return frames;
    }

    /** As in {@code Pricing.java:42}. */
    @Override
    public String toString() {
        if (mapped != null) {
            return mapped;
        }
        String where = file != null ? file : className + "." + method;
        return line < 0 ? where : where + ":" + line;
    }
}
