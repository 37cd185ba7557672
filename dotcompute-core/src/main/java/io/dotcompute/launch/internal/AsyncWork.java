package io.dotcompute.launch.internal;

import io.dotcompute.device.Context;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.error.DeviceLostException;
import io.dotcompute.transfer.internal.DeviceLink;
import io.dotcompute.transfer.internal.Operation;
import io.dotcompute.transfer.internal.Turn;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads that run asynchronous launches and scopes, as many of each as there may be queues. A launch gets a thread
 * only once its device arrays are free. Scopes have their own, since their bodies may wait for launches.
 */
final class AsyncWork implements AutoCloseable {
    private static final int MOST_PENDING = 65_536;
    private static final int FEWEST_THREADS = 4;
    private static final int MOST_THREADS = 64;

    private final DeviceLink link;
    private final ThreadPoolExecutor launchers;
    private final ThreadPoolExecutor scopes;
    private final Set<Pending> pending = ConcurrentHashMap.newKeySet();
    private final Consumer<Context> onLoss = this::failIfLost;

    AsyncWork(DeviceLink link) {
        this.link = link;
        int threads = Math.max(
                FEWEST_THREADS,
                Math.min(MOST_THREADS, link.queues().statistics().maxQueues()));
        this.launchers = pool("dotcompute-launcher", threads);
        this.scopes = pool("dotcompute-scope", threads);
        link.context().addListener(onLoss);
    }

    private static ThreadPoolExecutor pool(String name, int threads) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads, threads, 30, TimeUnit.SECONDS, new LinkedBlockingQueue<>(MOST_PENDING), task -> {
                    Thread thread = new Thread(null, task, name, 0, false);
                    thread.setDaemon(true);
                    return thread;
                });
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    CompletableFuture<Void> launch(
            Operation operation, @Nullable Turn turn, Runnable body, Consumer<@Nullable Throwable> end) {
        Pending work = admit(operation, body, end);
        if (turn == null || turn.isReady()) {
            start(work, launchers);
        } else {
            expire(work, link.timeoutNanos(), () -> Turn.overdue(operation, link.timeoutNanos()));
            turn.whenReady(() -> start(work, launchers));
        }
        return work;
    }

    CompletableFuture<Void> scope(Operation operation, Runnable body, Consumer<@Nullable Throwable> end) {
        Pending work = admit(operation, body, end);
        start(work, scopes);
        return work;
    }

    private Pending admit(Operation operation, Runnable body, Consumer<@Nullable Throwable> end) {
        AtomicReference<@Nullable Pending> self = new AtomicReference<>();
        Pending work = new Pending(operation, link.context().completer(), body, failure -> {
            pending.remove(self.get());
            end.accept(failure);
        });
        self.set(work);
        pending.add(work);
        if (pending.size() > MOST_PENDING) {
            work.refuse(full(operation));
        }
        return work;
    }

    private static ComputeOverloadException full(Operation operation) {
        return new ComputeOverloadException(operation.name() + " was refused, since " + MOST_PENDING
                + " asynchronous launches and scopes are waiting");
    }

    private void start(Pending work, ThreadPoolExecutor pool) {
        int threads = pool.getMaximumPoolSize();
        if (pending.size() > threads) {
            long patience = link.queues().timeoutNanos();
            expire(
                    work,
                    patience,
                    () -> new ComputeOverloadException(work.operation().name() + " waited " + Waits.describe(patience)
                            + " for its turn to start (threads=" + threads + ", pending=" + pending.size() + ")"));
        }
        try {
            pool.execute(work::run);
        } catch (RejectedExecutionException e) {
            // On another thread, since the refusal starts the next launch on its arrays, and that the next.
            RuntimeException refusal = pool.isShutdown() ? Engine.refusal() : full(work.operation());
            link.context().completer().execute(() -> work.refuse(refusal));
        }
    }

    private void expire(Pending work, long patienceNanos, Supplier<RuntimeException> failure) {
        Operation operation = work.operation();
        work.setTimer(link.context()
                .schedule(() -> work.refuse(operation.explain(failure.get())), operation.limit(patienceNanos)));
    }

    private void failIfLost(Context context) {
        if (context.state() == Context.State.LOST) {
            for (Pending work : pending) {
                work.refuse(new DeviceLostException(
                        context.device().name() + " was lost before "
                                + work.operation().name() + " could start",
                        context.lastFailure().orElse(null)));
            }
        }
    }

    @Override
    public void close() {
        link.context().removeListener(onLoss);
        launchers.shutdown();
        scopes.shutdown();
        for (Pending work : pending) {
            work.completeExceptionally(new IllegalStateException(
                    "The runtime was closed before " + work.operation().name() + " had ended"));
        }
    }
}
