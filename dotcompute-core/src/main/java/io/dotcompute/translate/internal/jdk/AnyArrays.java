package io.dotcompute.translate.internal.jdk;

import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** What a method marked {@link AnyArray} may ask the compiler about an array's real type. */
public final class AnyArrays {
    /** The most that an array of references holds in a kernel. */
    public static final int MAX_REFERENCES = 32;

    private AnyArrays() {}

    /** A new array of the same type. */
    static Object[] newLike(Object[] example, int length) {
        throw onlyInlined();
    }

    /** What the JVM's messages call the type: {@code int}, say, or {@code object array}. */
    static String elementName(Object[] array) {
        throw onlyInlined();
    }

    /** Refuses the kernel unless both hold the same primitive, or both references. */
    static void requireAlike(Object[] first, Object[] second) {
        throw onlyInlined();
    }

    static boolean holdsReferences(Object[] array) {
        throw onlyInlined();
    }

    /** Compares two primitive elements as their box's {@code compare} does, so -0.0 is below 0.0 and NaN is last. */
    static int compare(Object first, Object second) {
        throw onlyInlined();
    }

    /** Translates the function apart for each class that an element may have, so that its tests of class are constant. */
    static int perClass(@Nullable Object element, ToIntFunction<@Nullable Object> function) {
        throw onlyInlined();
    }

    static IllegalStateException onlyInlined() {
        return new IllegalStateException("Only a kernel can call this");
    }
}
