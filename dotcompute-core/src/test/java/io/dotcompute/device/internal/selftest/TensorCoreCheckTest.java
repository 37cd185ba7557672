package io.dotcompute.device.internal.selftest;

import static org.assertj.core.api.Assertions.assertThatCode;

import io.dotcompute.device.internal.DriverDevice;
import io.dotcompute.rig.Rig;
import org.junit.jupiter.api.Test;

class TensorCoreCheckTest {
    /** A fault in the check itself would silently turn tensor cores off on every GPU. */
    @Test
    void theEmulationPasses() {
        DriverDevice device = DriverDevice.of(Rig.openCl());
        long context = device.driver().createContext(device.platform().handle(), device.handle());
        try (KernelRunner runner = new KernelRunner(device.driver(), context, device.handle())) {
            assertThatCode(() -> TensorCoreCheck.run(runner, "")).doesNotThrowAnyException();
        } finally {
            device.driver().releaseContext(context);
        }
    }
}
