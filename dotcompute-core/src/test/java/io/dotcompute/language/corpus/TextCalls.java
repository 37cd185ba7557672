package io.dotcompute.language.corpus;

import static io.dotcompute.language.corpus.Entry.real;
import static io.dotcompute.language.corpus.Entry.whole;
import static io.dotcompute.language.corpus.Sample.bit;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.commons.codec.language.Soundex;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.apache.commons.text.similarity.HammingDistance;
import org.apache.commons.text.similarity.JaroWinklerSimilarity;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.commons.text.similarity.LongestCommonSubsequence;
import org.apache.lucene.util.UnicodeUtil;

/** Calls on captured strings, into the JDK and five libraries. */
final class TextCalls {
    private static final String[] NAMES = {
        "Martha",
        "MARHTA",
        "martha",
        "Dwayne",
        "Duane",
        "Dixon",
        "Dicksonx",
        "",
        "  ",
        " Jones ",
        "Johnson",
        "Müller",
        "Mueller",
        "STRAßE",
        "İpek",
        "Σοφία",
        "山田太郎",
        "𐐀𐐨 😀",
        "O'Neil-Smith",
        "anna@example.org",
        "12345"
    };

    private static final String[] NUMBERS = {
        "0", "7", "-42", "+15", "2147483647", "-2147483648", "2147483648", "007", "123456", "٤٢", "3.25", "x1", "99"
    };

    private TextCalls() {}

    private static String first(Sample s) {
        return NAMES[Math.floorMod(s.a(), NAMES.length)];
    }

    private static String second(Sample s) {
        return NAMES[s.n() % NAMES.length];
    }

    private static String number(Sample s) {
        return NUMBERS[s.n() % NUMBERS.length];
    }

    static List<Entry> entries() {
        LevenshteinDistance bounded = new LevenshteinDistance(3);
        Pattern address = Pattern.compile("\\w+@\\w+\\.\\w+");
        return List.of(
                whole(
                        "LevenshteinDistance",
                        s -> LevenshteinDistance.getDefaultInstance().apply(first(s), second(s))),
                whole("LevenshteinDistance with a threshold", s -> bounded.apply(first(s), second(s))),
                whole("DamerauLevenshteinDistance", s -> new DamerauLevenshteinDistance().apply(first(s), second(s)))
                        .refused("compare boxes"),
                real("JaroWinklerSimilarity", s -> new JaroWinklerSimilarity().apply(first(s), second(s))),
                whole(
                        "HammingDistance",
                        s -> new HammingDistance()
                                .apply(first(s).substring(0, 2), second(s).substring(0, 2))),
                whole("LongestCommonSubsequence", s -> new LongestCommonSubsequence().apply(first(s), second(s))),
                whole(
                        "StringUtils.isBlank",
                        s -> bit(StringUtils.isBlank(first(s))) + 2 * bit(StringUtils.isNumeric(first(s)))),
                whole("StringUtils.countMatches", s -> StringUtils.countMatches(first(s), "n")),
                whole("StringUtils.indexOfDifference", s -> StringUtils.indexOfDifference(first(s), second(s))),
                whole(
                        "StringUtils.substringBefore",
                        s -> StringUtils.substringBefore(first(s), "a").hashCode()),
                whole("Strings.CI.contains", s -> bit(Strings.CI.contains(first(s), "AR"))),
                whole("NumberUtils.toInt", s -> NumberUtils.toInt(number(s), -1)),
                whole("Soundex", s -> Soundex.US_ENGLISH.soundex(first(s)).hashCode())
                        .refused("String.toUpperCase"),
                whole("MurmurHash3 of UTF-8", s -> MurmurHash3.hash32x86(first(s).getBytes(UTF_8)))
                        .refused("String.getBytes"),
                whole(
                        "CharMatcher.countIn",
                        s -> CharMatcher.inRange('a', 'm')
                                .or(CharMatcher.whitespace())
                                .countIn(first(s))),
                whole("Ascii.equalsIgnoreCase", s -> bit(Ascii.equalsIgnoreCase(first(s), second(s)))),
                whole("Utf8.encodedLength", s -> Utf8.encodedLength(first(s))),
                whole(
                        "Hashing.hashUnencodedChars",
                        s -> Hashing.murmur3_32_fixed()
                                .hashUnencodedChars(first(s))
                                .asInt()),
                whole("Longs.tryParse", s -> {
                    Long parsed = Longs.tryParse(number(s));
                    return parsed == null ? -1 : parsed;
                }),
                whole(
                        "UnicodeUtil.calcUTF16toUTF8Length",
                        s -> UnicodeUtil.calcUTF16toUTF8Length(first(s), 0, first(s).length())),
                whole("Integer.parseInt", s -> Integer.parseInt(number(s))),
                whole("String.compareToIgnoreCase", s -> first(s).compareToIgnoreCase(second(s))),
                whole(
                        "String.codePoints",
                        s -> first(s).codePoints().filter(Character::isLetter).count()),
                whole("switch on a trimmed string", s -> switch (first(s).trim()) {
                    case "Jones", "Johnson" -> 1;
                    case "" -> 2;
                    default -> 3;
                }),
                whole(
                                "String.toLowerCase",
                                s -> bit(first(s).toLowerCase(Locale.ROOT).equals("martha")))
                        .refused("String.toLowerCase"),
                whole("Pattern.matcher", s -> bit(address.matcher(first(s)).matches()))
                        .refused("Pattern.matcher"));
    }
}
