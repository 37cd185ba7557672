package io.dotcompute.device.internal.selftest;

import io.dotcompute.device.internal.Session;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.driver.internal.HostMemory;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.translate.internal.LargeStack;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.jocl.CL;

/** Runs kernels straight on the driver, so that no pool, statistic or profile sees them. For one thread. */
final class KernelRunner implements AutoCloseable {
    private static final long TIMEOUT_NANOS = TimeUnit.MINUTES.toNanos(1);
    /** The host memory of commands that have not been seen to end, which must not be collected. */
    private static final Set<Object> IN_USE = ConcurrentHashMap.newKeySet();

    final Driver driver;
    final long context;
    private final long device;
    private final Map<List<String>, Long> programs = new HashMap<>();
    private final Deque<Runnable> releases = new ArrayDeque<>();
    private long inOrder;

    KernelRunner(Driver driver, long context, long device) {
        this.driver = driver;
        this.context = context;
        this.device = device;
    }

    /** Releases the object on close. */
    long own(long handle, LongConsumer release) {
        releases.push(() -> release.accept(handle));
        return handle;
    }

    long queue(long flags) {
        return own(
                driver.createQueue(context, device, new long[] {CL.CL_QUEUE_PROPERTIES, flags}), driver::releaseQueue);
    }

    long buffer(long bytes) {
        return own(driver.createBuffer(context, bytes, false), driver::releaseBuffer);
    }

    long event(long handle) {
        return own(handle, driver::releaseEvent);
    }

    /** A kernel whose parameters are {@code global const long *in, global long *out}. */
    long kernel(String source, String options, String name) {
        long program = programs.computeIfAbsent(
                List.of(source, options), key -> LargeStack.call(() -> build(source, options)));
        return own(driver.createKernel(program, name), driver::releaseKernel);
    }

    private long build(String source, String options) {
        long program = own(driver.createProgram(context, source), driver::releaseProgram);
        try {
            driver.buildProgram(program, device, (options + " -cl-kernel-arg-info").strip());
        } catch (DriverException e) {
            if (e.code() != CL.CL_BUILD_PROGRAM_FAILURE) {
                throw e;
            }
            throw new WrongAnswer("a valid program did not build ("
                    + driver.buildLog(program, device).lines().limit(3).collect(Collectors.joining(" ")) + ")");
        }
        return program;
    }

    /** The largest group for a kernel that is a power of two and no larger than wanted. */
    int groupSize(long kernel, int wanted) {
        return (int) Long.highestOneBit(
                Math.min(wanted, driver.kernelInfo(kernel, device).maxWorkGroupSize()));
    }

    /** Gives the output, which starts as zeros. */
    long[] run(long kernel, int groups, int groupSize, long[] in, int outLength) {
        long inBytes = (long) in.length * Long.BYTES;
        long outBytes = (long) outLength * Long.BYTES;
        ByteBuffer host = ByteBuffer.allocateDirect((int) (inBytes + outBytes)).order(ByteOrder.nativeOrder());
        host.asLongBuffer().put(in);
        long address = HostMemory.addressOf(host);
        if (inOrder == 0) {
            inOrder = queue(0);
        }
        long queue = inOrder;
        long input = buffer(inBytes);
        long output = buffer(outBytes);
        driver.setArgument(kernel, 0, Long.BYTES, input);
        driver.setArgument(kernel, 1, Long.BYTES, output);
        // A ByteBuffer's hash changes with its contents, and an array's does not.
        Object hold = new ByteBuffer[] {host};
        IN_USE.add(hold);
        driver.write(queue, input, 0, inBytes, address, null, false);
        driver.fill(queue, output, 0, outBytes, Integer.BYTES, 0, null, false);
        driver.launch(
                queue, kernel, 1, null, new long[] {(long) groups * groupSize}, new long[] {groupSize}, null, false);
        await(queue, event(driver.read(queue, output, 0, outBytes, address + inBytes, null, true)));
        IN_USE.remove(hold);
        long[] out = new long[outLength];
        host.asLongBuffer().get(in.length, out);
        return out;
    }

    void await(long queue, long event) {
        if (!endsWithin(queue, event, TIMEOUT_NANOS)) {
            throw new ComputeTimeoutException(
                    "The device did not finish its self-test within " + Waits.describe(TIMEOUT_NANOS));
        }
    }

    boolean endsWithin(long queue, long event, long nanos) {
        driver.flush(queue);
        long start = System.nanoTime();
        int status;
        while ((status = driver.eventStatus(event)) > Driver.COMPLETE) {
            if (System.nanoTime() - start > nanos) {
                return false;
            }
            if (Thread.currentThread().isInterrupted()) {
                throw Waits.interrupted("the device's self-test");
            }
            LockSupport.parkNanos(100_000);
        }
        if (status < Driver.COMPLETE) {
            throw new DriverException("A command of the self-test", status);
        }
        return true;
    }

    @Override
    public void close() {
        while (!releases.isEmpty()) {
            Session.quietly(releases.pop());
        }
    }
}
