package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dotcompute.kernel.ItemKernel;
import org.apache.commons.codec.digest.MurmurHash3;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code try}, {@code catch} and {@code finally}. */
@ParameterizedClass
@EnumSource
record HandlersTest(Backend backend) {
    private static final int[] TABLE = {4, 0, 6};

    static final class Log implements AutoCloseable {
        long steps;

        void add(int step) {
            steps = steps * 10 + step;
        }

        @Override
        public void close() {
            add(9);
        }
    }

    private static int risky(int i, Log log) {
        try {
            log.add(1);
            if (i == 5) {
                throw new ThrowsTest.RangeException(i + 2, "detail");
            }
            return 12 / TABLE[i];
        } catch (ArithmeticException e) {
            log.add(2);
            return -1;
        } finally {
            log.add(3);
        }
    }

    @Test
    void theNearestHandlerCatchesFailedChecksAndThrows() {
        backend.checkEach(7, i -> {
            Log log = new Log();
            try (log) {
                log.add(risky(i, log) & 7);
            } catch (IndexOutOfBoundsException | IllegalStateException e) {
                log.add(e instanceof ArrayIndexOutOfBoundsException ? 4 : 5);
            } catch (ThrowsTest.RangeException e) {
                log.add(e.value);
            }
            return log.steps;
        });
    }

    @Test
    void aLoopGoesOnAfterAHandler() {
        backend.checkEach(40, i -> {
            int value = 1;
            int failures = 0;
            for (int k = 0; k < i; k++) {
                try {
                    if (k % 7 == 6) {
                        continue;
                    }
                    value = Math.multiplyExact(value, 1000 + k);
                } catch (ArithmeticException e) {
                    value = k;
                    if (++failures == 5) {
                        break;
                    }
                } finally {
                    value ^= 1;
                }
            }
            return value * 10L + failures;
        });
    }

    @Test
    void whatIsNotCaughtOrIsWrappedReachesTheCaller() {
        backend.checkOutcomes(7, i -> {
            try {
                return risky(i, new Log());
            } catch (ThrowsTest.RangeException e) {
                throw new IllegalStateException("Item " + i + ": " + e.getMessage(), e);
            } catch (RuntimeException e) {
                if (i == 4) {
                    throw new IllegalArgumentException(e);
                }
                throw e;
            }
        });
    }

    @Test
    void nullsCastsAndSizesAreCaught() {
        backend.checkEach(5, i -> {
            try {
                Object object = i == 0 ? null : i == 1 ? "text" : new Log();
                return ((Log) object).steps + new int[3 - i].length;
            } catch (NullPointerException e) {
                return -1;
            } catch (ClassCastException e) {
                return -2;
            } catch (NegativeArraySizeException e) {
                return -3;
            }
        });
    }

    @SuppressWarnings("serial")
    static final class LoggedException extends RuntimeException {
        LoggedException(Log log, int divisor) {
            super("Share " + 12 / divisor);
            log.add(7);
        }
    }

    @Test
    void theConstructorOfAnExceptionMayWriteAndThrow() {
        backend.checkOutcomes(4, i -> {
            Log log = new Log();
            RuntimeException unthrown = new LoggedException(log, i - 3);
            try {
                throw i == 0 ? unthrown : new LoggedException(log, i - 1);
            } catch (LoggedException e) {
                return log.steps;
            } catch (ArithmeticException e) {
                return -log.steps;
            }
        });
    }

    @Test
    void lockingNullThrows() {
        backend.checkOutcomes(2, i -> {
            Log log = i == 0 ? null : new Log();
            synchronized (log) {
                return 1;
            }
        });
    }

    @Test
    void aCheckThatFailsInALibraryNamesTheUsersLine() {
        byte[] bytes = new byte[4];
        int[] out = new int[2];
        int line = new Throwable().getStackTrace()[0].getLineNumber();
        ItemKernel kernel = i -> {
            out[i] = MurmurHash3.hash32x86(bytes, 0, 4 * i, 0);
            out[i] = MurmurHash3.hash32x86(bytes, 0, 8 * i, 0);
        };
        assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                .isThrownBy(() -> backend.forEach(2, kernel))
                .withMessageContaining(" at HandlersTest.java:" + (line + 3) + ", item 1 ");
    }
}
