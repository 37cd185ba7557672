package io.dotcompute.language;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Captured text, which a kernel can read. */
@ParameterizedClass
@EnumSource
record StringsTest(Backend backend) {
    private static final String[] TEXTS = {
        "",
        "a",
        "A",
        "abc",
        "abcabc",
        " b c\t",
        "bc",
        "\u00df\u0130\u03a3",
        "\u00dfi\u03c2",
        "\u2003x\u00a0",
        "a\ud83d\ude00b",
        "\ud83d\ude00",
        "\ud83d",
        "\ude00a\ud83d",
        "\ud801\udc00",
        "\ud801\udc28",
        "\uffff\0"
    };
    private static final int PAIRS = TEXTS.length * TEXTS.length;

    private static int bit(boolean holds) {
        return holds ? 1 : 0;
    }

    @Test
    void comparingAndSearching() {
        backend.checkLongs(PAIRS, i -> {
            String a = TEXTS[i % TEXTS.length];
            String b = TEXTS[i / TEXTS.length];
            return new long[] {
                a.hashCode(), bit(a.equals(b)), a.compareTo(b), bit(a.equalsIgnoreCase(b)), bit(a.startsWith(b)),
                bit(a.startsWith(b, i % 4 - 1)), bit(a.endsWith(b)), bit(a.contains(b)), a.indexOf(b),
                        a.indexOf(b, i % 9 - 1),
                a.lastIndexOf(b), a.lastIndexOf(b, i % 5 - 1), bit(a.regionMatches(i % 3, b, i % 2, i % 4 - 1))
            };
        });
    }

    @Test
    void codePointsAndParts() {
        backend.checkLongs(PAIRS, i -> {
            String a = TEXTS[i % TEXTS.length];
            String b = TEXTS[i / TEXTS.length];
            int point = b.isEmpty() ? -1 : b.codePointAt(0);
            String part = a.substring(i % (a.length() + 1));
            return new long[] {
                point,
                a.indexOf(point),
                a.lastIndexOf(point),
                part.codePointCount(0, part.length()),
                part.isEmpty() ? 0 : part.codePointBefore(part.length()),
                a.trim().hashCode(),
                a.strip().length(),
                bit(part.isBlank()),
                part.toCharArray().length,
                part.codePoints().sum(),
                a.chars().sum(),
                a.offsetByCodePoints(a.length(), a.isEmpty() ? 0 : -1)
            };
        });
    }

    @Test
    @SuppressWarnings({"JdkObsolete", "UnnecessaryStringBuilder"})
    void aSwitchAndOtherCharSequences() {
        List<CharSequence> texts = List.of("Aa", new StringBuilder("BB"), "abc", new StringBuffer());
        for (String wanted : List.of("Aa", "BB", "C#")) {
            backend.checkLongs(texts.size(), i -> {
                CharSequence text = texts.get(i);
                int kind = switch (i % 2 == 0 ? wanted : TEXTS[3 * i]) {
                    case "Aa" -> 1;
                    case "BB" -> 2;
                    case "abc" -> 3;
                    default -> 4;
                };
                return new long[] {kind, bit(wanted.contentEquals(text)), text.length(), "xyzw".charAt(i)};
            });
        }
    }

    @Test
    @SuppressWarnings({"ReferenceEquality", "IdentityBinaryExpression", "SubstringOfZero"})
    void identity() {
        String[] texts = {TEXTS[3], new String(TEXTS[3].toCharArray()), "x"};
        backend.checkLongs(3, i -> new long[] {
            bit(texts[i] == "abc"),
            bit(texts[i] == texts[1]),
            bit(texts[i].substring(0) == texts[i]),
            bit(texts[0].substring(i) == texts[0].substring(i))
        });
    }

    @Test
    void aBadIndexThrowsTheJdksException() {
        backend.checkOutcomes(8, i -> {
            String text = TEXTS[4].substring(1);
            return i < 4 ? text.charAt(2 * i - 1) : text.substring(i - 3, 9 - i).length();
        });
    }
}
