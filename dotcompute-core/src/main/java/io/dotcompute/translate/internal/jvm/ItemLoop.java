package io.dotcompute.translate.internal.jvm;

import io.dotcompute.error.internal.Throwables;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.ItemKernel2D;
import io.dotcompute.kernel.ItemKernel3D;
import io.dotcompute.kernel.internal.CurrentItem;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** A template. Each kernel gets a copy of this class, so that the JIT compiler sees one target and inlines it. */
final class ItemLoop implements ItemRunner {
    private static final @Nullable MethodHandle METHOD = DirectJvmKernel.methodOf(MethodHandles.lookup());

    @Override
    public void run(
            Object subject,
            int dimensions,
            int from,
            int to,
            int y,
            int z,
            @Nullable CurrentItem item,
            Failures failures) {
        int x = from;
        try {
            for (; x < to; x++) {
                if (item != null) {
                    item.moveTo(x, y, z);
                }
                if (METHOD != null) {
                    METHOD.invokeExact((Object[]) subject);
                } else if (dimensions == 1) {
                    ((ItemKernel) subject).run(x);
                } else if (dimensions == 2) {
                    ((ItemKernel2D) subject).run(x, y);
                } else {
                    ((ItemKernel3D) subject).run(x, y, z);
                }
            }
        } catch (Throwable thrown) {
            throw Throwables.rethrow(failures.explain(thrown, x, y, z));
        }
    }
}
