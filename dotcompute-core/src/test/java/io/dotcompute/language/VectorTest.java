package io.dotcompute.language;

import static io.dotcompute.Runtimes.indices;
import static io.dotcompute.Runtimes.ramp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dotcompute.kernel.Float4;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.Int4;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Float4 and Int4. */
@ParameterizedClass
@EnumSource
record VectorTest(Backend backend) {
    @Test
    void fourElementsMoveAtAnyIndex() {
        float[] in = ramp(100);
        for (int offset : new int[] {0, 4, 1}) {
            backend.check(20, () -> new Object[] {new float[90], indices(90)}, arrays -> {
                float[] floats = (float[]) arrays[0];
                int[] ints = (int[]) arrays[1];
                return i -> {
                    Float4 f = Float4.load(in, 4 * i + offset);
                    Int4 n = Int4.load(ints, 4 * i);
                    float[] own = new float[8];
                    f.store(own, i % 4);
                    new Float4(f.w(), f.z() * n.x(), own[3], Float4.load(own, 2).y()).store(floats, 4 * i + offset);
                    new Int4(n.y(), n.z(), n.w(), n.x()).store(ints, 4 * i);
                };
            });
        }
    }

    @Test
    void slicesAndRowsNeedNotBeAligned() {
        float[][] rows = new float[3][5];
        for (int start : new int[] {4, 3}) {
            try (FloatArray whole = backend.runtime().upload(ramp(20))) {
                FloatArray slice = whole.slice(start, 20);
                backend.forEach(3, i -> Float4.load(slice, 4L * i).store(rows[i], 0));
            }
            assertThat(rows[1]).containsExactly(start + 4, start + 5, start + 6, start + 7, 0);
        }
    }

    @Test
    void aLoadPastTheEndNamesTheFirstBadIndex() {
        float[] in = new float[10];
        float[] out = new float[3];
        assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                .isThrownBy(() ->
                        backend.forEach(3, i -> out[i] = Float4.load(in, 4 * i).x()))
                .withMessageContainingAll("Index 10 out of bounds for length 10 at VectorTest.java:", "item 2");
    }
}
