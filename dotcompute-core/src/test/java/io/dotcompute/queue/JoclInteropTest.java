package io.dotcompute.queue;

import static io.dotcompute.rig.Rig.bytes;
import static io.dotcompute.rig.Rig.eventually;
import static io.dotcompute.rig.Rig.ints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.dotcompute.device.Device;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.PooledBufferHandle;
import io.dotcompute.rig.Rig;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_device_id;
import org.jocl.cl_event;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class JoclInteropTest {
    private final Rig rig = new Rig();
    private final MemoryPoolManager memory = rig.memory();
    private final StreamPool queues = rig.queues(pool -> pool);

    @AfterEach
    void close() throws Exception {
        rig.close();
    }

    @SuppressWarnings("deprecation")
    private cl_command_queue rawQueue() {
        cl_device_id[] device = {new cl_device_id()};
        CL.clGetContextInfo(rig.context.unwrap(), CL.CL_CONTEXT_DEVICES, Long.BYTES, Pointer.to(device), null);
        return CL.clCreateCommandQueue(rig.context.unwrap(), device[0], CL.CL_QUEUE_PROFILING_ENABLE, null);
    }

    @Test
    void oneQueueHasOneWrapperThatLivesUntilItsLastClose() {
        cl_command_queue raw = rawQueue();
        CommandQueue first = CommandQueue.wrap(rig.context, raw);
        CommandQueue second = CommandQueue.wrap(rig.context, raw);
        CL.clReleaseCommandQueue(raw);
        assertThat(second).isSameAs(first);
        assertThat(first.properties().isProfiling()).isTrue();
        first.close();
        assertThat(ints(second, rig.own(memory.acquire(4)).buffer())).containsExactly(0);
        second.close();
        assertThatIllegalStateException().isThrownBy(second::marker);
    }

    @Test
    void wrappingAPooledQueueGivesThatQueue() {
        try (QueueHandle lease = queues.acquire()) {
            try (CommandQueue wrapper =
                    CommandQueue.wrap(rig.context, lease.queue().unwrap())) {
                assertThat(wrapper).isSameAs(lease.queue());
            }
            lease.queue().finish();
        }
        eventually(() -> assertThat(queues.statistics().activeQueues()).isZero());
    }

    @Test
    void joclSeesZerosAndThenOurWrites() {
        try (QueueHandle lease = queues.acquire()) {
            try (PooledBufferHandle earlier = memory.acquire(8)) {
                lease.queue().write(earlier.buffer(), 0, bytes(8, 9));
                lease.queue().finish();
            }
            try (PooledBufferHandle handle = memory.acquire(8)) {
                int[] seen = {-1, -1};
                Runnable read = () -> CL.clEnqueueReadBuffer(
                        lease.queue().unwrap(), handle.buffer().unwrap(), true, 0, 8, Pointer.to(seen), 0, null, null);
                read.run();
                assertThat(seen).containsExactly(0, 0);
                lease.queue().write(handle.buffer(), 4, bytes(5));
                read.run();
                assertThat(seen).containsExactly(0, 5);
            }
        }
    }

    @Test
    void leasesStayOutOfThePoolsUntilJoclsCommandsEnd() {
        cl_event gate = CL.clCreateUserEvent(rig.context.unwrap(), null);
        try (QueueHandle lease = queues.acquire();
                PooledBufferHandle handle = memory.acquire(64)) {
            CL.clEnqueueFillBuffer(
                    lease.queue().unwrap(),
                    handle.buffer().unwrap(),
                    Pointer.to(new int[] {1}),
                    4,
                    0,
                    64,
                    1,
                    new cl_event[] {gate},
                    null);
        }
        int active = queues.statistics().activeQueues();
        long live = memory.statistics().liveBytes();
        CL.clSetUserEventStatus(gate, CL.CL_COMPLETE);
        CL.clReleaseEvent(gate);
        assertThat(active).isOne();
        assertThat(live).isEqualTo(64);
        eventually(() -> assertThat(
                        queues.statistics().activeQueues() + memory.statistics().liveBytes())
                .isZero());
    }

    @Test
    void aQueueOfAnotherContextAndTheJvmDeviceAreRefused() throws Exception {
        cl_command_queue raw = rig.queue(QueueProperties.inOrder()).unwrap();
        try (Rig other = new Rig();
                Rig jvm = new Rig(Device.jvm())) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> CommandQueue.wrap(other.context, raw))
                    .withMessageContaining("context.unwrap()");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> CommandQueue.wrap(other.context, new cl_command_queue()));
            assertThatIllegalStateException().isThrownBy(() -> CommandQueue.wrap(jvm.context, raw));
            assertThatIllegalStateException().isThrownBy(jvm.queue(QueueProperties.inOrder())::unwrap);
        }
    }
}
