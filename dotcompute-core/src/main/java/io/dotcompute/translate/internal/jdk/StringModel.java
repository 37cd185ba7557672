package io.dotcompute.translate.internal.jdk;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A captured string, or a part of one. The compiler makes the first, and relies on the order of the fields. A string that a
 * method takes may be either this or a constant, so only its public methods are used.
 */
@SuppressWarnings({"ReturnValueIgnored", "NonOverridingEquals"})
public final class StringModel {
    /** All of the source's. */
    private final char[] chars;

    private final String source;
    private final int offset;
    private final int length;

    private StringModel(char[] chars, String source, int offset, int length) {
        this.chars = chars;
        this.source = source;
        this.offset = offset;
        this.length = length;
    }

    /** What the host shows in an exception. */
    public static String text(String source, int offset, int length) {
        return source.substring(offset, offset + length);
    }

    private String self() {
        Object self = this;
        return (String) self;
    }

    private char at(int index) {
        return Captured.charAt(chars, offset + index);
    }

    int length() {
        return length;
    }

    boolean isEmpty() {
        return length == 0;
    }

    char charAt(int index) {
        if (index < 0 || index >= length) {
            self().charAt(index);
            throw new StringIndexOutOfBoundsException();
        }
        return at(index);
    }

    int codePointAt(int index) {
        if (index < 0 || index >= length) {
            self().codePointAt(index);
            throw new StringIndexOutOfBoundsException();
        }
        return isPairAt(index, length) ? Character.toCodePoint(at(index), at(index + 1)) : at(index);
    }

    int codePointBefore(int index) {
        if (index < 1 || index > length) {
            self().codePointBefore(index);
            throw new StringIndexOutOfBoundsException();
        }
        return index > 1 && isPairAt(index - 2, length)
                ? Character.toCodePoint(at(index - 2), at(index - 1))
                : at(index - 1);
    }

    private boolean isPairAt(int index, int end) {
        return index + 1 < end && Character.isHighSurrogate(at(index)) && Character.isLowSurrogate(at(index + 1));
    }

    int codePointCount(int from, int to) {
        if (from < 0 || from > to || to > length) {
            self().codePointCount(from, to);
            throw new IndexOutOfBoundsException();
        }
        int count = 0;
        for (int index = from; index < to; index += isPairAt(index, to) ? 2 : 1) {
            count++;
        }
        return count;
    }

    int offsetByCodePoints(int index, int codePoints) {
        int at = index;
        int left = codePoints;
        for (; left > 0 && at >= 0 && at < length; left--) {
            at += isPairAt(at, length) ? 2 : 1;
        }
        for (; left < 0 && at > 0 && at <= length; left++) {
            at -= at > 1 && isPairAt(at - 2, length) ? 2 : 1;
        }
        if (left != 0 || at < 0 || at > length) {
            self().offsetByCodePoints(index, codePoints);
            throw new IndexOutOfBoundsException();
        }
        return at;
    }

    IntStream chars() {
        return IntStream.range(0, length).map(this::at);
    }

    IntStream codePoints() {
        return IntStream.range(0, length)
                .filter(index -> index == 0 || !isPairAt(index - 1, length))
                .map(this::codePointAt);
    }

    char[] toCharArray() {
        char[] copy = new char[length];
        for (int index = 0; index < length; index++) {
            copy[index] = at(index);
        }
        return copy;
    }

