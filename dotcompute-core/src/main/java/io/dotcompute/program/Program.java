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
     * Closes the program. Launches that have begun continue. Later launches by handle throw
     * {@link IllegalStateException}. The kernels' names are removed, unless another open program was compiled from the
     * same code.
     */
    @Override
    void close();
}
