package io.dotcompute.bench;

import io.dotcompute.device.DeviceType;
import java.util.Arrays;

/** A set of problem sizes. */
enum Scale {
    GPU,
    CPU,
    TINY;

    static Scale of(DeviceType type) {
        return type == DeviceType.GPU || type == DeviceType.ACCELERATOR ? GPU : CPU;
    }

    static Scale named(String name) {
        return Arrays.stream(values())
                .filter(scale -> scale.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("--sizes must be gpu, cpu or tiny, but is " + name));
    }
}
