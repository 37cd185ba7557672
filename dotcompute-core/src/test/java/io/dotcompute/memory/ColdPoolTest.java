package io.dotcompute.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.rig.Rig;
import org.junit.jupiter.api.Test;

class ColdPoolTest {
    @Test
    void newStagingMemoryDoesNotWaitForOtherRequestsPoolCommands() throws Exception {
        try (Rig rig = new Rig()) {
            ComputeRuntime compute =
                    rig.own(ComputeRuntime.builder().context(rig.context).build());
            Session session = DeviceContext.of(rig.context).session();
            Driver driver = session.driver();
            long gate = driver.createUserEvent(session.handle());
            driver.releaseEvent(driver.barrier(session.serviceQueue(), new long[] {gate}));

            try (IntArray array = compute.upload(new int[] {1, 2, 3})) {
                assertThat(array.download()).containsExactly(1, 2, 3);
                assertThat(rig.driver.calls("map")).isPositive();
            } finally {
                driver.setUserEventStatus(gate, Driver.COMPLETE);
                driver.releaseEvent(gate);
            }
        }
    }
}
