package io.dotcompute.queue;

import static io.dotcompute.rig.Rig.PATIENCE;
import static io.dotcompute.rig.Rig.bytes;
import static io.dotcompute.rig.Rig.eventually;
import static io.dotcompute.rig.Rig.ints;
import static io.dotcompute.rig.SkipOnLack.skipIf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.DriverDevice;
import io.dotcompute.driver.internal.JoclQueries;
import io.dotcompute.error.ComputeException;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.event.CommandRecord;
import io.dotcompute.event.Event;
import io.dotcompute.event.EventStatus;
import io.dotcompute.event.Profiler;
import io.dotcompute.event.UserEvent;
import io.dotcompute.memory.DeviceBuffer;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.rig.Rig;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jocl.CL;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

@ParameterizedClass
@CsvSource({"false, false", "false, true", "true, false", "true, true"})
class CommandQueueTest {
    private final Rig rig;
    private final MemoryPoolManager memory;
    private final QueueProperties mode;
    private final CommandQueue queue;
    private final DeviceBuffer buffer;

    CommandQueueTest(boolean onJvm, boolean outOfOrder) {
        rig = new Rig(onJvm ? Device.jvm() : Rig.openCl());
        memory = rig.memory();
        mode = outOfOrder ? QueueProperties.outOfOrder() : QueueProperties.inOrder();
        queue = rig.queue(mode);
        buffer = rig.own(memory.acquire(16)).buffer();
    }

    @AfterEach
    void close() throws Exception {
        rig.close();
    }

    private Event set(int value, Event... waits) {
        return queue.fill(buffer, 0, 16, bytes(value).array(), waits);
    }

    @Test
    void waitListsOrderCommandsAcrossQueues() {
        DeviceBuffer other = rig.own(memory.acquire(16)).buffer();
        UserEvent gate = rig.gate();
        Event written = queue.write(buffer, 0, bytes(1, 2, 3, 4), gate);
        Event filled = rig.queue(mode).fill(buffer, 8, 4, new byte[] {9, 0, 0, 0}, written);
        Event copied = queue.copy(buffer, 4, other, 0, 12, filled);
        assertThat(copied.status()).isNotIn(EventStatus.COMPLETE, EventStatus.FAILED);
        gate.complete();
        assertThat(ints(queue, other, copied)).containsExactly(2, 9, 4, 0);
        assertThat(List.of(written, filled, copied))
                .extracting(Event::name, Event::status)
                .containsExactly(
                        tuple("write", EventStatus.COMPLETE),
                        tuple("fill", EventStatus.COMPLETE),
                        tuple("copy", EventStatus.COMPLETE));
    }

    @Test
    void aBarrierHoldsBackLaterCommands() {
        UserEvent gate = rig.gate();
        set(1, gate);
        queue.barrier();
        Event later = set(2);
        assertThatThrownBy(() -> queue.finish(Duration.ofMillis(20)))
                .isInstanceOf(ComputeTimeoutException.class)
                .hasMessageContaining("3 unfinished");
        gate.complete();
        assertThat(ints(queue, buffer, later)).containsOnly(2);
    }

    @Test
    void aBarrierWithAWaitListHoldsBackLaterCommands() {
        UserEvent gate = rig.gate();
        queue.barrier(gate);
        Event later = set(2);
        assertThatThrownBy(() -> later.await(Duration.ofMillis(20))).isInstanceOf(ComputeTimeoutException.class);
        gate.complete();
        later.await(PATIENCE);
    }

    @Test
    void aGatedCommandStillFollowsEarlierBarriers() {
        UserEvent first = rig.gate();
        UserEvent second = rig.gate();
        queue.barrier(set(1, first));
        Event later = set(2, second);
        second.complete();
        assertThatThrownBy(() -> later.await(Duration.ofMillis(20))).isInstanceOf(ComputeTimeoutException.class);
        first.complete();
        queue.finish();
        assertThat(ints(queue, buffer)).containsOnly(2);
    }

    @Test
    void aFailedEventFailsWhatWaitsForItEarlyOrLateAndNothingElse() {
        set(1).await(PATIENCE);
        UserEvent gate = rig.gate();
        ByteBuffer target = bytes(-1);
        Event early = queue.read(buffer, 0, target, set(2, gate));
        Event unrelated = queue.fill(buffer, 12, 4, bytes(7).array());
        IOException cause = new IOException("no input");
        gate.fail(cause);
        gate.complete();
        for (Event dependant : List.of(gate, early, set(3, gate), queue.marker(early))) {
            assertThatThrownBy(() -> dependant.await(PATIENCE))
                    .isInstanceOf(ComputeException.class)
                    .rootCause()
                    .isSameAs(cause);
            assertThat(dependant.status()).isEqualTo(EventStatus.FAILED);
            assertThat(dependant.future()).isCompletedExceptionally();
        }
        assertThat(ints(queue, buffer, unrelated)).containsExactly(1, 1, 1, 7);
        assertThat(target.getInt(0)).isEqualTo(-1);
    }

