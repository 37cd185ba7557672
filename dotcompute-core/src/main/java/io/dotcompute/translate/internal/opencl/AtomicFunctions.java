package io.dotcompute.translate.internal.opencl;

import io.dotcompute.kernel.internal.AtomicUpdate;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.ir.Accumulation;
import io.dotcompute.translate.internal.ir.Type;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Names the function for an atomic update, and writes those that convert their element. They come in too many
 * combinations of types for helpers.cl.
 */
final class AtomicFunctions {
    private static final Pattern CONVERTING = Pattern.compile("\\bdc_accumulate_(\\w+)_(\\w+)_(\\w+)_(\\w+)(?=\\()");

    private static final String WHOLE_WORD = """
            static inline void $NAME(volatile $SPACE $ELEMENT *at, $OPERAND value) {
              $BITS seen = 0, expected;
              for (int tries = 0; ; tries++) {
                expected = seen;
                $TYPE old = as_$TYPE(expected);
                $BITS next = as_$BITS($RESULT);
                if (tries > 0 && next == expected) return;
                seen = $EXCHANGE((volatile $SPACE $BITS *) at, expected, next);
                if (seen == expected) return;$CONTENDED
              }
            }
            """;

    /** Only a shared sum fails twice, so its rounding is free, and the GPU's own addition is far quicker than retrying. */
    private static final String CONTENDED_SUM = """

            #ifdef __NV_CL_C_VERSION
                if (tries > 0 && isnormal((float) value)) {
                  dc_fatomic_add_$SPACE(at, (float) value);
                  return;
                }
            #endif\
            """;

    private static final String PART_OF_WORD = """
            // Swaps the aligned word around the element, with its other bytes as they are. Buffers end on whole words.
            static inline void $NAME(volatile $SPACE $ELEMENT *at, $OPERAND value) {
              uint place = (uint) ((size_t) at & 3), shift = 8 * place, mask = ((1U << 8 * sizeof(*at)) - 1) << shift;
              volatile $SPACE uint *word = (volatile $SPACE uint *) ((volatile $SPACE char *) at - place);
              uint seen = 0, expected;
              for (int tries = 0; ; tries++) {
                expected = seen;
                $TYPE old = $READ(($ELEMENT) (expected >> shift));
                uint next = (expected & ~mask) | ((uint) $WRITE($RESULT) << shift & mask);
                if (tries > 0 && next == expected) return;
                seen = atomic_cmpxchg(word, expected, next);
                if (seen == expected) return;
              }
            }
            """;

    private AtomicFunctions() {}

    /** The function that takes an address and operands of this type, and returns the earlier value. */
    static String name(AtomicUpdate update, Type type, String space) {
        String name = lowerCase(update);
        if (type.isFloating() && !(type == Type.FLOAT && update == AtomicUpdate.EXCHANGE)) {
            return RuntimeLibrary.name(type, "atomic_" + name + "_" + space);
        }
        return (type == Type.LONG ? "atom_" : "atomic_")
                + (update == AtomicUpdate.EXCHANGE
                        ? "xchg"
                        : update == AtomicUpdate.COMPARE_AND_EXCHANGE ? "cmpxchg" : name);
    }

    /** The function that takes an address and an operand. */
    static String name(Accumulation kind, String space) {
        return kind.isUniform()
                ? name(kind.update(), kind.operand(), space)
                : String.join(
                        "_",
                        "dc_accumulate",
                        lowerCase(kind.update()),
                        lowerCase(kind.element()),
                        lowerCase(kind.operand()),
                        space);
    }

    /** Two values of the operand's type, combined with Java's meaning. */
    static String combine(Accumulation kind, String left, String right) {
        Type type = kind.operand();
        String name = lowerCase(kind.update());
        String operator = switch (kind.update()) {
            case ADD -> type.isFloating() ? " + " : null;
            case AND -> " & ";
            case OR -> " | ";
            case XOR -> " ^ ";
            default -> null;
        };
        if (operator != null) {
            return left + operator + right;
        }
        boolean builtIn = type.isIntegral() && kind.update() != AtomicUpdate.ADD;
        return (builtIn ? name : RuntimeLibrary.name(type, name)) + "(" + left + ", " + right + ")";
    }

    /** The definitions of the converting functions that some code calls. */
    static String neededBy(String code) {
        return CONVERTING
                .matcher(code)
                .results()
                .map(call -> define(
                        new Accumulation(
                                AtomicUpdate.valueOf(call.group(1).toUpperCase(Locale.ROOT)),
                                ElementType.valueOf(call.group(2).toUpperCase(Locale.ROOT)),
                                Type.valueOf(call.group(3).toUpperCase(Locale.ROOT))),
                        call.group(4)))
                .distinct()
                .collect(Collectors.joining());
    }

    private static String define(Accumulation kind, String space) {
        Type type = Type.of(kind.element());
        String combined = combine(kind, "(" + kind.operand() + ") old", "value");
        String cast = kind.operand().isFloating() && type.isIntegral()
                ? RuntimeLibrary.name(kind.operand(), "2" + type.toString().charAt(0))
                : "(" + type + ") ";
        boolean floatSum = type == Type.FLOAT && kind.update() == AtomicUpdate.ADD && kind.isAssociative();
        return (kind.element().bytes() < Integer.BYTES ? PART_OF_WORD : WHOLE_WORD)
                        .replace("$CONTENDED", floatSum ? CONTENDED_SUM : "")
                        .replace("$READ", RuntimeLibrary.reader(kind.element()))
                        .replace("$WRITE", RuntimeLibrary.writer(kind.element()))
                        .replace("$NAME", name(kind, space))
                        .replace("$SPACE", space)
                        .replace("$ELEMENT", kind.element().openClName())
                        .replace("$OPERAND", kind.operand().toString())
                        .replace("$TYPE", type.toString())
                        .replace("$BITS", type.bits() == 64 ? "long" : "int")
                        .replace("$EXCHANGE", type.bits() == 64 ? "atom_cmpxchg" : "atomic_cmpxchg")
                        .replace("$RESULT", cast + "(" + combined + ")")
                + "\n";
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
