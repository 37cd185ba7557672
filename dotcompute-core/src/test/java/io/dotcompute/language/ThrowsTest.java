package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Any exception that a kernel makes reaches the caller with the JVM's class and text. */
@ParameterizedClass
@EnumSource
record ThrowsTest(Backend backend) {
    record Point(int x, double y) {}

    enum Reason {
        LOW,
        HIGH
    }

    @SuppressWarnings("serial")
    static class RangeException extends RuntimeException {
        final int value;

        RangeException(int value, Object... details) {
            super(value + " is outside " + Arrays.toString(details));
            this.value = value;
        }
    }

    @FormatMethod
    private static void check(boolean holds, String format, Object... arguments) {
        if (!holds) {
            throw new IllegalArgumentException(String.format(Locale.ROOT, format, arguments));
        }
    }

    @SuppressWarnings("UnnecessaryStringBuilder")
    private static RuntimeException tooLarge(long value) {
        return new IllegalStateException(
                new StringBuilder("Too large: ").append(value).append('!').toString());
    }

    private static String describe(int value) {
        return Stream.of(value, -value).map(Integer::toHexString).collect(Collectors.joining("/"));
    }

    @Test
    void aMessageIsBuiltInAnyWay() {
        String name = new String(new char[] {'"', '%', '\\'});
        backend.checkOutcomes(7, i -> {
            check(i != 1, "%s has %d and %.2f", name, i, i / 3f);
            switch (i) {
                case 2 ->
                    throw new ArithmeticException(
                            name + i + (char) ('a' + i) + (i > 1) + (byte) (i * 100) + i * 1e300 + ((i + 1L) << 40));
                case 3 -> throw tooLarge((long) i << 33);
                case 4 -> throw new UnsupportedOperationException(describe(i));
                case 5 ->
                    throw new IllegalStateException(new Point(i, 0.5) + " is " + (i > 2 ? Reason.HIGH : Reason.LOW));
                default -> {
                    return i;
                }
            }
        });
    }

    @Test
    void anExceptionKeepsItsFieldsAndItsCause() {
        backend.checkOutcomes(3, i -> {
            if (i == 1) {
                throw new IllegalStateException("outer", new RangeException(i, 0, i * 0.5));
            }
            if (i == 2) {
                throw (Error) new AssertionError(i).initCause(new RangeException(-i));
            }
            return 1;
        });
        assertThatExceptionOfType(RangeException.class)
                .isThrownBy(() -> backend.forEach(9, i -> {
                    if (i == 7) {
                        throw new RangeException(i * 6);
                    }
                }))
                .satisfies(thrown -> assertThat(thrown.value).isEqualTo(42));
    }

    @Test
    void anExceptionMadeBeforeTheLaunchIsThrownItself() {
        RuntimeException ready = new IllegalStateException("ready");
        assertThatThrownBy(() -> backend.forEach(2, i -> {
                    throw ready;
                }))
                .isSameAs(ready);
    }

    @Test
    void aMessageShowsValuesAsTheyWereWhenItWasMade() {
        backend.checkOutcomes(3, i -> {
            int[] seen = {i, 2};
            RuntimeException early = new IllegalArgumentException(Arrays.toString(seen));
            for (int k = 0; k < i; k++) {
                seen[0] += 10;
            }
            if (seen[0] > 20) {
                throw early;
            }
            return seen[0];
        });
    }
}
