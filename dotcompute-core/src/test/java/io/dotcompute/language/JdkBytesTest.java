package io.dotcompute.language;

import static io.dotcompute.language.Edges.int1;
import static io.dotcompute.language.Edges.long1;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The JDK's ways to read numbers from bytes, on which hash functions depend. */
@Tag("host")
@Tag("slow")
class JdkBytesTest {
    private static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle CHARS = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle FLOATS = MethodHandles.byteArrayViewVarHandle(float[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    @ParameterizedTest
    @EnumSource
    void buffersViewsAndChecksums(Backend backend) {
        backend.checkLongs(Edges.COUNT, i -> {
            ByteBuffer buffer =
                    ByteBuffer.allocate(32).order(i % 2 == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
            buffer.put((byte) i)
                    .putShort((short) -i)
                    .putDouble(i / 7.0)
                    .putLong(long1(i))
                    .putInt(int1(i))
                    .flip();
            byte[] bytes = buffer.array();
            FLOATS.set(bytes, 23, i / 3f);
            SHORTS.set(bytes, 27, (short) (-999 * i));
            long first = (long) buffer.get() + buffer.getShort() + buffer.getChar() + buffer.getInt(i % 19);
            buffer.compact().put(ByteBuffer.wrap(bytes, 24, i % 5));
            CRC32 crc = new CRC32();
            crc.update(bytes, 1, i % 31);
            crc.update(i);
            return new long[] {
                first,
                buffer.remaining(),
                buffer.getLong(i % 24),
                crc.getValue(),
                (short) SHORTS.get(bytes, i % 31),
                (char) CHARS.get(bytes, i % 31),
                (long) LONGS.get(bytes, i % 25),
                Float.floatToIntBits((float) FLOATS.get(bytes, 23))
            };
        });
    }

    @ParameterizedTest
    @EnumSource
    void throwsTheJdksExceptions(Backend backend) {
        backend.checkOutcomes(12, k -> {
            ByteBuffer buffer = ByteBuffer.allocate(k);
            return switch (k) {
                case 0 -> buffer.get();
                case 1 -> buffer.putInt(1).limit();
                case 2 -> buffer.getInt(0);
                case 3 -> buffer.get(k);
                case 4 -> buffer.position(9).limit();
                case 5 -> buffer.limit(-k).limit();
                case 6 -> buffer.limit(99).limit();
                case 7 -> ByteBuffer.allocate(-k).limit();
                case 8 -> ByteBuffer.wrap(buffer.array(), 1, k).limit();
                case 9 -> buffer.put(buffer).limit();
                case 10 -> {
                    new CRC32().update(buffer.array(), 4, k);
                    yield 0;
                }
                default -> (long) LONGS.get(buffer.array(), 3);
            };
        });
    }
}
