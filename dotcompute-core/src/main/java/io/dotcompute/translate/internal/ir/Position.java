package io.dotcompute.translate.internal.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of Java, with the calls that it was inlined through. A line of -1 is unknown.
 *
 * @param mapped the file and line according to the class's source map, if it has one
 * @param isDependency whether the class is known to be one that the user cannot change
 */
public record Position(
        String className,
        String method,
        @Nullable String file,
        int line,
        @Nullable String mapped,
        @Nullable Position caller,
        boolean isDependency) {
    public Position(
            String className,
            String method,
            @Nullable String file,
            int line,
            @Nullable String mapped,
            @Nullable Position caller) {
        this(className, method, file, line, mapped, caller, false);
    }

    public Position inDependency() {
        return new Position(className, method, file, line, mapped, caller, true);
    }

    /** The innermost position in the user's own code or, if none is, {@link #outsideJdk}. */
    public Position inUserCode() {
        for (Position at = this; at != null; at = at.caller) {
            if (!at.isDependency && !at.isJdk()) {
                return at;
            }
        }
        return outsideJdk();
    }

    /** The innermost position that is not in the JDK or in the kernel library. */
    public Position outsideJdk() {
        return caller != null && isJdk() ? caller.outsideJdk() : this;
    }

    private boolean isJdk() {
        return className.startsWith("java.")
                || className.startsWith("jdk.")
                || className.startsWith("sun.")
                || className.startsWith("io.dotcompute.translate.internal.jdk.")
                || className.matches("io\\.dotcompute\\.kernel\\.(Float4|Int4|SubGroup|MatrixTile)");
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
