package io.dotcompute.program.internal;

import static io.dotcompute.rig.Rig.PATIENCE;
import static io.dotcompute.rig.Rig.ints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.driver.internal.KernelInfo;
import io.dotcompute.error.ComputeException;
import io.dotcompute.error.KernelBuildException;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.PooledBufferHandle;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.queue.internal.CommandList;
import io.dotcompute.queue.internal.PreparedLaunch;
import io.dotcompute.rig.Rig;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jocl.CL;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ProgramCacheTest {
    private static final String SOURCE = """
            kernel void put(global int* out, const global float* in, int value) {
              local int scratch[64];
              scratch[get_local_id(0)] = value;
              barrier(CLK_LOCAL_MEM_FENCE);
              out[0] = scratch[get_global_id(0)] + EXTRA;
            }
            """;

    private final Rig rig = new Rig();
    private final ProgramCache cache = ProgramCache.of(rig.context);
    private final MemoryPoolManager memory = rig.memory();
    private final CommandQueue queue = rig.queue(QueueProperties.inOrder());

    @AfterEach
    void close() throws Exception {
        rig.close();
    }

    private int run(BuiltKernel kernel, int value) {
        try (PooledBufferHandle out = memory.acquire(4);
                CommandList commands = CommandList.on(queue)) {
            KernelArguments arguments = new KernelArguments(kernel);
            arguments.setBuffer(0, Buffer.of(out.buffer()));
            arguments.setBuffer(1, Buffer.of(out.buffer()));
            arguments.setScalar(2, 4, value);
            commands.launch("put", new PreparedLaunch(kernel, arguments, null, new long[] {1}, null))
                    .submit()
                    .await(PATIENCE);
            int result = ints(queue, out.buffer())[0];
            memory.statistics();
            return result;
        }
    }

    @Test
    void manyThreadsCauseOneBuildWithArgumentsAndLimits() {
        List<CompletableFuture<BuiltProgram>> builds = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> cache.get(SOURCE, "-D EXTRA=0"), task -> new Thread(task).start()))
                .limit(8)
                .toList();
        builds.forEach(CompletableFuture::join);
        assertThat(rig.driver.calls("buildProgram")).isOne();
        KernelInfo info = builds.get(7).join().kernel("put").info();
        assertThat(info.arguments())
                .containsExactly(
                        new KernelInfo.Argument("out", "int*", CL.CL_KERNEL_ARG_ADDRESS_GLOBAL, false),
                        new KernelInfo.Argument("in", "float*", CL.CL_KERNEL_ARG_ADDRESS_GLOBAL, true),
                        new KernelInfo.Argument("value", "int", CL.CL_KERNEL_ARG_ADDRESS_PRIVATE, false));
        assertThat(info.localMemoryBytes()).isGreaterThanOrEqualTo(256);
        assertThat(info.maxWorkGroupSize())
                .isBetween(1L, (long) rig.context.device().limits().maxWorkGroupSize());
    }

    @Test
    void aFailureCarriesTheLogAndIsNotKept() {
        assertThatThrownBy(() -> cache.get(SOURCE, ""))
                .isInstanceOfSatisfying(
                        KernelBuildException.class,
                        e -> assertThat(e.buildLog()).contains("EXTRA"));
        assertThat(rig.driver.live()).doesNotContainKey("Program");
    }

    @Test
    void anEvictedProgramIsReleasedAndComesBackWhenUsed() {
        ProgramCache tiny = new ProgramCache(DeviceContext.of(rig.context), 1);
        rig.own(tiny::contextClosed);
        BuiltKernel plain = tiny.get(SOURCE, "-D EXTRA=0").kernel("put");
        BuiltKernel more = tiny.get(SOURCE, "-D EXTRA=100").kernel("put");
        assertThat(List.of(run(plain, 1), run(more, 2), run(plain, 3))).containsExactly(1, 102, 3);
        assertThat(rig.driver.live()).containsEntry("Program", 1);
    }

    @Test
    void onlyChangedArgumentsAreSetAgain() {
        BuiltKernel kernel = cache.get(SOURCE, "-D EXTRA=0").kernel("put");
        assertThat(List.of(run(kernel, 1), run(kernel, 1), run(kernel, 2))).containsExactly(1, 1, 2);
        assertThat(rig.driver.calls("setArgument")).isEqualTo(3 + 0 + 1);

        // The driver may give a new buffer the old one's handle.
        memory.trim();
        assertThat(run(kernel, 2)).isEqualTo(2);
        assertThat(rig.driver.calls("setArgument")).isEqualTo(4 + 2);
    }

    @Test
    void onTheJvmDeviceOpenClCFailsWithTheRemedy() {
        try (Context jvm = Context.create(Device.jvm())) {
            assertThatThrownBy(() -> ProgramCache.of(jvm).get(SOURCE, ""))
                    .isInstanceOf(ComputeException.class)
                    .hasMessageContaining("Install");
        }
    }
}
