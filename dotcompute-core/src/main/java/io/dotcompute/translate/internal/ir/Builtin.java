package io.dotcompute.translate.internal.ir;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A library function that OpenCL has too. */
public enum Builtin {
    SQRT("sqrt", true),
    FLOOR("floor", true),
    CEIL("ceil", true),
    RINT("rint", true),
    FMA("fma", true),
    REMAINDER("IEEEremainder", true),
    RSQRT("rsqrt", false),
    CBRT("cbrt", false),
    EXP("exp", false),
    EXPM1("expm1", false),
    LOG("log", false),
    LOG10("log10", false),
    LOG1P("log1p", false),
    SIN("sin", false),
    COS("cos", false),
    TAN("tan", false),
    ASIN("asin", false),
    ACOS("acos", false),
    ATAN("atan", false),
    ATAN2("atan2", false),
    SINH("sinh", false),
    COSH("cosh", false),
    TANH("tanh", false),
    POW("pow", false),
    HYPOT("hypot", false),
    ERF("erf", false),
    ERFC("erfc", false),
    MULTIPLY_HIGH("multiplyHigh", true),
    BIT_COUNT("bitCount", true),
    LEADING_ZEROS("numberOfLeadingZeros", true),
    TRAILING_ZEROS("numberOfTrailingZeros", true);

    private final String javaName;
    private final boolean exact;

    Builtin(String javaName, boolean exact) {
        this.javaName = javaName;
        this.exact = exact;
    }

    public static @Nullable Builtin named(String javaName) {
        return Arrays.stream(values())
                .filter(builtin -> builtin.javaName.equals(javaName))
                .findFirst()
                .orElse(null);
    }

    public String javaName() {
        return javaName;
    }

    /** Whether every device gives the JVM's bits. */
    public boolean isExact() {
        return exact;
    }

    public boolean countsBits() {
        return this == BIT_COUNT || this == LEADING_ZEROS || this == TRAILING_ZEROS;
    }

    @Override
    public String toString() {
        return javaName;
    }
}
