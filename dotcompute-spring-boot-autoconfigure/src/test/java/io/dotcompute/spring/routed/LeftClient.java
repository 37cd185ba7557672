package io.dotcompute.spring.routed;

import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.spring.ComputeClient;

@ComputeClient(runtime = "left")
public interface LeftClient {
    void negate(ExecutionConfiguration size, int[] values);
}
