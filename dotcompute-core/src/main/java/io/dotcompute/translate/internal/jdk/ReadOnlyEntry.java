package io.dotcompute.translate.internal.jdk;

import java.util.Map.Entry;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An entry that a kernel may not change. */
abstract class ReadOnlyEntry implements Entry<@Nullable Object, @Nullable Object> {
    @Override
    public @Nullable Object setValue(@Nullable Object value) {
        throw Captured.change();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Entry<?, ?> entry
                && Objects.equals(getKey(), entry.getKey())
                && Objects.equals(getValue(), entry.getValue());
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(getKey()) ^ Objects.hashCode(getValue());
    }
}
