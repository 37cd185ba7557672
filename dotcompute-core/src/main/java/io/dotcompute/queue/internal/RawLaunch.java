package io.dotcompute.queue.internal;

import io.dotcompute.device.DeviceLimits;
import io.dotcompute.driver.internal.KernelInfo;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.program.Dimensions3D;
import io.dotcompute.program.internal.BuiltKernel;
import io.dotcompute.program.internal.KernelArguments;
import io.dotcompute.program.internal.ValueType;
import io.dotcompute.translate.internal.host.BadArgumentException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/**
 * A launch on a queue. It checks for everything that would crash the driver, or that the driver would refuse with only
 * an error code.
 */
final class RawLaunch {
    private static final Map<String, Class<?>> SCALARS = Map.of(
            "char",
            Byte.class,
            "short",
            Short.class,
            "int",
            Integer.class,
            "long",
            Long.class,
            "float",
            Float.class,
            "double",
            Double.class);

    private final BuiltKernel kernel;
    private final Dimensions3D global;
    private final @Nullable Dimensions3D local;
    private final List<Consumer<KernelArguments>> setters = new ArrayList<>();
    private long localBytes;

    RawLaunch(
            BuiltKernel kernel,
            DeviceLimits limits,
            Dimensions3D global,
            @Nullable Dimensions3D local,
            List<?> arguments) {
        KernelInfo info = kernel.info();
        List<Long> fixed = info.requiredWorkGroupSize();
        Dimensions3D required = fixed.get(0) == 0 ? null : Dimensions3D.of(fixed.get(0), fixed.get(1), fixed.get(2));
        this.kernel = kernel;
        this.global = global;
        this.local = local == null ? required : local;
        if (required != null && !required.equals(this.local)) {
            throw refuse("requires the local size " + required + ", but got " + local);
        }
        checkSizes(limits);
        if (arguments.size() != info.arguments().size()) {
            throw refuse("takes " + info.arguments().size() + " arguments, but got " + arguments.size());
        }
        localBytes = info.localMemoryBytes();
        for (int i = 0; i < arguments.size(); i++) {
            setters.add(setter(i, info.arguments().get(i), arguments.get(i)));
        }
        if (localBytes > limits.localMemoryBytes()) {
            throw refuse(
                    "needs " + localBytes + " bytes of local memory, but the device has " + limits.localMemoryBytes());
        }
    }

    private void checkSizes(DeviceLimits limits) {
        for (int d = 0; d < 3; d++) {
            if (global.get(d) > Integer.MAX_VALUE) {
                throw refuse("got the global size " + global + ", past the limit of " + Integer.MAX_VALUE
                        + " along a dimension");
            }
            if (local != null
                    && (local.get(d) < 1
                            || local.get(d) > limits.maxWorkItemSize(d)
                            || global.get(d) % local.get(d) != 0)) {
                throw refuse("got the local size " + local + ", which must divide the global size " + global
                        + " and be at most " + limits.maxWorkItemSize(d) + " in dimension " + d);
            }
        }
        if (local != null && local.count() > kernel.info().maxWorkGroupSize()) {
            throw refuse("allows " + kernel.info().maxWorkGroupSize() + " items in a work-group, but got " + local);
        }
    }

    private Consumer<KernelArguments> setter(int index, KernelInfo.Argument parameter, @Nullable Object value) {
        String type = parameter.typeName();
        if (parameter.addressQualifier() == CL.CL_KERNEL_ARG_ADDRESS_LOCAL) {
            long bytes = value instanceof Integer || value instanceof Long ? ((Number) value).longValue() : 0;
            if (bytes < 1 || bytes > Integer.MAX_VALUE) {
                throw wrong(parameter, "a positive number of bytes", value);
            }
            localBytes += bytes;
            return target -> target.setLocal(index, bytes);
        }
        if (type.endsWith("*")) {
            if (value instanceof Buffer buffer) {
                return target -> target.setBuffer(index, buffer);
            }
            throw wrong(parameter, "a DeviceBuffer", value);
        }
        ValueType valueType = ValueType.of(kernel.program(), parameter);
        if (valueType != null) {
            if (value == null) {
                throw wrong(parameter, "a value", null);
            }
            try {
                byte[] encoded = valueType.encode(value);
                return target -> target.setValue(index, encoded);
            } catch (BadArgumentException e) {
                throw refuse(
                        "cannot take its argument " + parameter.name() + " (" + type + "), which " + e.getMessage());
            }
        }
        Class<?> expected = SCALARS.get(type.replaceFirst("^(u|unsigned )(?=char|short|int|long)", ""));
        if (expected == null) {
            throw refuse("has the parameter " + parameter.name() + " of type " + type
                    + ", which cannot be passed from Java");
        }
        if (!expected.isInstance(value) || !(value instanceof Number number)) {
            throw wrong(parameter, "a value of type " + expected.getSimpleName(), value);
        }
        int bytes = number instanceof Byte
                ? 1
                : number instanceof Short ? 2 : number instanceof Long || number instanceof Double ? 8 : 4;
        long bits = number instanceof Float single
                ? Float.floatToRawIntBits(single)
                : number instanceof Double wide ? Double.doubleToRawLongBits(wide) : number.longValue();
        return target -> target.setScalar(index, bytes, bits);
    }

    private IllegalArgumentException wrong(KernelInfo.Argument parameter, String expected, @Nullable Object value) {
        return refuse("needs " + expected + " for " + parameter.name() + " (" + parameter.typeName() + "), but got "
                + (value == null ? "null" : value.getClass().getSimpleName()));
    }

    private IllegalArgumentException refuse(String problem) {
        return new IllegalArgumentException("The kernel " + kernel.name() + " " + problem);
    }

    void addTo(CommandList commands) {
        if (global.x() == 0 || global.y() == 0 || global.z() == 0) {
            commands.marker(kernel.name(), false);
            return;
        }

        KernelArguments arguments = new KernelArguments(kernel);
        setters.forEach(setter -> setter.accept(arguments));
        int dimensions = global.z() > 1 ? 3 : global.y() > 1 ? 2 : 1;
        commands.launch(
                kernel.name(),
                new PreparedLaunch(
                        kernel,
                        arguments,
                        null,
                        sizes(global, dimensions),
                        local == null ? null : sizes(local, dimensions)));
    }

    private static long[] sizes(Dimensions3D size, int dimensions) {
        return IntStream.range(0, dimensions).mapToLong(size::get).toArray();
    }
}
