package io.dotcompute.program.internal;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** NVIDIA's log ignores {@code #line}, and counts the lines of the text that it was given, includes and all. */
final class BuildLog {
    private static final Pattern PLACE = Pattern.compile("<kernel>:(\\d{1,9}):");
    private static final Pattern LINE_MARK = Pattern.compile("#line (\\d{1,9}) \"([^\"]*)\"");

    private BuildLog() {}

    static String withUsersLines(String log, String source) {
        List<String> lines = source.lines().toList();
        return PLACE.matcher(log)
                .replaceAll(place -> Matcher.quoteReplacement(locate(Integer.parseInt(place.group(1)), lines) + ":"));
    }

    private static String locate(int line, List<String> lines) {
        for (int above = Math.min(line - 1, lines.size()); above > 0; above--) {
            Matcher mark = LINE_MARK.matcher(lines.get(above - 1));
            if (mark.matches()) {
                return mark.group(2) + ":" + (Integer.parseInt(mark.group(1)) + line - above - 1);
            }
        }
        return "source:" + line;
    }
}
