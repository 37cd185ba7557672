package io.dotcompute.launch.internal.kernel;

import io.dotcompute.device.internal.Internals;
import io.dotcompute.program.KernelHandle;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A kernel that is launched by name or by handle. */
public abstract sealed class NamedKernel implements KernelHandle permits MethodKernel, SourceKernel {
    private final String program;
    private final String bareName;
    private volatile boolean closed;

    NamedKernel(String program, String bareName) {
        this.program = program;
        this.bareName = bareName;
    }

    public static NamedKernel of(KernelHandle handle) {
        return Internals.unwrap(handle, NamedKernel.class, "KernelHandle");
    }

    public final String bareName() {
        return bareName;
    }

    @Override
    public final String fullName() {
        return program + "." + bareName;
    }

    /** Every name that it answers to. */
    public final Set<String> names() {
        return Set.copyOf(List.of(bareName, name(), fullName()));
    }

    /** Null for OpenCL C on the JVM device, where no driver has read it. */
    public abstract @Nullable Signature signature();

    abstract Call bind(@Nullable Object[] arguments);

    public final Call call(@Nullable Object[] arguments) {
        checkOpen();
        return bind(arguments);
    }

    final void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The program of kernel " + name() + " is closed");
        }
    }

    public final void retire() {
        closed = true;
    }

    @Override
    public final String toString() {
        return fullName();
    }
}
