package io.dotcompute.spring.autoconfigure;

import io.dotcompute.device.Context;
import java.util.HashSet;
import java.util.Set;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.boot.availability.LivenessState;
import org.springframework.context.ApplicationEventPublisher;

/** Reports the application as broken while some context keeps failing to rebuild or has a stuck kernel, so that it gets restarted. */
final class LivenessWatch {
    private final ApplicationEventPublisher events;
    private final Set<Context> failing = new HashSet<>();

    LivenessWatch(ApplicationEventPublisher events) {
        this.events = events;
    }

    void watch(Context context, int threshold) {
        if (threshold > 0) {
            context.addListener(changed -> update(
                    changed,
                    changed.failedRebuilds() >= threshold
                            || !changed.stuckKernels().isEmpty()));
        }
    }

    private synchronized void update(Context context, boolean fails) {
        if (context.state() == Context.State.CLOSED) {
            return;
        }
        if (fails) {
            if (failing.add(context)) {
                AvailabilityChangeEvent.publish(events, context, LivenessState.BROKEN);
            }
        } else if (failing.remove(context) && failing.isEmpty()) {
            AvailabilityChangeEvent.publish(events, context, LivenessState.CORRECT);
        }
    }
}
