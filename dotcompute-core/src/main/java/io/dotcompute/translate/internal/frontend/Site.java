package io.dotcompute.translate.internal.frontend;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A place in the kernel with its calls inlined, which is the same object in every pass. It keeps what earlier passes have
 * learned of that place.
 */
final class Site {
    /** For a loop, or a recursive method's parameters: how the value in each slot may differ from the first one. */
    final Map<Integer, Value> carried = new HashMap<>();

    /** For a recursive method: what it may hand back. */
    final Map<Integer, Value> returned = new HashMap<>();

    /** For a recursive method: the kinds of object, made before a call, in which the call writes these parts. */
    final Map<Object, Set<Integer>> written = new HashMap<>();

    boolean recursive;

    /** For a recursive method: whether a handler in it may catch what a deeper call throws. */
    boolean catches;

    private final Map<Object, Site> children = new HashMap<>();
    private @Nullable HostOperation operation;

    Site child(Object key) {
        return children.computeIfAbsent(key, unused -> new Site());
    }

    HostOperation operation(Supplier<HostOperation> maker) {
        if (operation == null) {
            operation = maker.get();
        }
        return operation;
    }
}
