package io.dotcompute.translate.internal.jdk;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sees through the unmodifiable, synchronized and checked wrappers of {@link Collections}. Their fields are closed, but
 * serialization shows them.
 */
final class Wrappers {
    private static final Set<String> PREFIXES = Set.of("Unmodifiable", "Synchronized", "Checked", "SetFromMap");

    private Wrappers() {}

    /** Stops at the first object that is not a wrapper. */
    private static final class Finder extends ObjectOutputStream {
        private @Nullable Object found;

        Finder() throws IOException {
            super(OutputStream.nullOutputStream());
            enableReplaceObject(true);
        }

        @Override
        protected @Nullable Object replaceObject(Object object) {
            if (found == null && !isWrapper(object.getClass())) {
                found = object;
            }
            return found == null ? object : null;
        }
    }

    static boolean isWrapper(Class<?> type) {
        return type.getNestHost() == Collections.class && PREFIXES.stream().anyMatch(type.getSimpleName()::startsWith);
    }

    /** The innermost collection, or the object that it is serialized as. */
    static Object unwrap(Object collection) {
        if (!isWrapper(collection.getClass())) {
            return collection;
        }
        try (Finder finder = new Finder()) {
            finder.writeObject(collection);
            return finder.found == null ? collection : finder.found;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
