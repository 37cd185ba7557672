package io.dotcompute.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers as the table shows them. */
final class Figures {
    private Figures() {}

    static String number(double value) {
        return new BigDecimal(value).round(new MathContext(3)).toPlainString();
    }

    static String exactly(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    static String time(double seconds) {
        if (seconds < 1e-6) {
            return number(seconds * 1e9) + " ns";
        }
        if (seconds < 1e-3) {
            return number(seconds * 1e6) + " us";
        }
        return seconds < 1 ? number(seconds * 1e3) + " ms" : number(seconds) + " s";
    }

    static String speed(double ratio) {
        return number(ratio) + "x the speed";
    }

    static String bytes(long bytes) {
        return number(bytes / 1e6) + " MB";
    }

    static String count(int count) {
        return Integer.bitCount(count) == 1 && count >= 256
                ? "2^" + Integer.numberOfTrailingZeros(count)
                : String.format(Locale.ROOT, "%,d", count);
    }
}
