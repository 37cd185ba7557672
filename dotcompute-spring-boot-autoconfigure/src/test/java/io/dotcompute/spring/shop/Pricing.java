package io.dotcompute.spring.shop;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.spring.ComputeKernels;
import org.springframework.stereotype.Service;

@Service
@ComputeKernels
public class Pricing {
    private final ComputeRuntime compute;

    Pricing(ComputeRuntime compute) {
        this.compute = compute;
    }

    public float[] scale(float a, float[] x) {
        float[] y = new float[x.length];
        compute.forEach(x.length, i -> y[i] = a * x[i]);
        return y;
    }
}
