package io.dotcompute.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.dotcompute.device.Device;
import io.dotcompute.device.internal.DeviceFacts;
import io.dotcompute.device.internal.DriverDevice;
import io.dotcompute.event.Event;
import io.dotcompute.event.EventStatus;
import io.dotcompute.memory.DeviceBuffer;
import io.dotcompute.rig.FaultyDriver;
import io.dotcompute.rig.Rig;
import io.dotcompute.rig.Warnings;
import java.util.Set;
import org.jocl.CL;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class QueuePropertiesTest {
    @Test
    void aPropertyListMeansTheSameAsTheTypedForm() {
        QueueProperties typed =
                QueueProperties.outOfOrder().withProfiling(true).withPriority(QueueProperties.Priority.LOW);
        assertThat(QueueProperties.of(0x1096, 4, CL.CL_QUEUE_PROPERTIES, 3, 0))
                .isEqualTo(typed)
                .hasSameHashCodeAs(typed)
                .hasToString("out of order, profiling, priority LOW");
        assertThat(QueueProperties.of(typed.toArray())).isEqualTo(typed);
        assertThat(typed.withProfiling(false).withPriority(QueueProperties.Priority.DEFAULT))
                .isEqualTo(QueueProperties.outOfOrder());
        assertThat(QueueProperties.of()).isEqualTo(QueueProperties.inOrder());
    }

    @Test
    void aBrokenListIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QueueProperties.of(0x1096))
                .withMessageContaining("0x1096 has no value");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QueueProperties.of(0x1096, 1, 0x1096, 2))
                .withMessageContaining("twice");
    }

    @Test
    void whatTheDeviceLacksIsDroppedWithOneWarning() throws Exception {
        Device device = Rig.openCl();
        DeviceFacts real = DriverDevice.of(device).facts();
        DeviceFacts plain = new DeviceFacts(
                "Plain",
                "",
                real.version(),
                "",
                real.type(),
                real.limits(),
                Set.of(),
                real.floatConfig(),
                CL.CL_QUEUE_PROFILING_ENABLE,
                real.computeCapability());
        QueueProperties asked = QueueProperties.of(
                CL.CL_QUEUE_PROPERTIES, 3 | CL.CL_QUEUE_ON_DEVICE, CL.CL_QUEUE_SIZE, 1024, 0x1096, 1);
        try (Rig rig = new Rig(new FaultyDriver(device), plain);
                Warnings warnings = new Warnings()) {
            for (int i = 0; i < 2; i++) {
                assertThat(rig.queue(asked).properties())
                        .isEqualTo(QueueProperties.inOrder().withProfiling(true));
            }
            assertThat(warnings.containing("Plain")).singleElement().asString().contains("priority HIGH");
        }
    }

    @Test
    void aVendorsKeyThatTheDriverRefusesIsDropped() throws Exception {
        try (Rig rig = new Rig()) {
            rig.driver.failNext("createQueue", 1, CL.CL_INVALID_VALUE);
            assertThat(rig.queue(QueueProperties.of(0x7777, 1)).properties()).isEqualTo(QueueProperties.inOrder());
        }
    }

    @Test
    @Tag("host")
    void anOutOfOrderQueueReallyReorders() throws Exception {
        try (Rig rig = new Rig()) {
            CommandQueue queue = rig.queue(QueueProperties.outOfOrder());
            DeviceBuffer buffer = rig.own(rig.memory().acquire(4)).buffer();
            Event first = queue.write(buffer, 0, Rig.bytes(1), rig.gate());
            Event second = queue.write(buffer, 0, Rig.bytes(2));
            second.await(Rig.PATIENCE);
            assertThat(first.status()).isNotEqualTo(EventStatus.COMPLETE);
        }
    }
}
