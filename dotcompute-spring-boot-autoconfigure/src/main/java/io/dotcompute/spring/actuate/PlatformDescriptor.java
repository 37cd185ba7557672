package io.dotcompute.spring.actuate;

import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceLimits;
import io.dotcompute.device.DeviceType;
import io.dotcompute.device.Platform;
import io.dotcompute.device.SelfTestResult;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** A driver and its devices, as the endpoint shows them. */
record PlatformDescriptor(String name, String vendor, String version, List<Found> devices) {
    static PlatformDescriptor of(Platform platform) {
        return new PlatformDescriptor(
                platform.name(),
                platform.vendor(),
                platform.version(),
                platform.devices().stream().map(Found::of).toList());
    }

    record Found(
            String name,
            DeviceType type,
            String vendor,
            String version,
            String driverVersion,
            boolean supportsDouble,
            List<String> arithmeticGaps,
            List<SelfTestPart> selfTest,
            Limits limits,
            Set<String> extensions) {
        static Found of(Device device) {
            return new Found(
                    device.name(),
                    device.type(),
                    device.vendor(),
                    device.version(),
                    device.driverVersion(),
                    device.supportsDouble(),
                    device.arithmeticGaps(),
                    device.selfTest().stream().map(SelfTestPart::of).toList(),
                    Limits.of(device.limits()),
                    new TreeSet<>(device.extensions()));
        }
    }

    record SelfTestPart(String part, SelfTestResult.Outcome outcome, String detail, long millis) {
        static SelfTestPart of(SelfTestResult result) {
            return new SelfTestPart(
                    result.part(),
                    result.outcome(),
                    result.detail(),
                    result.duration().toMillis());
        }
    }

    record Limits(
            int computeUnits,
            int clockMegahertz,
            long globalMemoryBytes,
            long maxAllocationBytes,
            long localMemoryBytes,
            long constantMemoryBytes,
            int maxWorkGroupSize,
            List<Integer> maxWorkItemSizes,
            boolean unifiedMemory) {
        static Limits of(DeviceLimits limits) {
            return new Limits(
                    limits.computeUnits(),
                    limits.clockMegahertz(),
                    limits.globalMemoryBytes(),
                    limits.maxAllocationBytes(),
                    limits.localMemoryBytes(),
                    limits.constantMemoryBytes(),
                    limits.maxWorkGroupSize(),
                    IntStream.range(0, 3).mapToObj(limits::maxWorkItemSize).toList(),
                    limits.unifiedMemory());
        }
    }
}
