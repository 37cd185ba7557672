package io.dotcompute.device.internal.selftest;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/** Expressions in OpenCL C of two numbers {@code a} and {@code b}, each with its meaning in Java, on every pair of some values. */
final class Formulas<T extends Number> {
    private static final int MOST_FAULTS_SHOWN = 3;

    private record Formula<T>(String java, String openCl, BiFunction<T, T, T> expected) {}

    private final String name;
    private final String type;
    private final String bitsType;
    private final ToLongFunction<T> toBits;
    private final LongFunction<T> fromBits;
    private final List<T> values;
    private final List<Formula<T>> formulas = new ArrayList<>();

    private Formulas(
            String name,
            String type,
            String bitsType,
            ToLongFunction<T> toBits,
            LongFunction<T> fromBits,
            List<T> values) {
        this.name = name;
        this.type = type;
        this.bitsType = bitsType;
        this.toBits = toBits;
        this.fromBits = fromBits;
        this.values = values;
    }

    static Formulas<Integer> ofInts(String name, Integer... values) {
        return new Formulas<>(name, "int", "int", value -> value, bits -> (int) bits, List.of(values));
    }

    static Formulas<Long> ofLongs(String name, Long... values) {
        return new Formulas<>(name, "long", "long", value -> value, bits -> bits, List.of(values));
    }

    static Formulas<Float> ofFloats(String name, Float... values) {
        return new Formulas<>(
                name, "float", "int", Float::floatToIntBits, bits -> Float.intBitsToFloat((int) bits), List.of(values));
    }

    static Formulas<Double> ofDoubles(String name, Double... values) {
        return new Formulas<>(
                name, "double", "long", Double::doubleToLongBits, Double::longBitsToDouble, List.of(values));
    }

    Formulas<T> with(String java, String openCl, BiFunction<T, T, T> expected) {
        formulas.add(new Formula<>(java, openCl, expected));
        return this;
    }

    /** For an expression that reads the same in both languages. */
    Formulas<T> with(String text, BiFunction<T, T, T> expected) {
        return with(text, text, expected);
    }

    String source() {
        StringBuilder source = new StringBuilder("""
                kernel void $NAME(global const long *in, global long *out) {
                  int item = (int) get_global_id(0);
                  $T a = as_$T(($I) in[item / $COUNT]), b = as_$T(($I) in[item % $COUNT]);
                """);
        for (int i = 0; i < formulas.size(); i++) {
            source.append("  out[item * " + formulas.size() + " + " + i + "] = as_$I(($T) (" + formulas.get(i).openCl
                    + "));\n");
        }
        return source.append("}\n")
                .toString()
                .replace("$NAME", name)
                .replace("$T", type)
                .replace("$I", bitsType)
                .replace("$COUNT", Integer.toString(values.size()));
    }

    /** @param program includes {@link #source()} */
    void check(KernelRunner runner, String program, String options) {
        int count = values.size();
        long[] out = runner.run(
                runner.kernel(program, options, name),
                count * count,
                1,
                values.stream().mapToLong(toBits).toArray(),
                count * count * formulas.size());
        List<String> faults = new ArrayList<>();
        for (int i = 0; i < formulas.size() && faults.size() < MOST_FAULTS_SHOWN; i++) {
            Formula<T> formula = formulas.get(i);
            for (int item = 0; item < count * count; item++) {
                T a = values.get(item / count);
                T b = values.get(item % count);
                T expected = formula.expected.apply(a, b);
                T actual = fromBits.apply(out[item * formulas.size() + i]);
                // Boxes tell -0 from 0, and take every NaN for the same.
                if (!actual.equals(expected)) {
                    faults.add(formula.java + " gave " + actual + " in place of " + expected + " for the " + type
                            + "s a = " + a + " and b = " + b);
                    break;
                }
            }
        }
        if (!faults.isEmpty()) {
            throw new WrongAnswer(String.join("; ", faults));
        }
    }
}
