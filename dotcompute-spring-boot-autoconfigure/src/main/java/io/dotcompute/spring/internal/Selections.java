package io.dotcompute.spring.internal;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.DeviceSelection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Remembers why each runtime got its device, for the start-up line, the endpoint and health. */
public final class Selections {
    private final Map<String, DeviceSelection> byRuntime = new ConcurrentHashMap<>();

    public void put(String runtime, DeviceSelection selection) {
        byRuntime.put(runtime, selection);
    }

    /** Empty if a bean of the application overruled the properties. */
    Optional<DeviceSelection> of(String name, ComputeRuntime runtime) {
        return Optional.ofNullable(byRuntime.get(name))
                .filter(selection -> selection.device().equals(runtime.device()));
    }
}
