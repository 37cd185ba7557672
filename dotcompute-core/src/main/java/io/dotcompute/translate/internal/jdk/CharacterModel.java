package io.dotcompute.translate.internal.jdk;

import java.util.function.IntPredicate;

/** The methods that read the JDK's closed tables. Those on {@code char}, and such as {@code isLetter}, call these. */
final class CharacterModel {
    private static final IntPredicate[] TESTS = {
        Character::isLowerCase,
        Character::isUpperCase,
        Character::isDigit,
        Character::isAlphabetic,
        Character::isIdeographic,
        Character::isWhitespace,
        Character::isMirrored,
        Character::isJavaIdentifierStart,
        Character::isJavaIdentifierPart,
        Character::isUnicodeIdentifierStart,
        Character::isUnicodeIdentifierPart,
        Character::isIdentifierIgnorable
    };

    /** The category lies above a bit for each of the tests. */
    private static final CodePointTable KINDS = new CodePointTable(CharacterModel::kindOf);

    private CharacterModel() {}

    /** Each table is made when a kernel first needs it. */
    private static final class Cases {
        static final CodePointTable LOWER = new CodePointTable(c -> Character.toLowerCase(c) - c);
        static final CodePointTable UPPER = new CodePointTable(c -> Character.toUpperCase(c) - c);
        static final CodePointTable TITLE = new CodePointTable(c -> Character.toTitleCase(c) - c);
    }

    private static final class Numbers {
        static final CodePointTable DIGITS = new CodePointTable(c -> Character.digit(c, Character.MAX_RADIX));
        static final CodePointTable VALUES = new CodePointTable(Character::getNumericValue);
    }

    private static int kindOf(int codePoint) {
        int bits = Character.getType(codePoint) << TESTS.length;
        for (int test = 0; test < TESTS.length; test++) {
            bits |= TESTS[test].test(codePoint) ? 1 << test : 0;
        }
        return bits;
    }

    private static boolean passes(int codePoint, int test) {
        return ((KINDS.get(codePoint) >> test) & 1) != 0;
    }

    static int getType(int codePoint) {
        return KINDS.get(codePoint) >> TESTS.length;
    }

    static boolean isLowerCase(int codePoint) {
        return passes(codePoint, 0);
    }

    static boolean isUpperCase(int codePoint) {
        return passes(codePoint, 1);
    }

    static boolean isDigit(int codePoint) {
        return passes(codePoint, 2);
    }

    static boolean isAlphabetic(int codePoint) {
        return passes(codePoint, 3);
    }

    static boolean isIdeographic(int codePoint) {
        return passes(codePoint, 4);
    }

    static boolean isWhitespace(int codePoint) {
        return passes(codePoint, 5);
    }

    static boolean isMirrored(int codePoint) {
        return passes(codePoint, 6);
    }

    static boolean isJavaIdentifierStart(int codePoint) {
        return passes(codePoint, 7);
    }

    static boolean isJavaIdentifierPart(int codePoint) {
        return passes(codePoint, 8);
    }

    static boolean isUnicodeIdentifierStart(int codePoint) {
        return passes(codePoint, 9);
    }

    static boolean isUnicodeIdentifierPart(int codePoint) {
        return passes(codePoint, 10);
    }

    static boolean isIdentifierIgnorable(int codePoint) {
        return passes(codePoint, 11);
    }

    static int toLowerCase(int codePoint) {
        return codePoint + Cases.LOWER.get(codePoint);
    }

    static int toUpperCase(int codePoint) {
        return codePoint + Cases.UPPER.get(codePoint);
    }

    static int toTitleCase(int codePoint) {
        return codePoint + Cases.TITLE.get(codePoint);
    }

    static int digit(int codePoint, int radix) {
        int digit = Numbers.DIGITS.get(codePoint);
        return radix >= Character.MIN_RADIX && radix <= Character.MAX_RADIX && digit < radix ? digit : -1;
    }

    static int getNumericValue(int codePoint) {
        return Numbers.VALUES.get(codePoint);
    }
}
