package io.dotcompute.translate.internal.ir;

import io.dotcompute.error.RequestTooLargeException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A place where an item can raise an exception.
 *
 * @param text the message of a check that has no numbers to show, or the value of a limit
 * @param recipe for an exception that the kernel throws itself. The inputs of its node are the values that this reads
 * @param thrownType that exception's class, if it is known
 * @param hasItem whether the last input of its node is the item that the exception names, in place of the work item
 */
public record Fault(
        Kind kind,
        Position at,
        String text,
        @Nullable HostExpression recipe,
        @Nullable Class<?> thrownType,
        boolean hasItem) {
    /** The numbers that an item can record. */
    public static final int MAX_VALUES = 16;

    public enum Kind {
        /** The checked index is used directly by the access. */
        INDEX(ArrayIndexOutOfBoundsException.class),
        /** The checked index is only part of the address, as a row index is. */
        PARTIAL_INDEX(ArrayIndexOutOfBoundsException.class),
        DIVISOR(ArithmeticException.class),
        NULL(NullPointerException.class),
        CAST(ClassCastException.class),
        ARRAY_STORE(ArrayStoreException.class),
        NEGATIVE_SIZE(NegativeArraySizeException.class),
        STACK_LIMIT(StackOverflowError.class),
        ARRAY_LIMIT(RequestTooLargeException.class),
        THROWN(Throwable.class),
        DIVERGENCE(IllegalStateException.class);

        private final Class<? extends Throwable> type;

        Kind(Class<? extends Throwable> type) {
            this.type = type;
        }

        public Class<? extends Throwable> type() {
            return type;
        }

        /** The JVM would not have met our limits, so a handler that caught one would change the result unseen. */
        public boolean canBeCaught() {
            return !isLimit();
        }

        public boolean isLimit() {
            return this == STACK_LIMIT || this == ARRAY_LIMIT;
        }
    }

    public Fault(Kind kind, Position at, String text) {
        this(kind, at, text, null, null, false);
    }

    public Fault(Kind kind, Position at) {
        this(kind, at, "");
    }

    public static Fault thrown(Position at, HostExpression recipe, @Nullable Class<?> type) {
        return new Fault(Kind.THROWN, at, "", recipe, type, false);
    }

    public Fault withItem() {
        return new Fault(kind, at, text, recipe, thrownType, true);
    }

    /**
     * The exception of a failed check.
     *
     * @param where what follows the JVM's own text
     */
    public Throwable exception(long[] values, String where) {
        return switch (kind) {
            case INDEX, PARTIAL_INDEX ->
                new ArrayIndexOutOfBoundsException(
                        "Index " + values[0] + " out of bounds for length " + values[1] + where);
            case DIVISOR -> new ArithmeticException("/ by zero" + where);
            case NULL -> new NullPointerException(text + where);
            case CAST -> new ClassCastException(text + where);
            case ARRAY_STORE -> new ArrayStoreException(text + where);
            case NEGATIVE_SIZE -> new NegativeArraySizeException(values[0] + where);
            case STACK_LIMIT ->
                new StackOverflowError("More than " + text + " recursive calls" + where
                        + ". To allow more, call KernelLimits.stackDepth at the kernel's start");
            case ARRAY_LIMIT ->
                new RequestTooLargeException("An array of " + values[0] + " elements is past the limit of " + values[1]
                        + where + ". " + text);
            case THROWN, DIVERGENCE -> throw new IllegalStateException(kind + " is not a check");
        };
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
