package io.dotcompute.spring.shop;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.error.DataRaceException;
import io.dotcompute.spring.test.ComputeTest;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;

@ComputeTest(raceCheck = true, properties = "dotcompute.devices.second.type=jvm")
class RaceCheckSliceTest {
    @Test
    void everyRuntimeReportsRaces(
            @Autowired ComputeRuntime first, @Autowired @Qualifier("second") ComputeRuntime second) {
        int[] d = new int[3];
        int[] from = {0, 1};
        for (ComputeRuntime compute : new ComputeRuntime[] {first, second}) {
            assertThatExceptionOfType(DataRaceException.class)
                    .isThrownBy(() -> compute.forEach(2, i -> d[i + 1] = d[from[i]] + 1))
                    .withMessageContainingAll("item 0 writes d[1]", "item 1 reads d[1]");
        }
    }
}
