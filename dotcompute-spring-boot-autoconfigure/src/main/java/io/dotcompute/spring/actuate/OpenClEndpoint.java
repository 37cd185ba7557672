package io.dotcompute.spring.actuate;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceType;
import io.dotcompute.device.Platform;
import io.dotcompute.spring.internal.IndexSource;
import io.dotcompute.spring.internal.NamedRuntime;
import io.dotcompute.spring.internal.Runtimes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.InvalidEndpointRequestException;
import org.springframework.boot.actuate.endpoint.OperationResponseBody;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;

/** What the devices, pools and kernels are doing. Its one write operation is off until access is granted. */
@Endpoint(id = "opencl", defaultAccess = Access.READ_ONLY)
@SuppressWarnings("deprecation") // Boot 3 takes a parameter as optional only with Spring's own @Nullable.
final class OpenClEndpoint {
    private final Runtimes runtimes;
    private final Iterable<IndexSource> indexes;

    OpenClEndpoint(Runtimes runtimes, Iterable<IndexSource> indexes) {
        this.indexes = indexes;
        this.runtimes = runtimes;
    }

    @ReadOperation
    public Overview overview() {
        List<NamedRuntime> all = runtimes.all();
        Map<String, RuntimeDescriptor> others = new LinkedHashMap<>();
        all.stream().skip(1).forEach(named -> others.put(named.name(), RuntimeDescriptor.of(named)));
        RuntimeDescriptor first = RuntimeDescriptor.of(all.get(0));
        List<IndexDescriptor> sizes = new ArrayList<>();
        indexes.forEach(source -> source.statistics().forEach(index -> sizes.add(IndexDescriptor.of(index))));
        return new Overview(
                first.device(),
                first.placement(),
                first.queues(),
                first.memory(),
                first.transfers(),
                first.kernels(),
                first.batches(),
                sizes,
                others,
                runtimes.groups(),
                platforms(all).stream().map(PlatformDescriptor::of).toList());
    }

    /** A service that asked for the JVM has not loaded OpenCL, and a look at the endpoint must not load it. */
    private static List<Platform> platforms(List<NamedRuntime> all) {
        boolean searched = all.stream()
                .anyMatch(named -> named.fallback() || named.runtime().device().type() != DeviceType.JVM);
        return searched ? Platform.all() : List.of(Device.jvm().platform());
    }

    /** {@code kernels/{name}}. A name may leave out its class if that is unambiguous. */
    @ReadOperation
    public KernelDescriptor.@Nullable Detail kernel(
            @Selector String section, @Selector String name, @org.springframework.lang.Nullable String device) {
        if (!section.equals("kernels")) {
            return null;
        }
        List<KernelDescriptor.Detail> kernels = KernelDescriptor.Detail.allOf(runtime(device));
        List<KernelDescriptor.Detail> bySuffix = kernels.stream()
                .filter(kernel -> kernel.name().endsWith("." + name))
                .toList();
        return kernels.stream()
                .filter(kernel -> kernel.name().equals(name))
                .findFirst()
                .orElse(bySuffix.size() == 1 ? bySuffix.get(0) : null);
    }

    /** {@code trim}: releases the idle memory of one runtime, or of all. */
    @WriteOperation
    public Trimmed trim(@Selector String action, @org.springframework.lang.Nullable String device) {
        if (!action.equals("trim")) {
            throw invalid("The only write operation is trim");
        }
        Stream<ComputeRuntime> chosen =
                device == null ? runtimes.all().stream().map(NamedRuntime::runtime) : Stream.of(runtime(device));
        return new Trimmed(
                chosen.mapToLong(runtime -> runtime.memoryPool().trim()).sum());
    }

    ComputeRuntime runtime(@Nullable String device) {
        List<NamedRuntime> all = runtimes.all();
        return all.stream()
                .filter(named -> device == null || named.name().equals(device))
                .findFirst()
                .orElseThrow(() -> invalid("The device must be one of "
                        + all.stream().map(NamedRuntime::name).toList()))
                .runtime();
    }

    private static InvalidEndpointRequestException invalid(String reason) {
        return new InvalidEndpointRequestException(reason, reason);
    }

    /** The default runtime, then the others, then what the machine has. */
    record Overview(
            RuntimeDescriptor.InUse device,
            String placement,
            RuntimeDescriptor.Queues queues,
            RuntimeDescriptor.Memory memory,
            RuntimeDescriptor.Transfers transfers,
            List<KernelDescriptor> kernels,
            List<BatchDescriptor> batches,
            List<IndexDescriptor> indexes,
            Map<String, RuntimeDescriptor> devices,
            Map<String, List<String>> groups,
            List<PlatformDescriptor> platforms)
            implements OperationResponseBody {}

    record Trimmed(long freedBytes) implements OperationResponseBody {}
}
