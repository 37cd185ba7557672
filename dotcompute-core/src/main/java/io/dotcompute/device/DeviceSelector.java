package io.dotcompute.device;

import io.dotcompute.device.internal.Discovery;
import io.dotcompute.device.internal.DriverDevice;
import io.dotcompute.device.internal.selftest.Part;
import io.dotcompute.device.internal.selftest.PartResult;
import io.dotcompute.driver.internal.OpenClLibrary;
import io.dotcompute.error.DeviceNotFoundException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Chooses a device. Immutable: each setting gives a new selector, and null clears a setting. Of several devices that
 * fit, a GPU wins over an accelerator and that over a CPU; then one with its own memory; then the one with more compute
 * units times clock rate; then the first. One that fails its {@link Device#selfTest() self-test} of arithmetic or of long
 * loops is passed over. If it failed only the latter, it can still be asked for by type, name or index.
 */
public final class DeviceSelector {
    private static final Logger LOG = LoggerFactory.getLogger(DeviceSelector.class);
    private static final String REMEDY =
            "Install your GPU's OpenCL driver and the OpenCL loader (Debian: ocl-icd-libopencl1), or PoCL for the CPU (pocl-opencl-icd)";
    private static final Comparator<Device> BEST_FIRST = Comparator.comparing(Device::type)
            .thenComparing(device -> device.limits().unifiedMemory())
            .thenComparingLong(device ->
                    -(long) device.limits().computeUnits() * device.limits().clockMegahertz());

    /** What to do when no device was asked for and there is no OpenCL device. */
    public enum Fallback {
        /** Use the JVM device, with a warning. */
        JVM,
        FAIL
    }

    private final @Nullable DeviceType type;
    private final @Nullable String name;
    private final @Nullable Integer index;
    private final Fallback fallback;

    private DeviceSelector(
            @Nullable DeviceType type, @Nullable String name, @Nullable Integer index, Fallback fallback) {
        this.type = type;
        this.name = name;
        this.index = index;
        this.fallback = fallback;
    }

    /** The best device on any platform, and the JVM device if there is no other. */
    public static DeviceSelector auto() {
        return new DeviceSelector(null, null, null, Fallback.JVM);
    }

    public DeviceSelector type(@Nullable DeviceType type) {
        return new DeviceSelector(type, name, index, fallback);
    }

    /** Text that the name or vendor of the device or of its platform must contain, ignoring case. Blank matches all. */
    public DeviceSelector name(@Nullable String name) {
        return new DeviceSelector(type, name == null || name.isBlank() ? null : name.strip(), index, fallback);
    }

    /**
     * A position, from 0, among the devices that match the type and name, in the order of {@link Device#all()}. If
     * neither is set, only OpenCL devices are counted.
     */
    public DeviceSelector index(@Nullable Integer index) {
        return new DeviceSelector(type, name, index, fallback);
    }

    public DeviceSelector fallback(Fallback fallback) {
        return new DeviceSelector(type, name, index, Objects.requireNonNull(fallback, "fallback"));
    }

    /**
     * Chooses among all devices. It logs a warning if it falls back to the JVM device, or the device cannot keep Java's
     * arithmetic.
     *
     * @throws DeviceNotFoundException if none fits
     */
    public DeviceSelection select() {
        if (type == DeviceType.JVM && name == null && index == null) {
            return new DeviceSelection(Device.jvm(), "asked for by type JVM", false);
        }
        return select(Device.all(), Discovery.failure());
    }

    /** As {@link #select()}, among the devices of one platform. */
    public DeviceSelection select(Platform platform) {
        return select(platform.devices(), null);
    }

    DeviceSelection select(List<Device> devices, @Nullable Throwable loadFailure) {
        List<Device> fitting = devices.stream().filter(this::fits).toList();
        if (fitting.isEmpty() || (index != null && (index < 0 || index >= fitting.size()))) {
            throw notFound(devices, loadFailure);
        }
        List<Device> candidates =
                index == null ? fitting.stream().sorted(BEST_FIRST).toList() : List.of(fitting.get(index));
        boolean automatic = criteria().isEmpty();
        List<String> passedOver = new ArrayList<>();
        Device limited = null;
        for (Device device : candidates) {
            PartResult failure = DriverDevice.of(device).tests().disqualification();
            if (failure == null) {
                return automatic && device.type() == DeviceType.JVM
                        ? fallBack(device, devices, passedOver, loadFailure)
                        : chosen(device, passedOver);
            }
            passedOver.add(device + " " + failure.describeFailure());
            if (limited == null && !automatic && failure.tested() != Part.ARITHMETIC) {
                limited = device;
            }
        }
        if (limited == null) {
            throw disqualified(devices, passedOver);
        }
        return chosen(limited, List.of());
    }

    private DeviceSelection chosen(Device device, List<String> passedOver) {
        if (!device.arithmeticGaps().isEmpty()) {
            LOG.warn("{} cannot keep Java's arithmetic: {}.", device, String.join("; ", device.arithmeticGaps()));
        }
        String reason = criteria().isEmpty() ? "the best device found" : "asked for by " + criteria();
        return new DeviceSelection(
                device, passedOver.isEmpty() ? reason : reason + ", since " + String.join(", and ", passedOver), false);
    }

    private DeviceSelection fallBack(
            Device jvm, List<Device> devices, List<String> passedOver, @Nullable Throwable loadFailure) {
        if (fallback == Fallback.FAIL) {
            throw passedOver.isEmpty() ? notFound(devices, loadFailure) : disqualified(devices, passedOver);
        }
        String reason = passedOver.isEmpty() ? noDriver(loadFailure) : String.join(", and ", passedOver);
        LOG.warn("Kernels run on the JVM, since {}. {}.", reason, REMEDY);
        return new DeviceSelection(jvm, reason, true);
    }

    private boolean fits(Device device) {
        if (type != null && device.type() != type) {
            return false;
        }
        if (name == null) {
            // Otherwise the JVM device would take the index of a device whose driver is missing.
            return !(hasOnlyIndex() && device.type() == DeviceType.JVM);
        }
        String wanted = name.toLowerCase(Locale.ROOT);
        // A JVM made by a chip's vendor must not be mistaken for that vendor's missing GPU.
        Stream<String> texts = device.type() == DeviceType.JVM
                ? Stream.of(device.name(), device.platform().name())
                : Stream.of(
                        device.name(),
                        device.vendor(),
                        device.platform().name(),
                        device.platform().vendor());
        return texts.anyMatch(text -> text.toLowerCase(Locale.ROOT).contains(wanted));
    }

    private boolean hasOnlyIndex() {
        return index != null && type == null && name == null;
    }

    private String criteria() {
        return Stream.of(
                        type == null ? "" : "type " + type,
                        name == null ? "" : "name \"" + name + "\"",
                        index == null ? "" : "index " + index)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" and "));
    }

    private static List<String> numbered(List<Device> devices) {
        return IntStream.range(0, devices.size())
                .mapToObj(i -> "[" + i + "] " + devices.get(i))
                .toList();
    }

    private static DeviceNotFoundException disqualified(List<Device> devices, List<String> failures) {
        return new DeviceNotFoundException(
                "No device that fits can be trusted: " + String.join(", and ", failures),
                numbered(devices),
                false,
                null);
    }

    private DeviceNotFoundException notFound(List<Device> devices, @Nullable Throwable loadFailure) {
        List<String> found = numbered(devices);
        boolean noDriver = devices.stream().allMatch(device -> device.type() == DeviceType.JVM);
        String none = hasOnlyIndex() ? "No OpenCL device has " : "No device has ";
        String message = (criteria().isEmpty() ? "An OpenCL device is required" : none + criteria())
                + (noDriver ? ": " + noDriver(loadFailure) + ". " + REMEDY : "")
                + ". Devices found: " + String.join(", ", found);
        return new DeviceNotFoundException(message, found, noDriver, loadFailure);
    }

    private static String noDriver(@Nullable Throwable loadFailure) {
        return "no OpenCL device was found"
                + (loadFailure == null ? "" : " (" + OpenClLibrary.summary(loadFailure) + ")");
    }
}
