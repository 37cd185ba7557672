package io.dotcompute.queue.internal;

import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.program.internal.BuiltKernel;
import io.dotcompute.program.internal.KernelArguments;
import io.dotcompute.program.internal.KernelInstance;
import java.util.stream.LongStream;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/** A kernel with its arguments and sizes, which any thread may enqueue, any number of times. No global size may be 0. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record PreparedLaunch(
        BuiltKernel kernel,
        KernelArguments arguments,
        long @Nullable [] offset,
        long[] global,
        long @Nullable [] local) {

    public void enqueue(CommandList commands, String name) {
        commands.launch(name, this);
    }

    /** The caller holds the buffers. */
    long enqueue(String name, Session session, long queue, long @Nullable [] waits, boolean signal) {
        try (KernelInstance instance = kernel.borrow()) {
            session.checkOwns(instance.session(), "The kernel");
            instance.send(arguments);
            return session.driver()
                    .launch(queue, instance.handle(), global.length, offset, global, local, waits, signal);
        } catch (DriverException e) {
            long promised = kernel.info().maxWorkGroupSize();
            long items = local == null ? 0 : LongStream.of(local).reduce(1, Math::multiplyExact);
            if (e.code() == CL.CL_INVALID_WORK_GROUP_SIZE || (e.code() == CL.CL_OUT_OF_RESOURCES && items > promised)) {
                throw new IllegalArgumentException(
                        "The driver refused to run kernel " + name + " in groups of " + items + " items. Use at most "
                                + promised,
                        e);
            }
            throw e;
        }
    }
}
