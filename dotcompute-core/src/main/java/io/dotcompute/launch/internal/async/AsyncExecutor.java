package io.dotcompute.launch.internal.async;

import io.dotcompute.device.Context;
import io.dotcompute.device.internal.CancellationToken;
import io.dotcompute.device.internal.DaemonThreads;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.error.DeviceLostException;
import io.dotcompute.launch.internal.Engine;
import io.dotcompute.launch.internal.device.MergedRequest;
import io.dotcompute.transfer.internal.ArrayAccess;
import io.dotcompute.transfer.internal.DeviceResources;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads that run asynchronous launches and scopes, as many of each as there may be queues. A launch gets a thread
 * only once its device arrays are free. Scopes have their own, since their bodies may wait for launches.
 */
public final class AsyncExecutor implements AutoCloseable {
    private static final int MOST_PENDING = 65_536;
    private static final int FEWEST_THREADS = 4;
    private static final int MOST_THREADS = 64;

    private final DeviceResources resources;
    private final ThreadPoolExecutor launchers;
    private final ThreadPoolExecutor scopes;
    private final Set<LaunchFuture> pending = ConcurrentHashMap.newKeySet();
    private final Consumer<Context> onLoss = this::failIfLost;

    public AsyncExecutor(DeviceResources resources) {
        this.resources = resources;
        int threads = Math.max(
                FEWEST_THREADS,
                Math.min(MOST_THREADS, resources.queues().statistics().maxQueues()));
        this.launchers = DaemonThreads.pool("dotcompute-launcher", threads, MOST_PENDING);
        this.scopes = DaemonThreads.pool("dotcompute-scope", threads, MOST_PENDING);
        resources.context().addListener(onLoss);
    }

    public CompletableFuture<Void> launch(
            CancellationToken token,
            @Nullable ArrayAccess access,
            Supplier<@Nullable MergedRequest> body,
            Consumer<@Nullable Throwable> end) {
        LaunchFuture work = admit(token, body, end);
        if (access == null || access.isGranted()) {
            start(work, launchers);
        } else {
            expire(work, resources.timeoutNanos(), () -> ArrayAccess.overdue(token, resources.timeoutNanos()));
            access.whenGranted(() -> start(work, launchers));
        }
        return work;
    }

    public CompletableFuture<Void> scope(CancellationToken token, Runnable body, Consumer<@Nullable Throwable> end) {
        LaunchFuture work = admit(
                token,
                () -> {
                    body.run();
                    return null;
                },
                end);
        start(work, scopes);
        return work;
    }

    private LaunchFuture admit(
            CancellationToken token, Supplier<@Nullable MergedRequest> body, Consumer<@Nullable Throwable> end) {
        LaunchFuture work =
                new LaunchFuture(token, resources.context().completer(), launchers, body, end, pending::remove);
        pending.add(work);
        if (pending.size() > MOST_PENDING) {
            work.refuse(full(token));
        }
        return work;
    }

    private static ComputeOverloadException full(CancellationToken token) {
        return new ComputeOverloadException(
                token.name() + " was refused, since " + MOST_PENDING + " asynchronous launches and scopes are waiting");
    }

    private void start(LaunchFuture work, ThreadPoolExecutor pool) {
        int threads = pool.getMaximumPoolSize();
        if (pending.size() > threads) {
            long patience = resources.queues().timeoutNanos();
            expire(
                    work,
                    patience,
                    () -> new ComputeOverloadException(work.token().name() + " waited " + Waits.describe(patience)
                            + " to start (threads=" + threads + ", pending=" + pending.size() + ")"));
        }
        try {
            pool.execute(work::run);
        } catch (RejectedExecutionException e) {
            // On another thread, since the refusal starts the next launch on its arrays, and that the next.
            RuntimeException refusal = pool.isShutdown() ? Engine.refusal() : full(work.token());
            resources.context().completer().execute(() -> work.refuse(refusal));
        }
    }

    private void expire(LaunchFuture work, long patienceNanos, Supplier<RuntimeException> failure) {
        CancellationToken token = work.token();
        work.setTimer(resources
                .context()
                .schedule(() -> work.refuse(token.translate(failure.get())), token.remaining(patienceNanos)));
    }

    private void failIfLost(Context context) {
        if (context.state() == Context.State.LOST) {
            for (LaunchFuture work : pending) {
                work.refuse(new DeviceLostException(
                        context.device().name() + " was lost before "
                                + work.token().name() + " could start",
                        context.lastFailure().orElse(null)));
            }
        }
    }

    @Override
    public void close() {
        resources.context().removeListener(onLoss);
        launchers.shutdown();
        scopes.shutdown();
        for (LaunchFuture work : pending) {
            work.completeExceptionally(new IllegalStateException(
                    "The runtime was closed before " + work.token().name() + " had ended"));
        }
    }
}
