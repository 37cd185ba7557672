package io.dotcompute.algorithms;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.DeviceArrayFactory;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.internal.kernel.PrivateKernel;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Hands a caller results whose length was not known before the call.
 *
 * @param owner the runtime or scope whose device arrays outlive the job
 */
record Results(Job job, DeviceArrayFactory owner) {
    private static final PrivateKernel COPY =
            PrivateKernel.of(Results.class, "copy").overwriting("to");

    /** @param like the argument that decides whether the caller gets a Java array or a device array */
    record Part(DeviceArray array, Object like) {}

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The overloads of Algorithms fix A and B.
    <A, B, R> R deliver(Part first, Part second, BiFunction<A, B, R> pair) {
        Object delivered = deliver(first);
        try {
            return pair.apply((A) delivered, (B) deliver(second));
        } catch (RuntimeException | Error e) {
            close(delivered);
            throw e;
        }
    }

    private Object deliver(Part part) {
        NumberType<?> type = Arguments.typeOf("result", part.array);
        return part.like instanceof DeviceArray ? copyOf(job, owner, type, part.array) : type.download(part.array);
    }

    /** A device array with the elements of a Java array or of another device array. */
    static DeviceArray copyOf(Job job, DeviceArrayFactory owner, NumberType<?> type, Object array) {
        DeviceArray copy = type.allocate(owner, Arguments.length("array", array));
        try {
            COPY.execute(job.scope(), ExecutionConfiguration.create1D(copy.length()), type, array, copy);
            return copy;
        } catch (RuntimeException | Error e) {
            copy.close();
            throw e;
        }
    }

    static <T extends Number> void copy(NumberType<T> type, DeviceArray from, DeviceArray to) {
        type.set(to, WorkItem.globalId(0), type.get(from, WorkItem.globalId(0)));
    }

    static void close(@Nullable Object array) {
        if (array instanceof DeviceArray onDevice) {
            onDevice.close();
        }
    }
}
