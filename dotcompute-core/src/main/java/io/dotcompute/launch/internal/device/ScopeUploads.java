package io.dotcompute.launch.internal.device;

import io.dotcompute.launch.internal.kernel.PlannedLaunch;
import io.dotcompute.launch.internal.scope.ScopeBufferCache;

/** The uploads of a launch in a scope, apart from the launch. */
public final class ScopeUploads {
    private ScopeUploads() {}

    /** After this, the scope's copies of the launch's Java arrays hold what the kernel will read. */
    public static void run(PlannedLaunch planned, ScopeBufferCache buffers) {
        buffers.refresh(new ArrayBindings(planned, buffers, false));
    }
}
