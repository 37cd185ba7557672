package io.dotcompute.driver.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/**
 * The queues and events of the JVM device. Every queue runs in order, which is valid for an out-of-order queue too. A
 * command runs on the thread that makes it ready: the one that enqueues it, or the one that ends what it waited for.
 */
final class JvmQueues {
    private final AtomicLong handles = new AtomicLong();
    private final Map<Long, Queue> queues = new ConcurrentHashMap<>();
    private final Map<Long, Command> events = new ConcurrentHashMap<>();
    private final ReentrantLock lock = new ReentrantLock();

    private static final class Queue {
        @Nullable
        Command last;
    }

    private static final class Command {
        final Runnable work;
        final long[] times = {System.nanoTime(), 0, 0, 0};
        final List<Command> dependents = new ArrayList<>(0);
        int pendingDependencies;
        boolean dependencyFailed;
        volatile int status = CL.CL_SUBMITTED;

        Command(Runnable work) {
            this.work = work;
        }

        void dependOn(Command earlier) {
            if (earlier.status > Driver.COMPLETE) {
                pendingDependencies++;
                earlier.dependents.add(this);
            }
        }
    }

    long create() {
        long handle = handles.incrementAndGet();
        queues.put(handle, new Queue());
        return handle;
    }

    void release(long queue) {
        queues.remove(queue);
    }

    long enqueue(long queue, long @Nullable [] waits, boolean signal, Runnable work) {
        Command command = new Command(work);
        Queue state = Objects.requireNonNull(queues.get(queue));
        boolean ready;
        lock.lock();
        try {
            if (state.last != null) {
                command.dependOn(state.last);
            }
            for (int i = 0; waits != null && i < waits.length; i++) {
                Command earlier = event(waits[i]);
                command.dependOn(earlier);
                command.dependencyFailed |= earlier.status < Driver.COMPLETE;
            }
            state.last = command;
            ready = command.pendingDependencies == 0;
        } finally {
            lock.unlock();
        }
        if (ready) {
            end(command, run(command));
        }
        return signal ? register(command) : 0;
    }

    private static int run(Command command) {
        if (command.dependencyFailed) {
            return CL.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
        }
        command.status = CL.CL_RUNNING;
        command.times[1] = System.nanoTime();
        command.times[2] = command.times[1];
        command.work.run();
        command.times[3] = System.nanoTime();
        return Driver.COMPLETE;
    }

    private void end(Command command, int status) {
        ArrayDeque<Command> ready = new ArrayDeque<>(0);
        publish(command, status, ready);
        for (Command next = ready.poll(); next != null; next = ready.poll()) {
            publish(next, run(next), ready);
        }
    }

    private void publish(Command command, int status, ArrayDeque<Command> ready) {
        lock.lock();
        try {
            command.status = status;
            for (Command dependent : command.dependents) {
                dependent.dependencyFailed |= status < Driver.COMPLETE;
                if (--dependent.pendingDependencies == 0) {
                    ready.add(dependent);
                }
            }
            command.dependents.clear();
        } finally {
            lock.unlock();
        }
    }

    long createUserEvent() {
        return register(new Command(() -> {}));
    }

    void setUserEventStatus(long event, int status) {
        end(event(event), status);
    }

    int status(long event) {
        return event(event).status;
    }

    long[] times(long event) {
        return event(event).times.clone();
    }

    void releaseEvent(long event) {
        events.remove(event);
    }

    private long register(Command command) {
        long handle = handles.incrementAndGet();
        events.put(handle, command);
        return handle;
    }

    private Command event(long handle) {
        return Objects.requireNonNull(events.get(handle));
    }
}
