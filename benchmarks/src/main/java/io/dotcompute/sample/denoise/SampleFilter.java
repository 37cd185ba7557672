package io.dotcompute.sample.denoise;

import io.dotcompute.ComputeRuntime;

/** Lets the benchmarks run the sample's own filter on its generated photo. */
public final class SampleFilter {
    private final int width;
    private final int height;
    private final int[] noisy;

    public SampleFilter(int width, int height) {
        this.width = width;
        this.height = height;
        this.noisy = GeneratedPhoto.noisy(width, height).pixels;
    }

    public void onDevice(ComputeRuntime compute, int[] out) {
        new Denoiser(compute).onDevice(noisy, out, width, height, GeneratedPhoto.NOISE);
    }

    public void onParallelStream(ComputeRuntime compute, int[] out) {
        new Denoiser(compute).onParallelStream(noisy, out, width, height, GeneratedPhoto.NOISE);
    }
}
