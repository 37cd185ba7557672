package io.dotcompute.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dotcompute.device.Device;
import io.dotcompute.event.UserEvent;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.rig.Rig;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A waiting virtual thread is pinned by a monitor or a native frame, which any JDK can show of a platform thread. */
@Timeout(60)
class VirtualThreadsTest {
    @Test
    void waitsParkWithoutAMonitor() throws Exception {
        try (Rig rig = new Rig(Device.jvm())) {
            StreamPool queues = rig.queues(pool -> pool.maxQueues(1));
            MemoryPoolManager memory = rig.memory(pool -> pool.maxBytes(64));
            rig.own(queues.acquire());
            rig.own(memory.acquire(64));
            UserEvent gate = rig.gate();
            for (Runnable wait :
                    List.<Runnable>of(queues::acquire, () -> memory.acquire(1), () -> gate.await(Rig.PATIENCE))) {
                AtomicReference<Throwable> ending = new AtomicReference<>();
                Thread waiter = new Thread(() -> ending.set(catchThrowable(wait::run)));
                waiter.start();
                Rig.eventually(() -> {
                    ThreadInfo info = ManagementFactory.getThreadMXBean()
                            .getThreadInfo(new long[] {waiter.getId()}, true, false)[0];
                    assertThat(List.of(info.getStackTrace()))
                            .first()
                            .extracting(StackTraceElement::getMethodName)
                            .isEqualTo("park");
                    assertThat(info.getStackTrace())
                            .filteredOn(StackTraceElement::isNativeMethod)
                            .hasSize(1);
                    assertThat(info.getLockedMonitors()).isEmpty();
                });
                waiter.interrupt();
                waiter.join();
                assertThat(ending.get()).hasCauseInstanceOf(InterruptedException.class);
            }
        }
    }
}
