package io.dotcompute.launch.internal.jvm;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.launch.internal.scope.ScopeBufferCache;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.PackedArray;
import java.lang.reflect.Array;
import java.util.IdentityHashMap;
import java.util.List;

/** The JVM device writes Java arrays in place, so a scope keeps what they held, to put it back if it fails. */
public final class UndoLog {
    private final IdentityHashMap<Object, Runnable> undo = new IdentityHashMap<>();

    public void keep(List<ArrayArgument> arrays) {
        for (ArrayArgument array : arrays) {
            if (array.written() && !(array.data() instanceof DeviceArray)) {
                undo.computeIfAbsent(ScopeBufferCache.sourceOf(array), source -> snapshot(array));
            }
        }
    }

    private static Runnable snapshot(ArrayArgument array) {
        Object data = array.data();
        if (data instanceof PackedArray packed) {
            Object flat = packed.pack();
            return () -> packed.unpack(flat);
        }
        int length = (int) array.length();
        Object copy = Array.newInstance(array.type().primitive(), length);
        System.arraycopy(data, 0, copy, 0, length);
        return () -> System.arraycopy(copy, 0, data, 0, length);
    }

    public void forget(Object array) {
        undo.remove(array);
    }

    public void forgetAll() {
        undo.clear();
    }

    public void restore() {
        undo.values().forEach(Runnable::run);
        undo.clear();
    }
}
