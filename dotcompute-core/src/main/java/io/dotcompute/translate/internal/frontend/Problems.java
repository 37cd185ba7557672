package io.dotcompute.translate.internal.frontend;

import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.translate.internal.ir.Position;
import io.dotcompute.translate.internal.ir.Refusal;
import io.dotcompute.translate.internal.jdk.Models;
import java.net.URL;
import java.security.CodeSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All that one pass finds wrong with a kernel. */
final class Problems {
    private static final int MOST_LISTED = 20;

    private final Map<List<Object>, String> messages = new LinkedHashMap<>();
    private @Nullable URL usersLocation;

    /**
     * Whether the user can change a class: it lies in a folder, or in the same jar as the first class that was asked about,
     * ours aside.
     */
    boolean isUsers(Class<?> type) {
        URL location = locationOf(type);
        if (location == null || ClassFiles.isJdk(type) || Models.isModel(type)) {
            return location == null && !ClassFiles.isJdk(type);
        }
        if (usersLocation == null && !isSame(location, locationOf(Problems.class))) {
            usersLocation = location;
        }
        return isSame(location, usersLocation)
                || (location.getProtocol().equals("file") && location.getPath().endsWith("/"));
    }

    private static @Nullable URL locationOf(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        return source == null ? null : source.getLocation();
    }

    private static boolean isSame(URL location, @Nullable URL other) {
        return other != null && location.toString().equals(other.toString());
    }

    /** @param usersLine the innermost line of the user's that leads to the problem */
    void add(Problem problem, Position usersLine) {
        if (!problem.what.isEmpty()) {
            messages.putIfAbsent(
                    List.of(usersLine.toString(), problem.what),
                    Refusal.describe(usersLine, problem.at, problem.what, problem.remedy));
        }
    }

    void throwIfAny() {
        if (!messages.isEmpty()) {
            String listed = messages.values().stream().limit(MOST_LISTED).collect(Collectors.joining("\n"));
            int more = messages.size() - MOST_LISTED;
            throw new KernelTranslationException(more > 0 ? listed + "\nAnd " + more + " more problems." : listed);
        }
    }
}