    void getChars(int from, int to, char[] target, int start) {
        if (from < 0 || from > to || to > length || start < 0 || start > target.length - (to - from)) {
            self().getChars(from, to, new char[0], start);
            throw new StringIndexOutOfBoundsException();
        }
        for (int index = from; index < to; index++) {
            target[start + index - from] = at(index);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof String text && contentEquals(text);
    }

    boolean contentEquals(CharSequence other) {
        return other.length() == length && holds(0, other, 0, length);
    }

    /** Whether it has these characters of the other at this index. Both ranges exist. */
    private boolean holds(int index, CharSequence other, int from, int count) {
        int same = 0;
        while (same < count && at(index + same) == other.charAt(from + same)) {
            same++;
        }
        return same >= count;
    }

    @Override
    public int hashCode() {
        int hash = 0;
        for (int index = 0; index < length; index++) {
            hash = 31 * hash + at(index);
        }
        return hash;
    }

    int compareTo(Object other) {
        return compareTo((String) other);
    }

    int compareTo(String other) {
        int shorter = Math.min(length, other.length());
        for (int index = 0; index < shorter; index++) {
            if (at(index) != other.charAt(index)) {
                return at(index) - other.charAt(index);
            }
        }
        return length - other.length();
    }

    /** Pairs of surrogates count as code points only if neither string is all Latin-1, as in the JDK. */
    int compareToIgnoreCase(String other) {
        int own = 0;
        int theirs = 0;
        for (; own < length && theirs < other.length(); own++, theirs++) {
            int difference = folded(at(own)) - folded(other.charAt(theirs));
            if (difference != 0 && !isLatin1(self()) && !isLatin1(other)) {
                difference = folded(codePointAround(self(), own)) - folded(codePointAround(other, theirs));
                own += Character.charCount(codePointAt(own)) - 1;
                theirs += Character.charCount(other.codePointAt(theirs)) - 1;
            }
            if (difference != 0) {
                return difference;
            }
        }
        return length - other.length();
    }

    private static boolean isLatin1(String text) {
        return text.chars().allMatch(unit -> unit <= 0xFF);
    }

    private static int codePointAround(String text, int index) {
        return Character.isLowSurrogate(text.charAt(index)) ? text.codePointBefore(index + 1) : text.codePointAt(index);
    }

    boolean equalsIgnoreCase(@Nullable String other) {
        return other != null && other.length() == length && regionMatches(true, 0, other, 0, length);
    }

    boolean regionMatches(int index, String other, int from, int count) {
        return hasRegions(index, other, from, count) && holds(index, other, from, count);
    }

    boolean regionMatches(boolean ignoreCase, int index, String other, int from, int count) {
        if (!ignoreCase || count <= 0 || !hasRegions(index, other, from, count)) {
            return regionMatches(index, other, from, count);
        }
        StringModel own = substring(index, index + count);
        String theirs = other.substring(from, from + count);
        int at = 0;
        while (at < count && folded(own.codePointAt(at)) == folded(theirs.codePointAt(at))) {
            at += Character.charCount(own.codePointAt(at));
        }
        return at >= count;
    }

    private static int folded(int codePoint) {
        return Character.toLowerCase(Character.toUpperCase(codePoint));
    }

    private boolean hasRegions(int index, String other, int from, int count) {
        return index >= 0 && from >= 0 && index <= (long) length - count && from <= (long) other.length() - count;
    }

    boolean startsWith(String prefix) {
        return startsWith(prefix, 0);
    }

    boolean startsWith(String prefix, int index) {
        return regionMatches(index, prefix, 0, prefix.length());
    }

    boolean endsWith(String suffix) {
        return startsWith(suffix, length - suffix.length());
    }

    boolean contains(CharSequence part) {
        return find(part, 0) >= 0;
    }

    int indexOf(String part) {
        return find(part, 0);
    }

    int indexOf(String part, int from) {
        return find(part, Math.max(0, Math.min(from, length)));
    }

    private int find(CharSequence part, int from) {
        for (int index = from; index <= length - part.length(); index++) {
            if (holds(index, part, 0, part.length())) {
                return index;
            }
        }
        return -1;
    }

    int lastIndexOf(String part) {
        return lastIndexOf(part, length);
    }

    int lastIndexOf(String part, int from) {
        int index = Math.min(from, length - part.length());
        while (index >= 0 && !holds(index, part, 0, part.length())) {
            index--;
        }
        return Math.max(index, -1);
    }

    int indexOf(int codePoint) {
        return indexOf(codePoint, 0);
    }

    int indexOf(int codePoint, int from) {
        int index = Math.max(from, 0);
        while (index < length && !has(codePoint, index)) {
            index++;
        }
        return index < length ? index : -1;
    }

    int lastIndexOf(int codePoint) {
        return lastIndexOf(codePoint, length - 1);
    }

    int lastIndexOf(int codePoint, int from) {
        int index = Math.min(from, length - 1);
        while (index >= 0 && !has(codePoint, index)) {
            index--;
        }
        return Math.max(index, -1);
    }

    /** Half of a pair is found too. */
    private boolean has(int codePoint, int index) {
        return at(index) == codePoint
                || (isPairAt(index, length) && Character.toCodePoint(at(index), at(index + 1)) == codePoint);
    }

    StringModel substring(int from) {
        return substring(from, length);
    }

    StringModel substring(int from, int to) {
        if (from < 0 || from > to || to > length) {
            self().substring(from, to);
            throw new StringIndexOutOfBoundsException();
        }
        return to - from == length ? this : new StringModel(chars, source, offset + from, to - from);
    }

    StringModel subSequence(int from, int to) {
        return substring(from, to);
    }

    StringModel trim() {
        return without(unit -> unit <= ' ', true, true);
    }

    // No white space lies outside the basic plane.
    StringModel strip() {
        return without(Character::isWhitespace, true, true);
    }

    StringModel stripLeading() {
        return without(Character::isWhitespace, true, false);
    }

    StringModel stripTrailing() {
        return without(Character::isWhitespace, false, true);
    }

    boolean isBlank() {
        return stripLeading().isEmpty();
    }

    private StringModel without(IntPredicate unwanted, boolean leading, boolean trailing) {
        int from = 0;
        int to = length;
        while (leading && from < to && unwanted.test(at(from))) {
            from++;
        }
        while (trailing && from < to && unwanted.test(at(to - 1))) {
            to--;
        }
        return substring(from, to);
    }
}
