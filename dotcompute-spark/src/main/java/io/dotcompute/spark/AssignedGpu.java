package io.dotcompute.spark;

import java.util.List;
import java.util.OptionalInt;
import org.apache.spark.TaskContext;
import org.apache.spark.resource.ResourceInformation;
import org.jspecify.annotations.Nullable;

/** Turns the address of a task's GPU into its place among the GPUs that this process sees. */
final class AssignedGpu {
    static final String TASK_AMOUNT = "spark.task.resource.gpu.amount";

    private AssignedGpu() {}

    static OptionalInt of(TaskContext task) {
        ResourceInformation gpus = task.resourcesJMap().get("gpu");
        return gpus == null || gpus.addresses().length == 0
                ? OptionalInt.empty()
                : OptionalInt.of(placeOf(gpus.addresses()[0], System.getenv("CUDA_VISIBLE_DEVICES")));
    }

    /** NVIDIA's driver shows only the GPUs in CUDA_VISIBLE_DEVICES, and numbers them anew. */
    static int placeOf(String address, @Nullable String visibleDevices) {
        int listed = visibleDevices == null
                ? -1
                : List.of(visibleDevices.strip().split("\\s*,\\s*", -1)).indexOf(address);
        if (listed >= 0) {
            return listed;
        }
        if (!address.matches("\\d{1,9}")) {
            throw new IllegalArgumentException(
                    "Spark assigned the GPU '" + address
                            + "', which is neither a number nor in CUDA_VISIBLE_DEVICES. Have the discovery script list GPUs by number, from 0.");
        }
        return Integer.parseInt(address);
    }
}
