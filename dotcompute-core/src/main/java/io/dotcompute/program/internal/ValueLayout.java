package io.dotcompute.program.internal;

import io.dotcompute.kernel.Float4;
import io.dotcompute.kernel.Int4;
import io.dotcompute.translate.internal.host.BadArgumentException;
import io.dotcompute.translate.internal.host.RawBits;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the parts of a Java value go in a type of OpenCL C. A path names a part as C would, and is empty for the whole. */
sealed interface ValueLayout {
    int bytes();

    void write(Object value, ByteBuffer target, int offset);

    /** Its message continues a sentence about the argument. */
    static BadArgumentException mismatch(String path, String problem) {
        return new BadArgumentException(path.isEmpty() ? problem : "has a member " + path + " that " + problem);
    }

    private static Object present(@Nullable Object part, String path) {
        if (part == null) {
            throw mismatch(path, "is null");
        }
        return part;
    }

    record Scalar(int bytes) implements ValueLayout {
        @Override
        public void write(Object value, ByteBuffer target, int offset) {
            long bits = RawBits.of(value);
            switch (bytes) {
                case Byte.BYTES -> target.put(offset, (byte) bits);
                case Short.BYTES -> target.putShort(offset, (short) bits);
                case Integer.BYTES -> target.putInt(offset, (int) bits);
                default -> target.putLong(offset, bits);
            }
        }
    }

    /** A vector or an array. */
    record Sequence(int bytes, String path, int length, ValueLayout element, String elementPath)
            implements ValueLayout {
        @Override
        public void write(Object value, ByteBuffer target, int offset) {
            Object array = value;
            if (value instanceof Float4 v) {
                array = new float[] {v.x(), v.y(), v.z(), v.w()};
            } else if (value instanceof Int4 v) {
                array = new int[] {v.x(), v.y(), v.z(), v.w()};
            }
            checkLength(Array.getLength(array));
            for (int i = 0; i < length; i++) {
                element.write(present(Array.get(array, i), elementPath), target, offset + i * element.bytes());
            }
        }

        void checkLength(int given) {
            if (given != length) {
                throw mismatch(path, "must have " + length + " elements, but has " + given);
            }
        }
    }

    /** The members are in the order of their offsets. */
    record Struct(int bytes, List<Member> members) implements ValueLayout {
        @Override
        public void write(Object value, ByteBuffer target, int offset) {
            for (Member member : members) {
                try {
                    member.layout.write(present(member.field.get(value), member.path), target, offset + member.offset);
                } catch (IllegalAccessException e) {
                    throw new IllegalStateException(e);
                }
            }
        }
    }

    record Member(String path, Field field, int offset, ValueLayout layout) {}

    /** A {@link ByteBuffer} that the caller has laid out. */
    record Raw(int bytes) implements ValueLayout {
        @Override
        public void write(Object value, ByteBuffer target, int offset) {
            ByteBuffer given = (ByteBuffer) value;
            if (given.remaining() != bytes) {
                throw new BadArgumentException("must have " + bytes + " bytes, padding included, but the buffer has "
                        + given.remaining() + " remaining" + (given.position() > 0 ? ": flip or rewind it" : ""));
            }
            if (given.order() != ByteOrder.nativeOrder()) {
                throw new BadArgumentException(
                        "is a " + given.order() + " buffer: call order(ByteOrder.nativeOrder()) before you fill it");
            }
            target.put(offset, given, given.position(), bytes);
        }
    }
}
