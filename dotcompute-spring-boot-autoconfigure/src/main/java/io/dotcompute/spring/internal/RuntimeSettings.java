package io.dotcompute.spring.internal;

import io.dotcompute.device.DeviceSelector.Fallback;
import io.dotcompute.launch.Placement;
import io.dotcompute.spring.internal.DotComputeProperties.DeviceKind;
import io.dotcompute.spring.internal.DotComputeProperties.Health;
import io.dotcompute.spring.internal.DotComputeProperties.Kernels;
import io.dotcompute.spring.internal.DotComputeProperties.Memory;
import io.dotcompute.spring.internal.DotComputeProperties.Profiling;
import io.dotcompute.spring.internal.DotComputeProperties.Queues;
import io.dotcompute.spring.internal.DotComputeProperties.Rebuild;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The settings of one runtime, in the shape of an entry under {@code dotcompute.devices}. */
public record RuntimeSettings(
        @DefaultValue("auto") DeviceKind type,
        @Nullable String name,
        @Nullable Integer index,
        @DefaultValue("jvm") Fallback fallback,
        @DefaultValue("device") Placement placement,
        @DefaultValue Queues queue,
        @DefaultValue Memory memory,
        @DefaultValue DotComputeProperties.Merging merging,
        @DefaultValue Profiling profiling,
        @DefaultValue Kernels kernels,
        @DefaultValue Rebuild rebuild,
        @DefaultValue Health health) {

    static RuntimeSettings ofDefault(DotComputeProperties top) {
        return new RuntimeSettings(
                top.device().type(),
                top.device().name(),
                top.device().index(),
                top.fallback(),
                top.placement(),
                top.queue(),
                top.memory(),
                top.merging(),
                top.profiling(),
                top.kernels(),
                top.rebuild(),
                top.health());
    }
}
