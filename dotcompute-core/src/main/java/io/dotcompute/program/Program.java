package io.dotcompute.program;

import java.util.List;

/** Compiled kernels. Safe from many threads. Only DotCompute implements this interface. */
public interface Program extends AutoCloseable {
    List<KernelHandle> kernels();

    /** @throws IllegalArgumentException if there is no such kernel; the message lists those there are */
    KernelHandle kernel(String name);

    /** Launches that have begun go on. Later ones throw {@link IllegalStateException}. */
    @Override
    void close();
}
