package io.dotcompute.event.internal;

import static io.dotcompute.rig.Rig.PATIENCE;
import static io.dotcompute.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.device.Context;
import io.dotcompute.device.DeviceType;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.error.DeviceLostException;
import io.dotcompute.event.Event;
import io.dotcompute.event.UserEvent;
import io.dotcompute.rig.FaultyDriver;
import io.dotcompute.rig.Rig;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jocl.CL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class BlockingWaiterTest {
    private static final String DRIVERS_WAIT = "awaitEnd";

    /** The real driver, whose device claims to be of this type. */
    private static Rig rig(DeviceType type) {
        return new Rig(new FaultyDriver(Rig.openCl()), Rig.describedAs(type));
    }

    private static CompletableFuture<Void> awaitElsewhere(Event event) {
        return CompletableFuture.runAsync(() -> event.await(PATIENCE), task -> new Thread(task).start());
    }

    private static CompletableFuture<Void> handedOver(Rig rig, Event event) {
        CompletableFuture<Void> wait = awaitElsewhere(event);
        eventually(() -> assertThat(rig.driver.calls(DRIVERS_WAIT)).isPositive());
        return wait;
    }

    @Test
    void aWaitForAGpuIsNotHandedOver() throws Exception {
        try (Rig rig = rig(DeviceType.GPU)) {
            assertThatThrownBy(() -> rig.gate().await(Duration.ofMillis(50)))
                    .isInstanceOf(ComputeTimeoutException.class);
            assertThat(rig.driver.calls(DRIVERS_WAIT)).isZero();
        }
    }

    @Test
    void aWaiterUnparksItsCallerAtTheEnd() throws Exception {
        try (Rig rig = rig(DeviceType.CPU)) {
            UserEvent gate = rig.gate();
            Thread caller = new Thread(() -> {
                BlockingWaiter waiter = BlockingWaiter.start(DeviceEvent.of(gate));
                while (waiter.isPending()) {
                    LockSupport.park();
                }
            });
            caller.setDaemon(true);
            caller.start();
            eventually(() -> assertThat(caller.getState()).isEqualTo(Thread.State.WAITING));
            gate.complete();
            eventually(() -> assertThat(caller.isAlive()).isFalse());
        }
    }

    @Test
    void waitsForOneEventKeepTheirTimeOutsAndTakeOneWaiter() throws Exception {
        try (Rig rig = rig(DeviceType.CPU)) {
            UserEvent gate = rig.gate();
            for (int i = 0; i < 3; i++) {
                assertThatThrownBy(() -> gate.await(Duration.ofMillis(100)))
                        .isInstanceOf(ComputeTimeoutException.class);
            }
            eventually(() -> assertThat(rig.driver.calls(DRIVERS_WAIT)).isOne());
        }
    }

    @Test
    void moreCallersThanWaitersAllReturn() throws Exception {
        try (Rig rig = rig(DeviceType.CPU)) {
            List<UserEvent> gates = Stream.generate(rig::gate)
                    .limit(3L * BlockingWaiter.MOST_THREADS)
                    .toList();
            List<CompletableFuture<Void>> waits =
                    gates.stream().map(BlockingWaiterTest::awaitElsewhere).toList();
            assertThatThrownBy(() -> rig.gate().await(Duration.ofMillis(200)))
                    .isInstanceOf(ComputeTimeoutException.class);
            eventually(
                    () -> assertThat(rig.driver.calls(DRIVERS_WAIT)).isBetween(1L, (long) BlockingWaiter.MOST_THREADS));
            gates.forEach(UserEvent::complete);
            assertThat(waits).allSatisfy(wait -> assertThat(wait).succeedsWithin(PATIENCE));
        }
    }

    @Test
    void aDriversWaitThatFailsDoesNotReachTheCaller() throws Exception {
        try (Rig rig = rig(DeviceType.CPU)) {
            rig.driver.failNext(DRIVERS_WAIT, 1, CL.CL_OUT_OF_HOST_MEMORY);
            UserEvent gate = rig.gate();
            CompletableFuture<Void> wait = handedOver(rig, gate);
            assertThat(wait).isNotDone();
            gate.complete();
            assertThat(wait).succeedsWithin(PATIENCE);
            assertThat(rig.context.state()).isEqualTo(Context.State.READY);
        }
    }

    @Test
    void aDriversWaitThatHangsHidesNeitherTheEndNorALoss() throws Exception {
        try (Rig rig = rig(DeviceType.CPU)) {
            Semaphore hang = new Semaphore(0);
            rig.own(() -> hang.release(2));
            rig.driver.failWhen(call -> {
                if (call.equals(DRIVERS_WAIT)) {
                    hang.acquireUninterruptibly();
                }
                return null;
            });
            UserEvent gate = rig.gate();
            CompletableFuture<Void> ends = awaitElsewhere(gate);
            CompletableFuture<Void> isLost = awaitElsewhere(rig.gate());
            eventually(() -> assertThat(hang.getQueueLength()).isEqualTo(2));
            gate.complete();
            assertThat(ends).succeedsWithin(PATIENCE);
            rig.driver.loseDevice();
            assertThat(isLost).failsWithin(PATIENCE).withThrowableThat().withCauseInstanceOf(DeviceLostException.class);
        }
    }
}
