package io.dotcompute.launch;

import static io.dotcompute.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.device.Context;
import io.dotcompute.error.DeviceLostException;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.kernel.Snapshot;
import io.dotcompute.rig.Rig;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Snapshots where they meet resident values, lost devices, groups, scopes and the memory budget. */
class SnapshotLaunchTest {
    @AutoClose("shutdownNow")
    private final ExecutorService callers = Executors.newCachedThreadPool();

    @ParameterizedTest
    @EnumSource
    void eachRequestSeesOneVersionWhileTheModelIsReplaced(Runtimes runtimes) {
        try (ComputeRuntime compute = runtimes.builder().maxQueues(2).build()) {
            AtomicInteger served = new AtomicInteger();
            AtomicBoolean done = new AtomicBoolean();
            try (Resident<Snapshot<Shop>> shop = compute.resident(() -> compute.snapshot(new Shop(0)))) {
                Runnable client = () -> {
                    while (!done.get()) {
                        try (Resident.Lease<Snapshot<Shop>> lease = shop.lease()) {
                            assertThat(Shop.serves(compute, lease.get(), 1 + served.getAndIncrement() % 9))
                                    .isTrue();
                        }
                    }
                };
                CompletableFuture<?>[] clients = IntStream.range(0, 4)
                        .mapToObj(id -> CompletableFuture.runAsync(client, callers))
                        .toArray(CompletableFuture[]::new);
                try {
                    for (int version = 1; version <= 20; version++) {
                        Shop next = new Shop(version);
                        shop.replace(() -> compute.snapshot(next));
                        int before = served.get();
                        eventually(() -> assertThat(served).hasValueGreaterThan(before + 4));
                    }
                } finally {
                    done.set(true);
                    CompletableFuture.allOf(clients).join();
                }
            }
            eventually(() ->
                    assertThat(compute.memoryPool().statistics().liveBytes()).isZero());
        }
    }

    @Test
    void aResidentSnapshotIsLoadedAgainAfterTheDeviceIsLost() throws Exception {
        try (Rig rig = new Rig()) {
            ComputeRuntime compute =
                    rig.own(ComputeRuntime.builder().context(rig.context).build());
            AtomicInteger loads = new AtomicInteger();
            Resident<Snapshot<Shop>> shop =
                    rig.own(compute.resident(() -> compute.snapshot(new Shop(loads.incrementAndGet()))));
            try (Resident.Lease<Snapshot<Shop>> old = shop.lease()) {
                assertThat(Shop.serves(compute, old.get(), 5)).isTrue();
                rig.driver.loseDevice();
                assertThatExceptionOfType(DeviceLostException.class)
                        .isThrownBy(() -> Shop.serves(compute, old.get(), 5));
                rig.driver.heal();
                eventually(() -> assertThat(rig.context.state()).isEqualTo(Context.State.READY));
                assertThatExceptionOfType(DeviceLostException.class)
                        .isThrownBy(() -> Shop.serves(compute, old.get(), 5));
            }
            try (Resident.Lease<Snapshot<Shop>> fresh = shop.lease()) {
                assertThat(Shop.serves(compute, fresh.get(), 5)).isTrue();
            }
            assertThat(loads).hasValue(2);
        }
    }

    @ParameterizedTest
    @EnumSource
    void asynchronousRequestsGetTheirOwnWrites(Runtimes runtimes) {
        try (Snapshot<Shop> shop = runtimes.shared().snapshot(new Shop(3))) {
            List<List<Shop.Line>> requests =
                    IntStream.range(0, 40).mapToObj(Shop::lines).toList();
            requests.stream()
                    .map(lines -> runtimes.shared().forEachAsync(lines.size(), Shop.pricing(shop, "ann", lines)))
                    .toList()
                    .forEach(CompletableFuture::join);
            assertThat(requests).allMatch(lines -> shop.get().hasPriced("ann", lines));
        }
    }

    @Test
    void aGroupSendsScopesAndLaunchesToTheSnapshotsDevice() throws Exception {
        try (Rig rig = new Rig();
                ComputeRuntime one = Runtimes.OPENCL.builder().build();
                ComputeRuntime two =
                        ComputeRuntime.builder().context(rig.context).build();
                ComputeRuntime group = ComputeRuntime.group(List.of(one, two))) {
            for (int turn = 0; turn < 4; turn++) {
                try (Snapshot<Shop> shop = group.snapshot(new Shop(turn))) {
                    group.inScope(
                            scope -> assertThat(Shop.serves(scope, shop, 3)).isTrue());
                    assertThat(Shop.serves(group, shop, 4)).isTrue();
                }
            }
            try (Snapshot<Shop> shop = two.snapshot(new Shop(1))) {
                group.inScope(scope -> assertThat(Shop.serves(scope, shop, 3)).isTrue());
                assertThat(Shop.serves(group, shop, 4)).isTrue();
            }
            assertThat(List.of(one, two))
                    .allMatch(member -> member.memoryPool().statistics().liveBytes() == 0);
        }
    }

    @Test
    void aScopeThatHasTheOnlyQueueCanBeTheFirstToUseASnapshot() {
        try (ComputeRuntime compute = Runtimes.OPENCL.builder().maxQueues(1).build();
                Snapshot<Shop> shop = compute.snapshot(new Shop(1))) {
            int[] ones = new int[4];
            compute.with(LaunchOptions.defaults().withDeadline(Rig.PATIENCE)).inScope(scope -> {
                scope.forEach(ones.length, i -> ones[i] = 1);
                assertThat(Shop.serves(scope, shop, 3)).isTrue();
            });
            assertThat(ones).containsOnly(1);
        }
    }

    @Test
    void aSnapshotPastTheBudgetIsRefusedByPathAndLeavesNothing() {
        @SuppressWarnings("ArrayRecordComponent") // Never compared.
        record Weights(int[] small, List<float[]> layers) {}
        try (ComputeRuntime compute =
                Runtimes.OPENCL.builder().maxMemoryBytes(400_000).build()) {
            try (Snapshot<Weights> model =
                    compute.snapshot(new Weights(new int[] {7}, List.of(new float[80_000], new float[80_000])))) {
                float[] y = new float[2];
                long before = compute.memoryPool().statistics().liveBytes();
                assertThatExceptionOfType(RequestTooLargeException.class)
                        .isThrownBy(() -> compute.forEach(
                                2,
                                i -> y[i] = model.get().layers().get(i)[0]
                                        + model.get().small()[0]))
                        .withMessageContaining("'model.layers[]'");
                assertThat(compute.memoryPool().statistics().liveBytes()).isEqualTo(before);
                compute.forEach(2, i -> y[i] = model.get().small()[0]);
                assertThat(y).containsOnly(7);
            }
        }
    }

    static final class Curve implements AutoCloseable {
        int shift = 1;
        IntUnaryOperator at;

        @Override
        public void close() {}
    }

    @ParameterizedTest
    @EnumSource
    void aCloseableRootAndWhatItsLambdasCaptureAreFrozenToo(Runtimes runtimes) {
        Curve curve = new Curve();
        int[] weights = {100, 200};
        curve.at = (IntUnaryOperator & Serializable) i -> weights[i];
        try (Snapshot<Curve> snapshot = runtimes.shared().snapshot(curve)) {
            curve.shift = 5;
            weights[0] = 0;
            int[] y = new int[2];
            runtimes.shared().forEach(2, i -> y[i] = snapshot.get().at.applyAsInt(i) + snapshot.get().shift);
            assertThat(y).containsExactly(101, 201);
        }
    }
}
