package io.dotcompute.device.internal.selftest;

import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.Driver;
import java.util.concurrent.TimeUnit;
import org.jocl.CL;

/** Whether a barrier on an out-of-order queue holds back a later marker and a later command, each with a wait list. */
final class OrderCheck {
    /** A driver that lets the marker overtake does so at once. */
    private static final long WATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private OrderCheck() {}

    static void run(KernelRunner runner, boolean waitForBarrier) {
        Driver driver = runner.driver;
        long queue = runner.queue(CL.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
        long buffer = runner.buffer(Integer.BYTES);
        long open = runner.event(driver.createUserEvent(runner.context));
        long closed = runner.event(driver.createUserEvent(runner.context));
        long marker;
        long fill;
        boolean overtook;
        try {
            try {
                long barrier = runner.event(driver.barrier(queue, new long[] {closed}));
                marker = runner.event(
                        driver.marker(queue, waitForBarrier ? new long[] {open, barrier} : new long[] {open}));
                fill = runner.event(driver.fill(queue, buffer, 0, Integer.BYTES, 1, 0, new long[] {open}, true));
            } finally {
                driver.setUserEventStatus(open, Driver.COMPLETE);
            }
            overtook = runner.endsWithin(queue, marker, WATCH_NANOS) || runner.endsWithin(queue, fill, 0);
        } finally {
            Session.quietly(() -> driver.setUserEventStatus(closed, Driver.COMPLETE));
        }
        runner.await(queue, marker);
        runner.await(queue, fill);
        if (overtook) {
            throw new WrongAnswer("a command with a wait list overtook a barrier on an out-of-order queue");
        }
    }
}
