package io.dotcompute.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.device.DeviceType;
import io.dotcompute.kernel.IntArray;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PlacementTest {
    private static void addOne(KernelLauncher launcher, int[] values) {
        launcher.forEach(values.length, i -> values[i]++);
    }

    @Test
    void bothSidesAreTriedAndNoLaunchRunsTwice() {
        try (ComputeRuntime compute =
                Runtimes.OPENCL.builder().placement(Placement.ADAPTIVE).build()) {
            Set<DeviceType> sides = new HashSet<>();
            compute.addLaunchListener(name -> (device, failure) -> sides.add(device.type()));
            int[] values = new int[300];
            for (int i = 0; i < 100; i++) {
                addOne(compute, values);
            }
            assertThat(values).containsOnly(100);
            assertThat(sides)
                    .containsExactlyInAnyOrder(DeviceType.JVM, compute.device().type());
            assertThat(compute.kernelStatistics())
                    .filteredOn(kernel -> kernel.name().equals("PlacementTest.addOne"))
                    .singleElement()
                    .satisfies(kernel -> assertThat(kernel.placements()).containsOnlyKeys(256L));
        }
    }

    @Test
    void workOnDeviceArraysOrInAScopeStaysOnTheDevice() {
        try (ComputeRuntime compute =
                Runtimes.OPENCL.builder().placement(Placement.ADAPTIVE).build()) {
            Set<DeviceType> sides = new HashSet<>();
            compute.addLaunchListener(name -> (device, failure) -> sides.add(device.type()));
            IntArray array = compute.ints(8);
            int[] values = new int[8];
            for (int launch = 0; launch < 20; launch++) {
                compute.forEach(8, i -> array.set(i, i));
                compute.inScope(scope -> scope.forEach(8, i -> values[i] = i));
            }
            assertThat(sides).containsExactly(compute.device().type());
        }
    }
}
