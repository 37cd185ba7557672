package io.dotcompute.launch.internal.scope;

import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.launch.internal.device.ArrayBinding;
import io.dotcompute.launch.internal.device.ArrayBindings;
import io.dotcompute.memory.internal.HostData;
import io.dotcompute.transfer.internal.Allocation;
import io.dotcompute.transfer.internal.DeviceResources;
import io.dotcompute.transfer.internal.ScopeStream;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.PackedArray;
import java.lang.reflect.Array;
import java.util.IdentityHashMap;

/** The copies on an OpenCL device of a scope's Java arrays. */
public final class ScopeBufferCache implements AutoCloseable {
    private static final class DeviceCopy {
        final Allocation allocation;
        ArrayArgument array;
        boolean current;
        boolean written;

        DeviceCopy(Allocation allocation, ArrayArgument array) {
            this.allocation = allocation;
            this.array = array;
        }
    }

    private final DeviceResources resources;
    private final ScopeStream stream;
    private final IdentityHashMap<Object, DeviceCopy> bySource = new IdentityHashMap<>();

    ScopeBufferCache(DeviceResources resources, ScopeStream stream) {
        this.resources = resources;
        this.stream = stream;
    }

    public static Object sourceOf(ArrayArgument array) {
        return array.data() instanceof PackedArray packed ? packed.source() : array.data();
    }

    public Allocation allocate(ArrayArgument array) {
        long bytes = array.length() * array.type().bytes();
        DeviceCopy copy = bySource.get(sourceOf(array));
        if (copy != null && copy.allocation.bytes() != bytes) {
            if (copy.current) {
                throw new IllegalArgumentException("The array " + array.name()
                        + " has changed its shape during the scope: call update after such a change");
            }
            remove(sourceOf(array));
            copy = null;
        }
        if (copy == null) {
            try {
                copy = new DeviceCopy(resources.allocate(stream, bytes, false), array);
            } catch (RequestTooLargeException e) {
                throw new RequestTooLargeException(
                        "The array " + array.name() + " cannot stay on the device for its scope. " + e.getMessage());
            }
            bySource.put(sourceOf(array), copy);
        }
        copy.array = array;
        copy.allocation.checkIntact();
        return copy.allocation;
    }

    /** Uploads what a launch needs and the device lacks. */
    public void refresh(ArrayBindings bindings) {
        for (int i = 0; i < bindings.distinct().size() && !bySource.isEmpty(); i++) {
            ArrayBinding binding = bindings.distinct().get(i);
            DeviceCopy copy = bySource.get(sourceOf(binding.first));
            if (copy != null && !copy.current && !binding.overwritten) {
                copy.allocation.write(stream, 0, binding.host());
                copy.current = true;
            }
        }
    }

    public void launched(ArrayBindings bindings) {
        for (int i = 0; i < bindings.distinct().size() && !bySource.isEmpty(); i++) {
            ArrayBinding binding = bindings.distinct().get(i);
            DeviceCopy copy = bySource.get(sourceOf(binding.first));
            if (copy != null) {
                copy.current = true;
                copy.written |= binding.written;
            }
        }
    }

    public void remove(Object array) {
        DeviceCopy copy = bySource.remove(array);
        if (copy != null) {
            copy.allocation.close();
        }
    }

    void outdate(Object array) {
        DeviceCopy copy = bySource.get(array);
        if (copy != null) {
            copy.current = false;
            copy.written = false;
        }
    }

    /** Enqueues the download of an array that a launch has written. It arrives with the stream's next wait. */
    void read(Object array) {
        DeviceCopy copy = bySource.get(array);
        if (copy == null || !copy.written) {
            return;
        }
        copy.allocation.checkIntact();
        if (copy.array.data() instanceof PackedArray packed) {
            Object flat = Array.newInstance(copy.array.type().primitive(), (int) copy.array.length());
            copy.allocation.read(
                    stream, 0, HostData.ofArray(flat), () -> stream.scopeToken().guardWrite(() -> packed.unpack(flat)));
        } else {
            copy.allocation.read(stream, 0, HostData.ofArray(array), () -> {});
        }
        copy.written = false;
    }

    void readAll() {
        bySource.keySet().forEach(this::read);
    }

    @Override
    public void close() {
        bySource.values().forEach(copy -> copy.allocation.close());
        bySource.clear();
    }
}
