package io.dotcompute.driver;

import static io.dotcompute.rig.Rig.PATIENCE;
import static io.dotcompute.rig.Rig.bytes;
import static io.dotcompute.rig.Rig.eventually;
import static io.dotcompute.rig.Rig.ints;
import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.device.Context;
import io.dotcompute.error.ComputeException;
import io.dotcompute.event.Event;
import io.dotcompute.event.UserEvent;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.MemoryStatistics;
import io.dotcompute.memory.PooledBufferHandle;
import io.dotcompute.program.Dimensions3D;
import io.dotcompute.program.KernelHandle;
import io.dotcompute.program.internal.BuiltKernel;
import io.dotcompute.program.internal.KernelInstance;
import io.dotcompute.program.internal.ProgramCache;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.queue.QueueHandle;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.rig.Rig;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jocl.CL;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fails each driver call of a request in turn. The request may fail, but must not give a wrong result or leak. */
@Tag("host")
class FaultInjectionTest {
    private static final String SOURCE =
            "kernel void add(global int* x, int a, local int* t) { x[get_global_id(0)] += a; }";

    private final Rig rig = new Rig();
    private final MemoryPoolManager memory = rig.memory();

    @AfterEach
    void close() throws Exception {
        rig.close();
    }

    /** Gives the names of the calls that were failed. */
    private Set<String> failEachCall(int code, Runnable request) {
        request.run();
        Map<String, Integer> start = atRest();
        Set<String> failedCalls = new TreeSet<>();
        for (String call : rig.driver.callNames()) {
            // The number of polls depends on timing alone.
            int most = call.equals("eventStatus") ? 25 : Integer.MAX_VALUE;
            for (int number = 0; number < most && failOnce(call, number, code, request); number++) {
                failedCalls.add(call);
                String fault = "after " + call + " number " + number + " failed";
                eventually(() -> assertThat(rig.context.state()).isEqualTo(Context.State.READY));
                request.run();
                eventually(() -> assertThat(atRest()).as(fault).isEqualTo(start));
            }
        }
        return failedCalls;
    }

    /** Gives false if the request makes no such call. */
    private boolean failOnce(String call, int number, int code, Runnable request) {
        AtomicBoolean failed = rig.driver.failCall(call, number, code);
        try {
            request.run();
        } catch (ComputeException e) {
            assertThat(failed).as("a fault behind %s", e).isTrue();
        }
        rig.driver.heal();
        // A poll that failed in the background has then been acted on.
        atRest();
        return failed.get();
    }

    private Map<String, Integer> atRest() {
        eventually(() -> {
            MemoryStatistics now = memory.statistics();
            assertThat(now.liveBytes() + now.pinnedLiveBytes()).isZero();
            assertThat(rig.driver.live()).doesNotContainKey("Event");
        });
        memory.trim();
        return rig.driver.live();
    }

    @ParameterizedTest
    @CsvSource({
        "false, " + CL.CL_OUT_OF_RESOURCES,
        "true, " + CL.CL_INVALID_VALUE,
        "true, " + CL.CL_MEM_OBJECT_ALLOCATION_FAILURE,
        "false, " + CL.CL_DEVICE_NOT_AVAILABLE
    })
    void commandsOnAQueue(boolean outOfOrder, int code) {
        QueueProperties properties =
                outOfOrder ? QueueProperties.outOfOrder().withProfiling(true) : QueueProperties.inOrder();
        KernelHandle add = rig.kernel(SOURCE, "add");
        Runnable request = () -> {
            try (StreamPool queues = StreamPool.builder(rig.context)
                            .minQueues(0)
                            .properties(properties)
                            .build();
                    QueueHandle lease = queues.acquire();
                    PooledBufferHandle a = memory.acquire(16);
                    PooledBufferHandle b = memory.acquire(16)) {
                CommandQueue queue = lease.queue();
                UserEvent gate = UserEvent.create(rig.context, "gate");
                Event added;
                try {
                    Event written = queue.write(a.buffer(), 0, bytes(1, 2));
                    Event filled = queue.fill(a.buffer(), 8, 4, bytes(5).array(), written);
                    added = queue.launch(
                            add, Dimensions3D.of(4), null, List.of(a.buffer(), 10, 64), queue.barrier(filled), gate);
                } finally {
                    gate.complete();
                }
                assertThat(ints(queue, b.buffer(), queue.copy(a.buffer(), 0, b.buffer(), 0, 16, added)))
                        .containsExactly(11, 12, 15, 10);
                queue.finish(PATIENCE);
            }
        };
        assertThat(failEachCall(code, request))
                .contains(
                        "createQueue",
                        "createBuffer",
                        "map",
                        "write",
                        "fill",
                        "setArgument",
                        "launch",
                        "copy",
                        "read",
                        "marker",
                        "barrier",
                        "flush",
                        "eventStatus",
                        "createUserEvent",
                        "setUserEventStatus",
                        "releaseEvent",
                        "releaseQueue");
    }

    @Test
    @Tag("slow")
    void startingUpAndBuilding() {
        Runnable request = () -> {
            try (Context context = Context.create(rig.context.device());
                    StreamPool queues = StreamPool.builder(context).build()) {
                BuiltKernel kernel =
                        ProgramCache.of(queues.context()).get(SOURCE, "").kernel("add");
                try (KernelInstance first = kernel.borrow();
                        KernelInstance second = kernel.borrow()) {
                    assertThat(first.handle()).isNotEqualTo(second.handle());
                }
            }
        };
        assertThat(failEachCall(CL.CL_OUT_OF_HOST_MEMORY, request))
                .contains(
                        "createContext",
                        "createQueue",
                        "createProgram",
                        "buildProgram",
                        "buildLog",
                        "kernelNames",
                        "createKernel",
                        "kernelInfo",
                        "releaseKernel",
                        "releaseProgram",
                        "releaseContext");
    }
}
