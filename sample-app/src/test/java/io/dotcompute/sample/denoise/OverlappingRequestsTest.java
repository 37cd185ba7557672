package io.dotcompute.sample.denoise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.sample.web.Allowance;
import io.dotcompute.sample.web.Turns;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.http.ResponseEntity;

@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {"dotcompute.fallback=fail", "dotcompute.queue.max-size=2", "dotcompute.queue.acquire-timeout=5m"})
class OverlappingRequestsTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    // Both are too large to be merged, so each takes a queue.
    private final Photo wide = GeneratedPhoto.noisy(260, 140);
    private final Photo tall = GeneratedPhoto.noisy(150, 250);
    private final ExecutorService callers = Executors.newCachedThreadPool();
    private final ComputeRuntime compute;
    private final SampleClient client;

    OverlappingRequestsTest(@Autowired ComputeRuntime compute, @LocalServerPort int port) {
        this.compute = compute;
        this.client = new SampleClient(port);
    }

    @AfterEach
    void stopCallers() {
        callers.shutdownNow();
    }

    @Test
    void twoRequestsInFlightEachGetThePictureThatTheyGetAlone() throws Exception {
        Future<Photo> first;
        Future<Photo> second;
        try (var one = compute.streamPool().acquire();
                var other = compute.streamPool().acquire()) {
            first = callers.submit(() -> client.denoise("/denoise", wide));
            second = callers.submit(() -> client.denoise("/denoise?noise=9", tall));
            awaitLaunches(2);
        }

        assertThat(first.get().pixels).isEqualTo(client.denoise("/denoise", wide).pixels);
        assertThat(second.get().pixels).isEqualTo(client.denoise("/denoise?noise=9", tall).pixels);
    }

    @Test
    void cancellingOneLaunchLeavesTheOther() throws Exception {
        Future<Photo> kept;
        try (var one = compute.streamPool().acquire();
                var other = compute.streamPool().acquire()) {
            Future<ResponseEntity<byte[]>> abandoned = upload("/denoise?id=abandoned");
            kept = callers.submit(() -> client.denoise("/denoise?id=kept", tall));
            awaitLaunches(2);

            cancel("abandoned");

            assertCancelled(abandoned);
        }
        assertThat(kept.get().pixels).isEqualTo(client.denoise("/denoise", tall).pixels);
    }

    @Test
    void cancellationThatOvertakesItsRequestCounts() throws Exception {
        cancel("early");

        assertCancelled(upload("/denoise?id=early"));
    }

    @Test
    void requestThatWaitsForItsTurnCanBeCancelled(@Autowired Turns turns) throws Exception {
        try (Allowance.Share turn = turns.shared()) {
            Future<ResponseEntity<byte[]>> waiting = upload("/denoise?alone=true&id=waiting");
            awaitRequestInTurns();

            cancel("waiting");

            assertCancelled(waiting);
        }
    }

    @Test
    void cancelledStreamLeavesItsRemainingRows() {
        int[] out = new int[tall.pixels.length];
        AtomicInteger rows = new AtomicInteger();

        assertThatThrownBy(() -> new Denoiser(compute)
                        .onParallelStream(
                                tall.pixels, out, tall.width, tall.height, 9, () -> rows.incrementAndGet() > 3))
                .isInstanceOf(CancellationException.class);
        assertThat(Arrays.stream(out).filter(pixel -> pixel != 0).count()).isLessThanOrEqualTo(3L * tall.width);
    }

    @Test
    void waitingForOthersIsNotCountedAsFilterTime(@Autowired Turns turns) throws Exception {
        long start = System.nanoTime();
        Future<ResponseEntity<byte[]>> timed;
        try (Allowance.Share turn = turns.shared()) {
            timed = upload("/denoise?alone=true");
            awaitRequestInTurns();
            Thread.sleep(500);
        }
        String timing = timed.get().getHeaders().getFirst("Server-Timing");
        double elapsed = (System.nanoTime() - start) / 1e6;

        Matcher millis = Pattern.compile("filter;dur=(.*), wait;dur=(.*)").matcher(timing);
        assertThat(millis.matches()).isTrue();
        double wait = Double.parseDouble(millis.group(2));
        assertThat(wait).isGreaterThanOrEqualTo(500);
        assertThat(Double.parseDouble(millis.group(1))).isPositive().isLessThan(elapsed - wait);
    }

    private Future<ResponseEntity<byte[]>> upload(String path) {
        return callers.submit(() -> client.upload(path, "image", Pictures.png(wide)));
    }

    private void cancel(String id) {
        assertThat(client.http
                        .delete()
                        .uri("/denoise/" + id)
                        .retrieve()
                        .toBodilessEntity()
                        .getStatusCode()
                        .value())
                .isEqualTo(204);
    }

    private void awaitLaunches(int count) {
        await().atMost(PATIENCE).until(() -> compute.streamPool().statistics().pendingAcquires() == count);
    }

    private static void awaitRequestInTurns() {
        await().atMost(PATIENCE)
                .until(() -> Thread.getAllStackTraces().values().stream()
                        .flatMap(Arrays::stream)
                        .anyMatch(frame -> frame.getClassName().equals(Turns.class.getName())));
    }

    private static void assertCancelled(Future<ResponseEntity<byte[]>> request) throws Exception {
        assertThat(request.get().getStatusCode().value()).isEqualTo(409);
        assertThat(new String(request.get().getBody(), StandardCharsets.UTF_8)).contains("cancelled");
    }
}
