package io.dotcompute.translate.internal.frontend;

import java.util.Set;
import java.util.stream.Collectors;

/** Runs the static initialisers of the classes that one translation uses, as the JVM would before their code. */
public final class ClassInitialization {
    private final Set<Class<?>> inProgress = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
            .walk(frames -> frames.filter(frame -> frame.getMethodName().equals("<clinit>"))
                    .map(StackWalker.StackFrame::getDeclaringClass)
                    .collect(Collectors.toSet()));
    private boolean usedUnfinishedClass;

    /** Whether the thread that made this is inside a static initialiser. */
    public boolean isInProgress() {
        return !inProgress.isEmpty();
    }

    /** If so, the constants that were read may yet change, and other threads would block in that class's code. */
    boolean usedUnfinishedClass() {
        return usedUnfinishedClass;
    }

    void ensure(Class<?> type) {
        // A class's initialisation begins with that of its supertypes.
        usedUnfinishedClass |= inProgress.stream().anyMatch(unfinished -> unfinished.isAssignableFrom(type));
        try {
            Class.forName(type.getName(), true, type.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("The loader of " + type.getName() + " no longer finds it", e);
        }
    }
}
