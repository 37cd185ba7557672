package io.dotcompute.spring.mismatch;

import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.spring.ComputeClient;

@ComputeClient
public interface WrongClient {
    void negate(ExecutionConfiguration size, double[] values);
}
