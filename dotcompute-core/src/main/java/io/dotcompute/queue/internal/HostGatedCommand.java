package io.dotcompute.queue.internal;

import io.dotcompute.device.internal.Retainable;
import io.dotcompute.device.internal.Session;
import io.dotcompute.error.ComputeException;
import io.dotcompute.event.internal.DeviceEvent;
import io.dotcompute.event.internal.HostEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Runs a command that waits for an event which the application may fail. The driver must never see that failure: PoCL
 * then hangs or aborts the process, and the specification lets any driver drop the context. So a marker keeps the
 * command's place in its queue, and the command itself goes to a side queue once all that it waits for has succeeded.
 */
final class HostGatedCommand {
    private final PreparedCommand prepared;
    private final @Nullable NativeQueue side;
    private final Retainable holds;
    private final HostEvent gateEvent;
    private final DeviceEvent event;
    private final AtomicInteger pendingConditions;
    private volatile @Nullable RuntimeException failedCondition;

    private HostGatedCommand(
            PreparedCommand prepared,
            @Nullable NativeQueue side,
            Retainable holds,
            HostEvent gateEvent,
            DeviceEvent event,
            int conditions) {
        this.prepared = prepared;
        this.side = side;
        this.holds = holds;
        this.gateEvent = gateEvent;
        this.event = event;
        this.pendingConditions = new AtomicInteger(conditions);
    }

    /**
     * Enqueues the placeholder, which takes over the references of {@code commands}. No other command may come between
     * its two markers.
     */
    static DeviceEvent enqueue(
            QueueLease lease, CommandList commands, PreparedCommand prepared, List<DeviceEvent> waits) {
        List<DeviceEvent> conditions = new ArrayList<>(waits);
        conditions.addAll(commands.takeWaits());
        NativeQueue side = prepared.kind() == null ? null : lease.sideQueue();
        if (side != null) {
            try (CommandList placeholder = new CommandList(lease.held())) {
                DeviceEvent earlier = placeholder
                        .addUnconditional(placeholder.markerCommand(prepared.name(), false))
                        .submit();
                earlier.watch();
                conditions.add(earlier);
            }
        }
        // A device loss can end the placeholder at any moment, so the command needs references of its own.
        Retainable holds = commands.shareHolds();
        HostEvent gateEvent = HostEvent.create(lease.session, prepared.name());
        DeviceEvent event;
        try {
            event = commands.after(gateEvent)
                    .add(side == null ? prepared : commands.markerCommand(prepared.name(), false))
                    .submit();
        } catch (RuntimeException e) {
            gateEvent.complete();
            throw e;
        }
        event.decideOnHost();
        HostGatedCommand gate = new HostGatedCommand(prepared, side, holds, gateEvent, event, conditions.size());
        conditions.forEach(condition -> condition.whenEnded(gate::conditionEnded));
        return event;
    }

    private void conditionEnded(@Nullable RuntimeException failure) {
        if (failure != null) {
            // Along a chain of commands, each gets the first cause.
            Throwable cause = failure.getCause() instanceof ComputeException first ? first : failure;
            failedCondition = new ComputeException(
                    prepared.name() + " did not run, since what it waited for failed: " + cause.getMessage(), cause);
        }
        if (pendingConditions.decrementAndGet() > 0) {
            return;
        }
        if (failedCondition != null || side == null || side.session.isLost()) {
            end(failedCondition);
            return;
        }
        try (CommandList command = new CommandList(side)) {
            DeviceEvent real = command.hold(holds).last().add(prepared).seal();
            real.whenEnded(outcome -> {
                event.copyTimes(real);
                end(outcome);
            });
            Session.quietly(() -> side.session.driver().flush(side.handle));
        } catch (RuntimeException e) {
            end(e);
        }
    }

    private void end(@Nullable RuntimeException failure) {
        event.overrule(failure);
        gateEvent.complete();
    }
}
