package io.dotcompute.compiler.internal;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads OpenCL C and expands its includes, since no driver can see into a jar. */
final class SourceText {
    private static final int MAX_CHARACTERS = 16 << 20;
    private static final int MAX_INCLUDE_DEPTH = 64;
    private static final Pattern INCLUDE = Pattern.compile("\\s*#\\s*include\\s*[\"<]([^\">:]+)[\">]\\s*");
    private static final Pattern ONCE = Pattern.compile("\\s*#\\s*pragma\\s+once\\s*");
    private static final Pattern COMMENT_OR_STRING =
            Pattern.compile("\"(?:[^\"\\\\\n]++|\\\\.)*+\"|//[^\n]*|/\\*[\\s\\S]*?\\*/");
    private static final Pattern KERNEL =
            Pattern.compile("\\b(?:__)?kernel\\b[^;{]*?\\bvoid\\b[^;{]*?(?<![\\w(])(?!__attribute__)(\\w+)\\s*\\(");

    private final StringBuilder out = new StringBuilder();
    private final Deque<String> open = new ArrayDeque<>();
    private final List<String> guarded = new ArrayList<>();

    private SourceText() {}

    static String of(String source) {
        SourceText text = new SourceText();
        text.expand(source, null);
        return text.out.toString();
    }

    static String of(URL resource) {
        String source = read(resource);
        if (source == null) {
            throw new IllegalArgumentException("There is no resource " + resource);
        }
        SourceText text = new SourceText();
        text.expand(source, resource);
        return text.out.toString();
    }

    static @Nullable URL onClassPath(String path) {
        ClassLoader loader = Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), SourceText.class.getClassLoader());
        return loader.getResource(path.strip().replaceFirst("^(classpath:)?/*", ""));
    }

    static String fileName(URL resource) {
        String path = resource.getPath();
        return URLDecoder.decode(path.substring(path.lastIndexOf('/') + 1).replace("+", "%2B"), StandardCharsets.UTF_8);
    }

    /** The kernels that the text seems to declare, for use when there is no driver to ask. */
    static List<String> kernelNames(String source) {
        return KERNEL.matcher(withoutComments(source))
                .results()
                .map(match -> match.group(1))
                .distinct()
                .toList();
    }

    /** Keeps the line numbers unchanged. */
    private static String withoutComments(String source) {
        return COMMENT_OR_STRING
                .matcher(source)
                .replaceAll(match -> match.group().startsWith("\"")
                        ? "$0"
                        : " " + match.group().replaceAll("[^\n]", ""));
    }

    private void expand(String text, @Nullable URL from) {
        String source = (text.startsWith("\uFEFF") ? text.substring(1) : text)
                .replace("\r\n", "\n")
                .replace('\r', '\n');
        String[] lines = source.split("\n", -1);
        String[] code = withoutComments(source).split("\n", -1);
        String place = from == null ? "" : from.toExternalForm();
        boolean once = from != null
                && Stream.of(code).anyMatch(line -> ONCE.matcher(line).matches());
        open.push(place);
        if (once) {
            if (!guarded.contains(place)) {
                guarded.add(place);
            }
            String guard = "DC_INCLUDED_" + guarded.indexOf(place);
            out.append("#ifndef ")
                    .append(guard)
                    .append("\n#define ")
                    .append(guard)
                    .append('\n');
        }
        if (from != null) {
            markLine(1, from);
        }
        for (int i = 0; i < lines.length; i++) {
            Matcher include = INCLUDE.matcher(code[i]);
            if (include.matches() && include(include.group(1).replace('\\', '/'), from)) {
                out.append('\n');
                markLine(i + 2, from);
                // What follows the directive may open a comment.
                int comment = lines[i].lastIndexOf("/*");
                out.append(comment >= 0 && lines[i].indexOf("*/", comment) < 0 ? "/* " : "");
            } else {
                out.append(ONCE.matcher(code[i]).matches() ? "" : lines[i]).append(i + 1 < lines.length ? "\n" : "");
            }
            if (out.length() > MAX_CHARACTERS) {
                throw tooLong();
            }
        }
        out.append(once ? "\n#endif" : "");
        open.pop();
    }

    private static IllegalArgumentException tooLong() {
        return new IllegalArgumentException("The OpenCL C is past the limit of " + MAX_CHARACTERS + " characters or "
                + MAX_INCLUDE_DEPTH + " nested includes");
    }

    /** Makes the driver's log name the user's file and line. */
    private void markLine(int line, @Nullable URL file) {
        out.append("#line ")
                .append(line)
                .append(" \"")
                .append(file == null ? "source" : fileName(file).replaceAll("[^\\w.-]", "_"))
                .append("\"\n");
    }

    /** False if the file is not found, and so left to the driver. */
    private boolean include(String name, @Nullable URL from) {
        URL[] places = {from == null || name.startsWith("/") ? null : beside(from, name), onClassPath(name)};
        for (URL place : places) {
            if (place == null) {
                continue;
            }
            // A file that includes itself does so behind a guard.
            if (open.contains(place.toExternalForm())) {
                return true;
            }
            String text = read(place);
            if (text != null) {
                if (open.size() > MAX_INCLUDE_DEPTH) {
                    throw tooLong();
                }
                expand(text, place);
                return true;
            }
        }
        return false;
    }

    private static @Nullable URL beside(URL file, String name) {
        try {
            // In a jar's URL, a following ".." would cancel the "." instead of the folder before it.
            return new URL(file, name.replaceAll("(?<![^/])\\./+", ""));
        } catch (MalformedURLException e) {
            return null;
        }
    }

    private static @Nullable String read(URL resource) {
        try {
            URLConnection connection = resource.openConnection();
            connection.setUseCaches(false);
            try (InputStream in = connection.getInputStream()) {
                byte[] bytes = in.readNBytes(MAX_CHARACTERS + 1);
                if (bytes.length > MAX_CHARACTERS) {
                    throw tooLong();
                }
                return new String(bytes, StandardCharsets.UTF_8);
            }
        } catch (FileNotFoundException e) {
            return null;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + resource, e);
        }
    }
}
