package io.dotcompute.spark;

import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceSelector;
import io.dotcompute.device.DeviceSelector.Fallback;
import io.dotcompute.device.DeviceType;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The settings that choose a device, and how they meet the GPU that Spark assigns. */
record DeviceChoice(
        @Nullable DeviceType type,
        @Nullable String name,
        @Nullable Integer index,
        Fallback fallback) implements Serializable {
    private static final Map<String, Optional<DeviceType>> TYPES = Map.of(
            "auto", Optional.empty(),
            "gpu", Optional.of(DeviceType.GPU),
            "accelerator", Optional.of(DeviceType.ACCELERATOR),
            "cpu", Optional.of(DeviceType.CPU),
            "jvm", Optional.of(DeviceType.JVM));
    private static final String ONE_CHOOSER = "must not be set when Spark assigns GPUs to tasks";

    static DeviceChoice of(SettingValues values) {
        Integer index = values.count("device.index", 0).orElse(null);
        if (index != null && values.assignsGpus()) {
            throw values.refuse("device.index", ONE_CHOOSER + " (" + AssignedGpu.TASK_AMOUNT + ")");
        }
        return new DeviceChoice(
                values.choice("device.type", TYPES).flatMap(type -> type).orElse(null),
                values.text("device.name").orElse(null),
                index,
                values.choice("fallback", Map.of("jvm", Fallback.JVM, "fail", Fallback.FAIL))
                        .orElse(Fallback.JVM));
    }

    /** The choice for a task that has this GPU, which is counted among the devices of the type and name. */
    DeviceChoice assigned(int gpu) {
        if (index != null) {
            // A resource profile can assign GPUs without the driver's check seeing it.
            throw new IllegalArgumentException("dotcompute.device.index " + ONE_CHOOSER + ".");
        }
        return type == DeviceType.JVM
                ? this
                : new DeviceChoice(type == null ? DeviceType.GPU : type, name, gpu, fallback);
    }

    Device select() {
        return DeviceSelector.auto()
                .type(type)
                .name(name)
                .index(index)
                .fallback(fallback)
                .select()
                .device();
    }
}
