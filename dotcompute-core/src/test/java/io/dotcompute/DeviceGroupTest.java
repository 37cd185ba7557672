package io.dotcompute;

import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static io.dotcompute.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dotcompute.device.Context;
import io.dotcompute.device.DeviceSelector;
import io.dotcompute.error.DeviceLostException;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.KernelStatistics;
import io.dotcompute.launch.LaunchListener;
import io.dotcompute.launch.ProbeResult;
import io.dotcompute.rig.ChildJvm;
import io.dotcompute.rig.Rig;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeviceGroupTest {
    private static final ExecutionConfiguration ITEMS = create1D(256);

    private final Rig first = new Rig();
    private final Rig second = new Rig();
    private final ComputeRuntime one =
            first.own(ComputeRuntime.builder().context(first.context).build());
    private final ComputeRuntime two =
            second.own(ComputeRuntime.builder().context(second.context).build());
    private final ComputeRuntime group = ComputeRuntime.group(List.of(one, two));

    @AfterEach
    void close() throws Exception {
        group.close();
        first.close();
        second.close();
    }

    private static long launches(ComputeRuntime runtime) {
        return runtime.kernelStatistics().stream()
                .mapToLong(KernelStatistics::launches)
                .sum();
    }

    private static void launch(ComputeRuntime runtime, int times) {
        int[] values = new int[256];
        for (int i = 0; i < times; i++) {
            runtime.execute("increment", ITEMS, values);
        }
        assertThat(values).containsOnly(times);
    }

    @Test
    void aGroupsListenersEndWithItAndItsMembersKeepTheirOwn() {
        AtomicInteger heard = new AtomicInteger();
        LaunchListener listener = name -> (device, failure) -> heard.incrementAndGet();
        one.addLaunchListener(listener);
        group.addLaunchListener(listener);
        one.compiler().compileSource(Runtimes.SOURCE);
        launch(one, 1);
        assertThat(heard.getAndSet(0)).isEqualTo(2);

        group.close();
        group.addLaunchListener(listener);
        launch(one, 1);
        assertThat(heard).hasValue(1);
    }

    @Test
    void everyMemberTakesAStructByValue() {
        record Step(int by) {}
        one.compiler()
                .compileSource(
                        "typedef struct { int by; } Step; kernel void advance(Step s, global int* x) { x[0] += s.by; }");
        int[] value = new int[1];
        for (int i = 0; i < 4; i++) {
            group.execute("advance", create1D(1), new Step(3), value);
        }
        assertThat(value).containsExactly(12);
        assertThat(launches(two)).isEqualTo(2);
    }

    @Test
    void idleDevicesTakeTurnsAndABusyOneIsPassedOver() {
        Runtimes.withKernels(one);
        launch(group, 4);
        assertThat(List.of(launches(one), launches(two), launches(group))).containsExactly(2L, 2L, 4L);
        first.driver.stall();
        CompletableFuture<Void> busy = one.executeAsync("increment", ITEMS, new int[256]);
        launch(group, 4);
        assertThat(launches(two)).isEqualTo(6);
        first.driver.heal();
        busy.join();
    }

    @Test
    void aDeviceThatIsDownIsLeftOutUntilItIsBack() {
        Runtimes.withKernels(group);
        first.driver.loseDevice();
        assertThatExceptionOfType(DeviceLostException.class).isThrownBy(() -> one.probe(Rig.PATIENCE));
        launch(group, 4);
        assertThat(group.upload(new int[] {3}).get(0)).isEqualTo(3);
        assertThat(group.probe(Rig.PATIENCE)).isEqualTo(ProbeResult.UP);
        assertThat(launches(one)).isZero();
        first.driver.heal();
        eventually(() -> assertThat(one.context().state()).isEqualTo(Context.State.READY));
        launch(group, 4);
        assertThat(launches(one)).isEqualTo(2);
    }

    @Test
    void launchesAndScopesFollowTheirArrays() {
        Runtimes.withKernels(group);
        IntArray array = two.ints(256);
        for (int i = 0; i < 2; i++) {
            group.execute("increment", ITEMS, array);
            group.inScope(scope -> scope.execute("increment", ITEMS, array));
        }
        IntArray copy = group.ints(256);
        group.execute("duplicate", ITEMS, array, copy);
        assertThat(copy.download()).containsOnly(4);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> group.execute("duplicate", ITEMS, array, one.ints(256)))
                .withMessageContainingAll("array to of kernel duplicate", "another runtime");
    }

    @Test
    void closingTheGroupLeavesItsMembersOpen() {
        Runtimes.withKernels(one);
        group.close();
        assertThatIllegalStateException().isThrownBy(() -> launch(group, 1));
        launch(one, 1);
        assertThat(group.members()).containsExactly(one, two);
        assertThatIllegalArgumentException().isThrownBy(() -> ComputeRuntime.group(List.of()));
    }

    @Test
    @Tag("host")
    void twoRealDevicesShareTheWork(@TempDir Path folder) throws Exception {
        try (ChildJvm child =
                new ChildJvm(folder, Map.of("POCL_DEVICES", "pthread pthread"), List.of(), TwoDevices.class)) {
            assertThat(child.exitCode()).as(child::output).isZero();
            assertThat(child.output())
                    .contains("launches: [5, 5]", "belongs to another runtime")
                    .containsPattern("on the device \\[(\\d+)] .* this one is on \\[(?!\\1])\\d+]");
        }
    }

    static final class TwoDevices {
        private TwoDevices() {}

        public static void main(String[] arguments) {
            List<ComputeRuntime> members = IntStream.range(0, 2)
                    .mapToObj(index -> ComputeRuntime.builder()
                            .device(DeviceSelector.auto().name("portable").index(index))
                            .build())
                    .toList();
            ComputeRuntime group = Runtimes.withKernels(ComputeRuntime.group(members));
            launch(group, 10);
            System.out.println("launches: "
                    + members.stream().map(DeviceGroupTest::launches).toList());
            System.out.println(catchThrowable(() -> members.get(1)
                    .execute(
                            group.compiler().kernel("increment"),
                            ITEMS,
                            members.get(0).ints(256))));
            members.forEach(ComputeRuntime::close);
        }
    }
}
