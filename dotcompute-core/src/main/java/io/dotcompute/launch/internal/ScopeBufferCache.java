package io.dotcompute.launch.internal;

import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.memory.internal.AllocationGroup;
import io.dotcompute.transfer.internal.Allocation;
import io.dotcompute.transfer.internal.CancellationToken;
import io.dotcompute.transfer.internal.DeviceResources;
import io.dotcompute.transfer.internal.HostData;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.PackedArray;
import java.lang.reflect.Array;
import java.util.IdentityHashMap;

/** The copies on an OpenCL device of a scope's Java arrays. */
final class ScopeBufferCache implements AutoCloseable {
    private static final class Mirror {
        final Allocation allocation;
        ArrayArgument array;
        boolean current;
        boolean written;

        Mirror(Allocation allocation, ArrayArgument array) {
            this.allocation = allocation;
            this.array = array;
        }
    }

    private final DeviceResources resources;
    private final CancellationToken token;
    private final AllocationGroup group = new AllocationGroup();
    private final IdentityHashMap<Object, Mirror> bySource = new IdentityHashMap<>();

    ScopeBufferCache(DeviceResources resources, CancellationToken token) {
        this.resources = resources;
        this.token = token;
    }

    /** All the device memory of the scope is taken under this. */
    AllocationGroup group() {
        return group;
    }

    static Object sourceOf(ArrayArgument array) {
        return array.data() instanceof PackedArray packed ? packed.source() : array.data();
    }

    Allocation allocate(ArrayArgument array) {
        long bytes = array.length() * array.type().bytes();
        Mirror mirror = bySource.get(sourceOf(array));
        if (mirror != null && mirror.allocation.bytes() != bytes) {
            if (mirror.current) {
                throw new IllegalArgumentException("The array " + array.name()
                        + " has changed its shape during the scope: call update after such a change");
            }
            drop(sourceOf(array));
            mirror = null;
        }
        if (mirror == null) {
            try {
                mirror = new Mirror(resources.allocate(bytes, false, token, group), array);
            } catch (RequestTooLargeException e) {
                throw new RequestTooLargeException(
                        "The array " + array.name() + " cannot stay on the device for its scope. " + e.getMessage());
            }
            bySource.put(sourceOf(array), mirror);
        }
        mirror.array = array;
        mirror.allocation.checkIntact();
        return mirror.allocation;
    }

    /** Uploads what a launch needs and the device lacks. */
    void refresh(ArrayBindings bindings, CancellationToken launch) {
        for (ArrayBinding binding : bindings.distinct()) {
            Mirror mirror = bySource.get(sourceOf(binding.first));
            if (mirror != null && !mirror.current && !binding.overwritten) {
                mirror.allocation.write(launch, null, 0, binding.host());
                mirror.current = true;
            }
        }
    }

    void launched(ArrayBindings bindings) {
        for (ArrayBinding binding : bindings.distinct()) {
            Mirror mirror = bySource.get(sourceOf(binding.first));
            if (mirror != null) {
                mirror.current = true;
                mirror.written |= binding.written;
            }
        }
    }

    void drop(Object array) {
        Mirror mirror = bySource.remove(array);
        if (mirror != null) {
            mirror.allocation.close();
        }
    }

    void outdate(Object array) {
        Mirror mirror = bySource.get(array);
        if (mirror != null) {
            mirror.current = false;
            mirror.written = false;
        }
    }

    void read(Object array) {
        Mirror mirror = bySource.get(array);
        if (mirror == null || !mirror.written) {
            return;
        }
        mirror.allocation.checkIntact();
        if (mirror.array.data() instanceof PackedArray packed) {
            Object flat = Array.newInstance(mirror.array.type().primitive(), (int) mirror.array.length());
            mirror.allocation.read(token, null, 0, HostData.ofArray(flat));
            token.guardWrite(() -> packed.unpack(flat));
        } else {
            mirror.allocation.read(token, null, 0, HostData.ofArray(array));
        }
        mirror.written = false;
    }

    void readAll() {
        bySource.keySet().forEach(this::read);
    }

    @Override
    public void close() {
        bySource.values().forEach(mirror -> mirror.allocation.close());
        bySource.clear();
    }
}
