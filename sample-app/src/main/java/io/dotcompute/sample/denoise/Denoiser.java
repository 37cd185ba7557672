package io.dotcompute.sample.denoise;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Device;
import io.dotcompute.spring.ComputeKernels;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.springframework.stereotype.Service;

/** Runs one filter in two ways. The annotation builds the lambda at start-up, ahead of the first request. */
@Service
@ComputeKernels
class Denoiser {
    private final ComputeRuntime compute;

    Denoiser(ComputeRuntime compute) {
        this.compute = compute;
    }

    void onDevice(int[] in, int[] out, int width, int height, float noise) {
        compute.forEach(
                width, height, (x, y) -> out[y * width + x] = NonLocalMeans.pixel(in, width, height, noise, x, y));
    }

    void onParallelStream(int[] in, int[] out, int width, int height, float noise) {
        onParallelStream(in, out, width, height, noise, () -> false);
    }

    /** An interrupt stops a launch, but a stream has to ask. */
    void onParallelStream(int[] in, int[] out, int width, int height, float noise, BooleanSupplier cancelled) {
        IntStream.range(0, height).parallel().forEach(y -> {
            if (cancelled.getAsBoolean()) {
                throw new CancellationException();
            }
            for (int x = 0; x < width; x++) {
                out[y * width + x] = NonLocalMeans.pixel(in, width, height, noise, x, y);
            }
        });
    }

    Device device() {
        return compute.device();
    }
}
