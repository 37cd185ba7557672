package io.dotcompute.program.internal;

import io.dotcompute.memory.internal.Buffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arguments of one launch, in order. Once complete, they may serve any number of launches on any threads. */
public final class KernelArguments {
    static final int UNSET = 0;
    static final int BUFFER = -1;
    static final int LOCAL = -2;
    static final int VALUE = -3;

    private static final byte[][] NONE = {};

    /** Each argument has a kind, which for a scalar is its size, and a value. */
    final int[] kinds;

    final long[] values;
    final @Nullable Buffer[] buffers;

    /** The vectors and structs by index. It stays empty until there is one. */
    byte[][] encoded = NONE;

    public KernelArguments(BuiltKernel kernel) {
        int count = kernel.info().arguments().size();
        this.kinds = new int[count];
        this.values = new long[count];
        this.buffers = new Buffer[count];
    }

    private KernelArguments(KernelArguments original) {
        this.kinds = original.kinds.clone();
        this.values = original.values.clone();
        this.buffers = original.buffers.clone();
        this.encoded = original.encoded.length == 0 ? NONE : original.encoded.clone();
    }

    public KernelArguments copy() {
        return new KernelArguments(this);
    }

    /** A value of 1, 2, 4 or 8 bytes, as raw bits. */
    public void setScalar(int index, int bytes, long bits) {
        kinds[index] = bytes;
        values[index] = bits;
    }

    /** What {@link ValueType#encode} gave. */
    public void setValue(int index, byte[] value) {
        if (encoded.length == 0) {
            encoded = new byte[kinds.length][];
        }
        kinds[index] = VALUE;
        encoded[index] = value;
    }

    public void setBuffer(int index, Buffer buffer) {
        kinds[index] = BUFFER;
        buffers[index] = buffer;
    }

    public void setLocal(int index, long bytes) {
        kinds[index] = LOCAL;
        values[index] = bytes;
    }

    /** The raw bits of the scalars, in order. */
    public long[] scalars() {
        long[] scalars = new long[kinds.length];
        int count = 0;
        for (int i = 0; i < kinds.length; i++) {
            if (kinds[i] > 0) {
                scalars[count++] = values[i];
            }
        }
        return Arrays.copyOf(scalars, count);
    }

    public void forEachBuffer(Consumer<Buffer> action) {
        for (Buffer buffer : buffers) {
            if (buffer != null) {
                action.accept(buffer);
            }
        }
    }

    /** The buffers, in order. */
    public List<Buffer> buffers() {
        return Stream.of(buffers)
                .filter(Objects::nonNull)
                .map(Objects::requireNonNull)
                .toList();
    }
}
