package io.dotcompute;

import io.dotcompute.event.UserEvent;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.queue.QueueProperties;

/** A queue that holds back its launches until it is opened, as a long kernel ahead of them would. */
public final class Gate implements AutoCloseable {
    private final CommandQueue queue;
    private final UserEvent event;

    public Gate(ComputeRuntime runtime) {
        queue = CommandQueue.create(runtime.context(), QueueProperties.inOrder());
        event = UserEvent.create(runtime.context(), "gate");
        queue.barrier(event);
    }

    public ExecutionConfiguration over(int items) {
        return ExecutionConfiguration.create1D(items).withQueue(queue);
    }

    /** Whether a launch has put its commands behind the gate. */
    public boolean holdsALaunch() {
        return queue.pendingCommands() > 2;
    }

    public void open() {
        event.complete();
    }

    @Override
    public void close() {
        open();
        queue.close();
    }
}
