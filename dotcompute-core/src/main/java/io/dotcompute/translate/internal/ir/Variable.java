package io.dotcompute.translate.internal.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A mutable slot. Compared by identity.
 */
public final class Variable {
    private final Type type;
    private final @Nullable String name;
    private final List<Memory> targets;

    public Variable(Type type, @Nullable String name, List<Memory> targets) {
        this.type = type;
        this.name = name;
        this.targets = new ArrayList<>(targets);
    }

    public Type type() {
        return type;
    }

    public @Nullable String name() {
        return name;
    }

    /** What it may point to, if it is a pointer. */
    public List<Memory> targets() {
        return targets;
    }

    /** Returns whether any was new. */
    public boolean addTargets(List<Memory> more) {
        return targets.addAll(
                more.stream().filter(memory -> !targets.contains(memory)).toList());
    }

    @Override
    public String toString() {
        return String.valueOf(name);
    }
}
