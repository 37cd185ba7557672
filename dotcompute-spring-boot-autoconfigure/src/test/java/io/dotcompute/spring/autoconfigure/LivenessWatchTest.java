package io.dotcompute.spring.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoInteractions;
import static org.mockito.Mockito.when;

import io.dotcompute.device.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.mockito.ArgumentCaptor;
import org.springframework.boot.availability.AvailabilityChangeEvent;
import org.springframework.boot.availability.LivenessState;

class LivenessWatchTest {
    private final List<Object> states = new ArrayList<>();
    private final LivenessWatch watch =
            new LivenessWatch(event -> states.add(((AvailabilityChangeEvent<?>) event).getState()));

    @Test
    void brokenFromTheThresholdUntilEveryContextIsBack() {
        IntConsumer first = failedRebuildsOfWatchedContext(3);
        IntConsumer second = failedRebuildsOfWatchedContext(1);

        first.accept(2);
        assertThat(states).isEmpty();
        first.accept(3);
        first.accept(4);
        assertThat(states).containsExactly(LivenessState.BROKEN);
        second.accept(1);
        first.accept(0);
        assertThat(states).doesNotContain(LivenessState.CORRECT);
        second.accept(0);
        assertThat(states).last().isEqualTo(LivenessState.CORRECT);
    }

    @Test
    void brokenWhileAKernelIsStuck() {
        Context context = mock();
        ArgumentCaptor<Consumer<Context>> listener = ArgumentCaptor.captor();
        watch.watch(context, 3);
        verify(context).addListener(listener.capture());
        when(context.stuckKernels()).thenReturn(List.of("spin")).thenReturn(List.of());

        listener.getValue().accept(context);
        listener.getValue().accept(context);

        assertThat(states).containsExactly(LivenessState.BROKEN, LivenessState.CORRECT);
    }

    @Test
    void thresholdOfZeroWatchesNothing() {
        Context context = mock();

        watch.watch(context, 0);

        verifyNoInteractions(context);
    }

    private IntConsumer failedRebuildsOfWatchedContext(int threshold) {
        Context context = mock();
        ArgumentCaptor<Consumer<Context>> listener = ArgumentCaptor.captor();
        watch.watch(context, threshold);
        verify(context).addListener(listener.capture());
        return failures -> {
            when(context.failedRebuilds()).thenReturn(failures);
            listener.getValue().accept(context);
        };
    }
}
