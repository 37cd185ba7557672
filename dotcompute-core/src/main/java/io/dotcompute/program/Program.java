package io.dotcompute.program;

import java.util.List;

/** Compiled kernels. Safe from many threads. Only DotCompute implements this interface. */
public interface Program extends AutoCloseable {
    /**
     * Its kernels, which are valid until it is closed.
     *
     * @throws IllegalStateException after close
     */
    List<KernelHandle> kernels();

    /**
     * The kernel of a bare or a full name.
     *
     * @throws IllegalArgumentException if there is no such kernel; the message lists those there are
     * @throws IllegalStateException after close
     */
    KernelHandle kernel(String name);

    /**
     * Launches that have begun go on. Later ones by handle throw {@link IllegalStateException}, and the names are gone,
     * unless the same code has been compiled again and that program is open.
     */
    @Override
    void close();
}
