package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Exceptions that change after they are made, and messages whose helpers do more than make a text. */
@ParameterizedClass
@EnumSource
record ExceptionStateTest(Backend backend) {
    @SuppressWarnings("serial")
    static final class PlacedException extends RuntimeException {
        int place;

        @Override
        public String getMessage() {
            return "At " + place;
        }
    }

    record Resource(int number) implements AutoCloseable {
        @Override
        public void close() {
            if (number % 3 == 0) {
                throw new IllegalStateException("Closing " + number);
            }
        }
    }

    static final class Counter {
        int count;
    }

    private static String next(Counter counter) {
        return "#" + 12 / (++counter.count - 3);
    }

    @Test
    void aFieldThatIsWrittenAfterTheConstructorReachesTheCaller() {
        backend.checkOutcomes(4, i -> {
            try {
                PlacedException made = new PlacedException();
                made.place = i + 5;
                throw made;
            } catch (PlacedException e) {
                if (i > 1) {
                    e.place *= 10;
                }
                throw e;
            }
        });
    }

    @Test
    void whatEachResourceThrowsOnClosingIsSuppressed() {
        for (int item = 0; item < 4; item++) {
            int first = item;
            Throwable thrown = catchThrowable(() -> backend.forEach(1, i -> useTwo(first + i)));
            assertThat(thrown).hasMessage("Body");
            assertThat(thrown.getSuppressed())
                    .extracting(Throwable::getMessage)
                    .isEqualTo(Stream.of(catchThrowable(() -> useTwo(first)).getSuppressed())
                            .map(Throwable::getMessage)
                            .toList());
        }
    }

    private static void useTwo(int number) {
        try (Resource outer = new Resource(number);
                Resource inner = new Resource(number * number + number)) {
            throw new IllegalArgumentException(outer.number() <= inner.number() ? "Body" : "");
        }
    }

    @Test
    void theHelperOfAMessageMayWriteAndThrow() {
        backend.checkEach(4, i -> {
            Counter counter = new Counter();
            counter.count = i;
            try {
                throw new IllegalStateException(next(counter));
            } catch (IllegalStateException e) {
                return counter.count;
            } catch (ArithmeticException e) {
                return -1;
            }
        });
        backend.checkOutcomes(1, i -> {
            Counter counter = new Counter();
            throw new IllegalStateException(next(counter) + next(counter) + counter.count);
        });
    }
}
