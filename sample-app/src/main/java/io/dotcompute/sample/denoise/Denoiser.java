package io.dotcompute.sample.denoise;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.spring.ComputeKernels;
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
        IntStream.range(0, height).parallel().forEach(y -> {
            for (int x = 0; x < width; x++) {
                out[y * width + x] = NonLocalMeans.pixel(in, width, height, noise, x, y);
            }
        });
    }

    String deviceName() {
        return compute.device().name();
    }
}
