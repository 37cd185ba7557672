package io.dotcompute.spring.proxies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceSelector;
import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.kernel.ItemKernel;
import java.util.List;
import java.util.function.Function;

/** Checks a kernel on the JVM device and an OpenCL device. It is given as a function of the array that it fills. */
final class Kernels implements AutoCloseable {
    private static final int ITEMS = 4;

    final List<ComputeRuntime> runtimes = List.of(
            ComputeRuntime.builder().device(Device.jvm()).build(),
            ComputeRuntime.builder()
                    .device(DeviceSelector.auto().fallback(DeviceSelector.Fallback.FAIL))
                    .build());

    void gives(float expected, Function<float[], ItemKernel> kernel) {
        for (ComputeRuntime compute : runtimes) {
            float[] y = new float[ITEMS];
            compute.forEach(ITEMS, kernel.apply(y));
            assertThat(y).as("on %s", compute.device()).containsOnly(expected);
        }
    }

    void refuses(String words, Function<float[], ItemKernel> kernel) {
        fails(KernelTranslationException.class, words, kernel);
    }

    void fails(Class<? extends Throwable> type, String words, Function<float[], ItemKernel> kernel) {
        for (ComputeRuntime compute : runtimes) {
            assertThatThrownBy(() -> compute.forEach(ITEMS, kernel.apply(new float[ITEMS])))
                    .as("on %s", compute.device())
                    .isInstanceOf(type)
                    .hasMessageContaining(words);
        }
    }

    @Override
    public void close() {
        runtimes.forEach(ComputeRuntime::close);
    }
}
