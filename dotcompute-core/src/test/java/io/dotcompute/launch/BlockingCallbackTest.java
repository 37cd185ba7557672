package io.dotcompute.launch;

import static io.dotcompute.rig.Rig.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.rig.Rig;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class BlockingCallbackTest {
    private final ComputeRuntime compute =
            ComputeRuntime.builder().device(Runtimes.OPENCL.device()).build();
    private final Executor completer = DeviceContext.of(compute.context()).completer();
    private final Semaphore gate = new Semaphore(0);

    @AfterEach
    void close() {
        gate.release(1000);
        compute.close();
    }

    private static CompletableFuture<Integer> launch(KernelLauncher launcher) {
        int[] out = new int[64];
        return launcher.forEachAsync(64, i -> out[i] = i).thenApply(done -> out[63]);
    }

    @Test
    void callbacksThatJoinAnotherLaunchGetItsResult() {
        List<CompletableFuture<Integer>> futures = Stream.generate(() -> launch(compute)
                        .thenApply(first -> first + launch(compute).join()))
                .limit(200)
                .toList();
        assertThat(futures).allSatisfy(future -> assertThat(future.get()).isEqualTo(126));
    }

    @Test
    void pastTheLimitOfThreadsAJoinFailsAndNamesTheCause() throws Exception {
        CompletableFuture<Integer> last = new CompletableFuture<>();
        List<CompletableFuture<Throwable>> endings = Stream.generate(() ->
                        CompletableFuture.supplyAsync(last::join, completer).handle((value, failure) -> failure))
                .limit(1000)
                .toList();
        Rig.eventually(() -> assertThat(endings).anyMatch(CompletableFuture::isDone));
        completer.execute(() -> last.complete(1));
        Rig.eventually(() -> assertThat(endings).allMatch(CompletableFuture::isDone));
        assertThat(endings.stream().map(CompletableFuture::join).filter(Objects::nonNull))
                .isNotEmpty()
                .hasSizeLessThan(1000)
                .allSatisfy(failure -> assertThat(failure)
                        .cause()
                        .isInstanceOf(ComputeOverloadException.class)
                        .hasMessageContaining("256 callbacks already block"));
        assertThat(launch(compute)).succeedsWithin(PATIENCE).isEqualTo(63);
    }

    @Test
    void resultsAndDeadlinesArriveWhileCallbacksBlockOnSomethingElse() {
        for (int i = 0; i < 100; i++) {
            completer.execute(gate::acquireUninterruptibly);
        }
        assertThat(launch(compute)).succeedsWithin(PATIENCE).isEqualTo(63);
        CompletableFuture<Void> late = compute.with(LaunchOptions.defaults().withDeadline(Duration.ofMillis(50)))
                .inScopeAsync(scope -> {
                    while (true) {
                        scope.upload(new int[1]).close();
                    }
                });
        assertThat(late).failsWithin(PATIENCE).withThrowableThat().withCauseInstanceOf(ComputeTimeoutException.class);
    }

    @Test
    void closeCompletesWhatIsQueuedBehindBlockedCallbacks() {
        for (int i = 0; i < 8; i++) {
            completer.execute(gate::acquireUninterruptibly);
        }
        CompletableFuture<Integer> queued = CompletableFuture.supplyAsync(() -> 1, completer);
        compute.close();
        assertThat(queued).succeedsWithin(PATIENCE).isEqualTo(1);
    }
}
