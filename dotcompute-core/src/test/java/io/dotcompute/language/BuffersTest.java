package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.error.KernelTranslationException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Captured NIO buffers. */
@ParameterizedClass
@EnumSource
record BuffersTest(Backend backend) {
    @Test
    void indicesCountFromTheStartWhateverThePosition() {
        FloatBuffer in =
                FloatBuffer.wrap(new float[] {9, 1, 2, 3, 4}).slice(1, 4).position(2);
        LongBuffer out = ByteBuffer.allocateDirect(48).asLongBuffer().put(5, 7);
        backend.forEach(4, i -> out.put(i, ((long) in.get(i)) * in.limit() + in.remaining()));
        assertThat(IntStream.range(0, 6).mapToLong(out::get)).containsExactly(6L, 10L, 14L, 18L, 0L, 7L);
        assertThat(in.position()).isEqualTo(2);
    }

    @Test
    void bytesAreReadAndWrittenInTheBuffersOrder() {
        for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
            backend.check(8, () -> new byte[100], bytes -> {
                ByteBuffer in = ByteBuffer.allocate(40).order(order);
                new Random(1).nextBytes(in.array());
                ByteBuffer out = ByteBuffer.wrap(bytes).order(order);
                return i -> out.putLong(12 * i, in.getInt(i) + in.get(i)).putShort(12 * i + 8, in.getShort(3 * i));
            });
        }
    }

    @Test
    void aMappedFileIsReadAndAccumulatedInto(@TempDir Path folder) throws IOException {
        int count = 5 << 20;
        try (FileChannel file = FileChannel.open(
                Files.createFile(folder.resolve("keys")), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            IntBuffer filled =
                    file.map(FileChannel.MapMode.READ_WRITE, 16, 4L * count).asIntBuffer();
            IntStream.range(0, count).forEach(i -> filled.put(i, i % 4));
            IntBuffer keys =
                    file.map(FileChannel.MapMode.READ_ONLY, 16, 4L * count).asIntBuffer();
            IntBuffer totals = file.map(FileChannel.MapMode.READ_WRITE, 0, 16).asIntBuffer();
            backend.forEach(count, i -> totals.put(keys.get(i), totals.get(keys.get(i)) + 1));
            assertThat(IntStream.range(0, 4).map(totals::get)).containsOnly(count / 4);
        }
    }

    @Test
    void misuseIsNamed() {
        int[] array = new int[4];
        IntBuffer buffer = IntBuffer.wrap(array).limit(3);
        IntBuffer readOnly = IntBuffer.allocate(4).asReadOnlyBuffer();
        assertThatThrownBy(() -> backend.forEach(4, i -> buffer.put(i, 1)))
                .isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> backend.forEach(4, i -> readOnly.put(i, 1)))
                .hasMessageContaining("'readOnly' is read-only");
        assertThatThrownBy(() -> backend.forEach(3, i -> array[i] = buffer.get(i)))
                .hasMessageContaining("both 'buffer' and 'array'");
        assertThatThrownBy(() -> backend.forEach(3, i -> array[i] = buffer.get()))
                .isInstanceOf(KernelTranslationException.class)
                .hasMessageContaining("with its index");
    }
}
