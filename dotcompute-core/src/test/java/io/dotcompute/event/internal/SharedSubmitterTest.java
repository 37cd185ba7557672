package io.dotcompute.event.internal;

import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.device.DeviceType;
import io.dotcompute.error.ComputeException;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.rig.FaultyDriver;
import io.dotcompute.rig.Rig;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.jocl.CL;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The real driver, described as a GPU, with enough callers held up in it that further ones go through the submitter. */
class SharedSubmitterTest {
    private static final String SUBMITTER = "dotcompute-submitter";
    private static final int N = 256;

    private final FaultyDriver driver = new FaultyDriver(Rig.openCl());
    private final Rig rig = new Rig(driver, Rig.describedAs(DeviceType.GPU));
    private final ComputeRuntime compute = Runtimes.withKernels(
            rig.own(ComputeRuntime.builder().context(rig.context).build()));
    private final Set<String> launchers = ConcurrentHashMap.newKeySet();

    @BeforeEach
    void pretendThatOthersWait() {
        compute.execute("increment", create1D(N), new int[N]);
        IntStream.range(0, 3).forEach(waiter -> PollBackoff.enter());
    }

    @AfterEach
    void leavesNoNativeObject() throws Exception {
        IntStream.range(0, 3).forEach(waiter -> PollBackoff.leave());
        rig.close();
    }

    private void noteLaunchers() {
        driver.failWhen(call -> {
            if (call.equals("launch")) {
                launchers.add(Thread.currentThread().getName());
            }
            return null;
        });
    }

    @Test
    void oneThreadLaunchesForManyCallersAndScopes() {
        noteLaunchers();
        ExecutorService callers = Executors.newFixedThreadPool(8);

        List<CompletableFuture<int[]>> results = IntStream.range(0, 200)
                .mapToObj(id -> CompletableFuture.supplyAsync(
                        () -> {
                            int[] values = new int[N];
                            Arrays.fill(values, id);
                            compute.execute("increment", create1D(N), values);
                            compute.inScope(scope -> {
                                scope.execute("increment", create1D(N), values);
                                scope.execute("increment", create1D(N), values);
                            });
                            return values;
                        },
                        callers))
                .toList();
        callers.shutdown();

        IntStream.range(0, 200).forEach(id -> assertThat(results.get(id).join()).containsOnly(id + 3));
        assertThat(launchers).contains(SUBMITTER);
    }

    @Test
    void aDeadlineAndADriverFailureReachTheCaller() {
        int[] values = new int[N];
        driver.stall();
        assertThatExceptionOfType(ComputeTimeoutException.class)
                .isThrownBy(() -> compute.with(LaunchOptions.defaults().withDeadline(Duration.ofMillis(60)))
                        .execute("increment", create1D(N), values));
        driver.heal();

        driver.failNext("launch", 1, CL.CL_INVALID_WORK_GROUP_SIZE);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compute.execute("increment", create1D(N), values))
                .withMessageContaining("groups of 256");

        assertThat(values).containsOnly(0);
        compute.execute("increment", create1D(N), values);
        assertThat(values).containsOnly(1);
    }

    @Test
    void anArrayWhoseCommandsNeverReachedTheDriverStillReadsAsZeros() {
        try (IntArray secret = compute.ints(N)) {
            secret.fill(42);
        }
        IntArray target = compute.ints(N);
        driver.failNext("launch", 1, CL.CL_INVALID_VALUE);

        assertThatExceptionOfType(ComputeException.class)
                .isThrownBy(() -> compute.inScope(scope -> {
                    scope.execute("increment", create1D(N), new int[N]);
                    target.fill(7);
                }));

        assertThat(target.download()).doesNotContain(42);
    }
}
