package io.dotcompute.translate.internal.host;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The host's objects that a kernel uses, though they need not reach the device.
 *
 * @param receivers those whose fields it reads or whose methods it calls
 * @param shown those that it gives to an exception
 */
public record HostUses(List<HostPath> receivers, List<HostPath> shown) {
    private static final Object[] NONE = {};

    /** Stands for a value whose path has a null on it, which matters only if an item throws. */
    private record Unreadable(BadArgumentException cause) {}

    /** The kernel's own bytecode would read a proxy's empty fields, and look for a scoped target on another thread. */
    public boolean includeProxy(@Nullable Object[] arguments) {
        for (HostPath path : receivers) {
            Object receiver = tryRead(path, arguments);
            if (receiver != null && Proxies.isProxy(receiver.getClass())) {
                return true;
            }
        }
        return false;
    }

    /** For the caller's thread: on the one that makes the exception, a scoped proxy would lead to another target. */
    public @Nullable Object[] readShown(@Nullable Object[] arguments) {
        @Nullable Object[] values = shown.isEmpty() ? NONE : new Object[shown.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = tryRead(shown.get(i), arguments);
        }
        return values;
    }

    /** One of the values of {@link #readShown}. */
    public static @Nullable Object require(@Nullable Object shown) {
        if (shown instanceof Unreadable unreadable) {
            throw unreadable.cause;
        }
        return shown;
    }

    private static @Nullable Object tryRead(HostPath path, @Nullable Object[] arguments) {
        try {
            return path.read(arguments);
        } catch (BadArgumentException e) {
            return new Unreadable(e);
        }
    }
}
