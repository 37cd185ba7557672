package io.dotcompute.translate.internal.jdk;

/** What a method marked {@link AnyArray} may ask the compiler about an array's real type. */
public final class AnyArrays {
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

    private static IllegalStateException onlyInlined() {
        return new IllegalStateException("Only a kernel can call this");
    }
}
