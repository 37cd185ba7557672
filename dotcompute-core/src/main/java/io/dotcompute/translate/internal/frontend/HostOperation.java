package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.ir.Fault;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that the host does to make an exception or its message. Compared by identity. */
final class HostOperation {
    interface Body {
        @Nullable
        Object apply(@Nullable Object[] operands) throws Throwable;
    }

    private final Class<?> type;
    final boolean exact;
    final List<Class<?>> parameters;
    final Body body;

    /** Set if this stands for the exception of a failed check, whose operands are the check's. */
    final @Nullable Fault fault;

    /** @param exact whether the result is never null, and has exactly this class */
    HostOperation(Class<?> type, boolean exact, List<Class<?>> parameters, Body body, @Nullable Fault fault) {
        this.type = type;
        this.exact = exact;
        this.parameters = parameters;
        this.body = body;
        this.fault = fault;
    }

    Class<?> type() {
        return type;
    }
}
