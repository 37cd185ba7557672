package io.dotcompute.transfer.internal;

import io.dotcompute.kernel.ShortArray;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.kernel.internal.SmallFloats;
import java.nio.FloatBuffer;
import java.util.function.Consumer;

/** What arrays of half and of bfloat16 share. */
abstract class SmallFloatView<D> extends TypedArray<float[], FloatBuffer, D> {
    SmallFloatView(ElementType type, Object storage, long offset, long length, boolean owns) {
        super(type, storage, offset, length, owns);
    }

    public final float get(long index) {
        return SmallFloats.fromBits(
                type(),
                allocation() instanceof short[] heap ? heap[(int) checked(index)] : (short) load(index, Short.BYTES));
    }

    public final void set(long index, float value) {
        short bits = SmallFloats.toBits(type(), value);
        if (allocation() instanceof short[] heap) {
            heap[(int) checked(index)] = bits;
        } else {
            store(index, Short.BYTES, bits);
        }
    }

    public final void fill(float value) {
        fillBits(SmallFloats.toBits(type(), value));
    }

    public final ShortArray bits() {
        return (ShortArray) viewAs(ElementType.SHORT);
    }

    @Override
    public final void edit(Consumer<FloatBuffer> action) {
        bits().edit(bits -> {
            float[] values = new float[bits.remaining()];
            for (int i = 0; i < values.length; i++) {
                values[i] = SmallFloats.fromBits(type(), bits.get(i));
            }
            action.accept(FloatBuffer.wrap(values));
            for (int i = 0; i < values.length; i++) {
                // A NaN that the action left alone keeps its bits.
                if (!(Float.isNaN(values[i]) && Float.isNaN(SmallFloats.fromBits(type(), bits.get(i))))) {
                    bits.put(i, SmallFloats.toBits(type(), values[i]));
                }
            }
        });
    }
}
