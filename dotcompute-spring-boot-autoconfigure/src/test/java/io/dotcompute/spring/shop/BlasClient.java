package io.dotcompute.spring.shop;

import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.spring.ComputeClient;
import java.util.concurrent.CompletableFuture;

@ComputeClient
public interface BlasClient {
    void saxpy(ExecutionConfiguration size, float a, float[] x, float[] y);

    CompletableFuture<Void> negate(ExecutionConfiguration size, int[] values);
}
