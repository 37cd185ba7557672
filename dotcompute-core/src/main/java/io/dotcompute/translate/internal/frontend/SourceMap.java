package io.dotcompute.translate.internal.frontend;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;

/**
 * A class's source map (JSR 45). Kotlin numbers inlined code with lines past the end of the file. The map's first stratum
 * says where that code was written, and the second where it was called.
 */
final class SourceMap {
    private static final Pattern FILE = Pattern.compile("(?:\\+ )?(\\d{1,9}) (.+)");
    private static final Pattern LINES =
            Pattern.compile("(\\d{1,9})#(\\d{1,9})(?:,(\\d{1,9}))?:(\\d{1,9})(?:,(\\d{1,9}))?");

    /** Each of {@code count} lines of the file, from {@code first}, has become {@code step} lines from {@code start}. */
    private record Range(String file, int first, int count, int start, int step) {}

    private final @Nullable String file;
    private final List<Range> ranges = new ArrayList<>();

    SourceMap(ClassNode type) {
        file = type.sourceFile;
        Map<String, String> files = new HashMap<>();
        for (String row : type.sourceDebug == null
                ? List.<String>of()
                : type.sourceDebug.lines().toList()) {
            Matcher named = FILE.matcher(row);
            Matcher lines = LINES.matcher(row);
            if (named.matches()) {
                files.put(named.group(1), named.group(2));
            } else if (lines.matches() && files.containsKey(lines.group(2))) {
                ranges.add(new Range(
                        files.get(lines.group(2)),
                        number(lines, 1),
                        number(lines, 3),
                        number(lines, 4),
                        number(lines, 5)));
            }
        }
    }

    private static int number(Matcher lines, int group) {
        return lines.group(group) == null ? 1 : Integer.parseInt(lines.group(group));
    }

    /** As in {@code Pricing.kt:12}: where a line was written if that is this file, else where it was called. */
    @Nullable
    String placeOf(int line) {
        String place = null;
        for (Range range : ranges) {
            if (line >= range.start && line - range.start < (long) range.count * range.step) {
                place = range.file + ":" + (range.first + (line - range.start) / range.step);
                if (range.file.equals(file)) {
                    break;
                }
            }
        }
        return place;
    }
}
