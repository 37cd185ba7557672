package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.table.Profile;
import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Which captured objects must keep their identity in tables. Learning of one changes where objects lie, so the translation
 * then starts again without its {@link Hints}.
 */
final class Sharing {
    static final class Restart extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Restart() {
            super(null, null, false, false);
        }
    }

    final Profile profile;
    final int argumentCount;
    private final Set<Field> written = new HashSet<>();
    private final Set<Class<?>> recursive = new HashSet<>();

    /** The fields that a library writes in objects that all items share, each with its object's path. */
    private final Set<Map.Entry<HostPath, Field>> libraryState = new HashSet<>();

    Sharing(Profile profile, int argumentCount) {
        this.profile = profile;
        this.argumentCount = argumentCount;
    }

    boolean isWritten(Field field) {
        return written.contains(field);
    }

    /** Whether an object that is declared so may be of a recursive class. */
    boolean mayBeRecursive(Class<?> declared) {
        return recursive.stream()
                .anyMatch(type ->
                        type.isAssignableFrom(declared) || declared.isAssignableFrom(type) || declared.isInterface());
    }

    boolean isRecursive(Class<?> exact) {
        return recursive.stream().anyMatch(type -> type.isAssignableFrom(exact));
    }

    void requireShared(Class<?> type) {
        restartIf(profile.share(type));
    }

    void requireWritten(Field field) {
        profile.share(field.getDeclaringClass());
        restartIf(written.add(field));
    }

    void requireLibraryState(HostPath owner, Field field) {
        restartIf(libraryState.add(Map.entry(owner, field)));
    }

    boolean isLibraryState(HostPath owner, Field field) {
        return libraryState.contains(Map.entry(owner, field));
    }

    void requireRecursive(Class<?> type) {
        profile.share(type);
        restartIf(recursive.add(type));
    }

    private static void restartIf(boolean learned) {
        if (learned) {
            throw new Restart();
        }
    }
}
