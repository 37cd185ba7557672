package io.dotcompute.queue;

import static io.dotcompute.rig.Rig.PATIENCE;
import static io.dotcompute.rig.Rig.ints;
import static io.dotcompute.rig.SkipOnLack.skipIf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.dotcompute.event.UserEvent;
import io.dotcompute.memory.DeviceBuffer;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.PooledBufferHandle;
import io.dotcompute.program.Dimensions3D;
import io.dotcompute.program.KernelHandle;
import io.dotcompute.rig.Rig;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class QueueLaunchTest {
    private static final String SOURCE = """
            kernel void index(global int* x, int base) {
              x[(get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0)] = base + get_local_id(0);
            }
            kernel __attribute__((reqd_work_group_size(4, 1, 1))) void reverse(global int* x, local int* t) {
              t[get_local_id(0)] = get_global_id(0);
              barrier(CLK_LOCAL_MEM_FENCE);
              x[get_global_id(0)] = t[3 - get_local_id(0)];
            }
            """;
    private static final String SCALARS = """
            kernel void scalars(global int* x, char b, ushort s, unsigned int i, long l, float f, double d) {
              x[0] = b; x[1] = s; x[2] = i; x[3] = l >> 32; x[4] = f * 2; x[5] = d * 4;
            }
            """;
    private static final Rig RIG = new Rig();
    private static final MemoryPoolManager MEMORY = RIG.memory();
    private static final KernelHandle INDEX = RIG.kernel(SOURCE, "index");
    private static final KernelHandle REVERSE = RIG.kernel(SOURCE, "reverse");

    private final CommandQueue queue = RIG.queue(QueueProperties.inOrder());
    private final DeviceBuffer buffer = RIG.own(MEMORY.acquire(32)).buffer();

    @AfterAll
    static void close() throws Exception {
        RIG.close();
    }

    @Test
    void sizesReachTheKernel() {
        queue.launch(INDEX, Dimensions3D.of(2, 1, 3), Dimensions3D.of(2), List.of(buffer, 5));
        queue.launch(INDEX, Dimensions3D.of(8, 0), null, List.of(buffer, 9));
        assertThat(ints(queue, buffer)).containsExactly(5, 6, 5, 6, 5, 6, 0, 0);
    }

    @Test
    void everyScalarTypeArrives() {
        skipIf(!queue.device().supportsDouble(), "no double");
        queue.launch(
                RIG.kernel(SCALARS, "scalars"),
                Dimensions3D.of(1),
                null,
                List.of(buffer, (byte) -2, (short) -1, 3, 4L << 32, 2.5f, 1.5));
        assertThat(ints(queue, buffer)).containsExactly(-2, 65535, 3, 4, 5, 6, 0, 0);
    }

    @Test
    void localMemoryAndARequiredGroupSizeAreHonoured() {
        queue.launch(REVERSE, Dimensions3D.of(8), null, List.of(buffer, 16));
        assertThat(ints(queue, buffer)).containsExactly(3, 2, 1, 0, 7, 6, 5, 4);
    }

    @Test
    void aHeldBackLaunchKeepsItsOwnArguments() {
        UserEvent gate = RIG.gate();
        queue.launch(INDEX, Dimensions3D.of(2), Dimensions3D.of(2), List.of(buffer, 10), gate);
        try (PooledBufferHandle other = MEMORY.acquire(8)) {
            RIG.queue(QueueProperties.inOrder())
                    .launch(INDEX, Dimensions3D.of(2), Dimensions3D.of(2), List.of(other.buffer(), 20))
                    .await(PATIENCE);
        }
        gate.complete();
        assertThat(ints(queue, buffer)).startsWith(10, 11, 0);
    }

    @Test
    void oneKernelServesManyThreads() {
        List<CompletableFuture<Void>> workers = IntStream.range(0, 8)
                .mapToObj(worker -> CompletableFuture.runAsync(
                        () -> {
                            for (int base = worker * 1000; base < worker * 1000 + 100; base++) {
                                try (PooledBufferHandle own = MEMORY.acquire(8)) {
                                    queue.launch(
                                            INDEX, Dimensions3D.of(2), Dimensions3D.of(2), List.of(own.buffer(), base));
                                    assertThat(ints(queue, own.buffer())).containsExactly(base, base + 1);
                                }
                            }
                        },
                        task -> new Thread(task).start()))
                .toList();
        workers.forEach(CompletableFuture::join);
    }

    @Test
    void mistakesAreNamedBeforeTheDriverSeesThem() {
        long launches = RIG.driver.calls("launch");
        Dimensions3D eight = Dimensions3D.of(8);
        assertRefused(INDEX, eight, null, List.of(buffer), "takes 2 arguments, but got 1");
        assertRefused(INDEX, eight, null, List.of(7L, 1), "a DeviceBuffer for x");
        assertRefused(INDEX, eight, null, List.of(buffer, 1f), "Integer for base");
        assertRefused(INDEX, eight, null, Arrays.asList(null, 1), "but got null");
        assertRefused(INDEX, eight, Dimensions3D.of(3), List.of(buffer, 1), "must divide");
        assertRefused(
                INDEX,
                Dimensions3D.of(256, 256),
                Dimensions3D.of(256, 256),
                List.of(buffer, 1),
                "items in a work-group");
        assertRefused(REVERSE, eight, Dimensions3D.of(2), List.of(buffer, 16), "requires the local size 4");
        assertRefused(REVERSE, eight, null, List.of(buffer, 1 << 30), "bytes of local memory");
        PooledBufferHandle closed = MEMORY.acquire(32);
        List<Object> stale = List.of(closed.buffer(), 1);
        closed.close();
        assertThatIllegalStateException().isThrownBy(() -> queue.launch(INDEX, eight, null, stale));
        assertThat(RIG.driver.calls("launch")).isEqualTo(launches);
    }

    private void assertRefused(
            KernelHandle kernel, Dimensions3D global, Dimensions3D local, List<?> arguments, String problem) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> queue.launch(kernel, global, local, arguments))
                .withMessageContainingAll(kernel.name(), problem);
    }
}
