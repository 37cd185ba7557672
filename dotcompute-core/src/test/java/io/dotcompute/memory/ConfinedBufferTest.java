package io.dotcompute.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.Runtimes;
import io.dotcompute.kernel.IntArray;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The arena is reached by reflection, since the tests compile for Java 17. */
@EnabledForJreRange(minVersion = 22)
class ConfinedBufferTest {
    private static final int N = 4 << 20;

    @ParameterizedTest
    @EnumSource
    void aBufferThatOnlyItsThreadMayUseIsCopiedBothWays(Runtimes kind) throws Exception {
        Class<?> arenas = Class.forName("java.lang.foreign.Arena");
        try (AutoCloseable arena =
                (AutoCloseable) arenas.getMethod("ofConfined").invoke(null)) {
            Object segment = arenas.getMethod("allocate", long.class).invoke(arena, 8L * N);
            ByteBuffer bytes = (ByteBuffer) Class.forName("java.lang.foreign.MemorySegment")
                    .getMethod("asByteBuffer")
                    .invoke(segment);
            IntBuffer both = bytes.order(ByteOrder.nativeOrder()).asIntBuffer().put(0, Runtimes.indices(N));

            try (IntArray array = kind.shared().upload(both.slice(0, N))) {
                array.download(0, both.slice(N, N));
            }

            assertThat(both.slice(N, N).mismatch(IntBuffer.wrap(Runtimes.indices(N))))
                    .isEqualTo(-1);
        }
    }
}
