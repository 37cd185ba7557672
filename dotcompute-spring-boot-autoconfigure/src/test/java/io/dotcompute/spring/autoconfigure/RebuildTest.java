package io.dotcompute.spring.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.mockito.AdditionalAnswers.delegatesTo;
import static org.mockito.Mockito.mock;

import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.device.internal.DriverDevice;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.error.ComputeException;
import io.dotcompute.spring.Runners;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.availability.ApplicationAvailabilityAutoConfiguration;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.LivenessState;

class RebuildTest {
    private final AtomicBoolean unplugged = new AtomicBoolean();

    @Test
    void noRebuildComesBeforeTheInitialDelay() {
        Runners.with().withPropertyValues("dotcompute.rebuild.initial-delay=1h").run(application -> {
            Context context = application.getBean(Context.class);

            Runners.loseDevice(context);

            await().during(Duration.ofSeconds(1)).until(() -> context.state() == Context.State.LOST);
        });
    }

    /** Twenty doublings would take minutes, were it not for the longest delay. */
    @Test
    void livenessIsBrokenFromTheThresholdUntilARebuildSucceeds() {
        Runners.with(ApplicationAvailabilityAutoConfiguration.class)
                .withBean(Device.class, this::unpluggableDevice)
                .withPropertyValues(
                        "dotcompute.rebuild.initial-delay=1ms",
                        "dotcompute.rebuild.max-delay=10ms",
                        "dotcompute.rebuild.liveness-threshold=20")
                .run(application -> {
                    Context context = application.getBean(Context.class);
                    ApplicationAvailability availability = application.getBean(ApplicationAvailability.class);

                    unplugged.set(true);
                    Runners.loseDevice(context);
                    await().until(() -> availability.getState(LivenessState.class) == LivenessState.BROKEN);
                    assertThat(context.failedRebuilds()).isGreaterThanOrEqualTo(20);

                    unplugged.set(false);
                    await().until(() -> availability.getState(LivenessState.class) == LivenessState.CORRECT);
                });
    }

    private Device unpluggableDevice() {
        DriverDevice real = DriverDevice.of(Device.jvm());
        Driver driver = mock(Driver.class, call -> {
            if (unplugged.get() && call.getMethod().getName().equals("createContext")) {
                throw new ComputeException("unplugged");
            }
            return delegatesTo(real.driver()).answer(call);
        });
        return new DriverDevice(driver, real.handle(), real.platform(), real.facts());
    }
}