    @Test
    void aFutureCompletesOnACompleterThreadAndCancellingItStopsNothing() {
        UserEvent gate = rig.gate();
        Event event = set(4, gate);
        event.future().cancel(true);
        CompletableFuture<String> thread =
                event.future().thenApply(done -> Thread.currentThread().getName());
        gate.complete();
        assertThat(thread).succeedsWithin(PATIENCE).isEqualTo("dotcompute-completer");
        assertThat(ints(queue, buffer)).containsOnly(4);
    }

    @Test
    void timestampsComeOnlyFromAProfilingQueue() {
        DriverDevice device = DriverDevice.of(queue.device());
        skipIf(
                device.type() != DeviceType.JVM
                        && JoclQueries.deviceNumber(device.handle(), CL.CL_DEVICE_PROFILING_TIMER_RESOLUTION) == 0,
                "no timer");
        CommandQueue profiling = rig.queue(mode.withProfiling(true));
        UserEvent gate = rig.gate();
        List<Event> events = List.of(profiling.write(buffer, 0, bytes(1)), profiling.write(buffer, 4, bytes(1), gate));
        assertThatIllegalStateException().isThrownBy(events.get(1)::endedNanos);
        gate.complete();
        profiling.finish();
        assertThat(events)
                .allSatisfy(event -> assertThat(new long[] {
                            1, event.queuedNanos(), event.submittedNanos(), event.startedNanos(), event.endedNanos()
                        })
                        .isSorted());
        assertThat(Profiler.of(rig.context).records())
                .extracting(CommandRecord::queue)
                .containsExactly(profiling.name(), profiling.name());

        Event plain = set(1);
        plain.await(PATIENCE);
        assertThatIllegalStateException().isThrownBy(plain::startedNanos).withMessageContaining("profiling");
    }

    @Test
    void finishedEventsGoAwayWithNobodyLookingAtThem() {
        for (int i = 0; i < 1500; i++) {
            set(i);
        }
        eventually(() -> assertThat(rig.driver.live()).doesNotContainKey("Event"));
        eventually(() -> assertThat(queue.pendingCommands()).isZero());
    }

    @Test
    void gcDropsFinishedEventsAtOnce() {
        rig.driver.stall();
        set(1);
        queue.gc();
        assertThat(queue.pendingCommands()).isOne();
        rig.driver.heal();
        queue.barrier().await(PATIENCE);
        queue.gc();
        assertThat(queue.pendingCommands()).isZero();
    }

    @Test
    void badRangesNeverReachTheDriver() {
        long before = rig.driver.calls();
        assertThatThrownBy(() -> queue.write(buffer, 12, bytes(1, 2)))
                .isInstanceOf(IndexOutOfBoundsException.class)
                .hasMessage("8 bytes at offset 12 do not lie in a buffer of 16 bytes");
        assertThatThrownBy(() -> queue.read(buffer, -1, bytes(1))).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> queue.fill(buffer, 8, Long.MAX_VALUE, new byte[1]))
                .isInstanceOf(IndexOutOfBoundsException.class);
        assertThatIllegalArgumentException().isThrownBy(() -> queue.read(buffer, 0, bytes(1).asReadOnlyBuffer()));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> queue.copy(buffer, 0, buffer, 4, 8))
                .withMessageContaining("overlap");
        assertThatIllegalArgumentException().isThrownBy(() -> queue.fill(buffer, 0, 12, new byte[3]));
        assertThatIllegalArgumentException().isThrownBy(() -> queue.fill(buffer, 2, 4, new byte[4]));
        assertThat(rig.driver.calls()).isEqualTo(before);
    }

    @Test
    void emptyCommandsDoNothing() {
        DeviceBuffer empty = rig.own(memory.acquire(0)).buffer();
        Event nothing = queue.copy(
                empty, 0, buffer, 16, 0, queue.write(empty, 0, bytes()), queue.fill(buffer, 4, 0, new byte[] {1}));
        assertThat(ints(queue, empty, nothing)).isEmpty();
        assertThat(ints(queue, buffer)).containsOnly(0);
    }

    @Test
    void thingsOfAnotherContextAreRefused() throws Exception {
        try (Rig other = new Rig(Device.jvm())) {
            DeviceBuffer foreign = other.own(other.memory().acquire(16)).buffer();
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> queue.copy(foreign, 0, buffer, 0, 4))
                    .withMessageContaining("another context");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> queue.marker(other.gate()))
                    .withMessageContaining("another context");
        }
    }

    @Test
    void closingLetsCommandsFinishAndRefusesNewOnes() {
        UserEvent gate = rig.gate();
        Event pending = set(6, gate);
        queue.close();
        queue.close();
        for (Runnable use : List.<Runnable>of(
                queue::marker,
                queue::flush,
                queue::finish,
                queue::properties,
                queue::unwrap,
                () -> queue.write(buffer, 0, bytes(1)))) {
            assertThatIllegalStateException().isThrownBy(use::run);
        }
        gate.complete();
        assertThat(ints(rig.queue(mode), buffer, pending)).containsOnly(6);
    }

    @Test
    void anInterruptEndsTheWaitAndKeepsTheFlag() {
        Event event = set(1, rig.gate());
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> event.await(PATIENCE))
                .isInstanceOf(ComputeException.class)
                .hasCauseInstanceOf(InterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();
    }
}
