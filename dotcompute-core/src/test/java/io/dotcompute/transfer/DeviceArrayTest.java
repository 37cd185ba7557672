package io.dotcompute.transfer;

import static io.dotcompute.Runtimes.indices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.kernel.ByteArray;
import io.dotcompute.kernel.CharArray;
import io.dotcompute.kernel.DoubleArray;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.kernel.ShortArray;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.ReadOnlyBufferException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Runtimes.class)
class DeviceArrayTest {
    private final Runtimes kind;
    private final ComputeRuntime compute;

    DeviceArrayTest(Runtimes kind) {
        this.kind = kind;
        this.compute = kind.builder().build();
    }

    @AfterEach
    void closingTheRuntimeFreesWhatIsOpen() {
        compute.close();
        assertThat(compute.memoryPool().statistics().liveBytes()).isZero();
    }

    @Test
    void everyTypeKeepsItsBits() {
        assertThat(compute.upload(new byte[] {-128, 1, 127}).download()).containsExactly(-128, 1, 127);
        assertThat(compute.upload(new char[] {'a', '\uffff'}).get(1)).isEqualTo('\uffff');
        assertThat(compute.upload(new short[] {-2, 3}).get(0)).isEqualTo((short) -2);
        assertThat(compute.upload(new long[] {Long.MIN_VALUE, 5}).download()).containsExactly(Long.MIN_VALUE, 5);
        assertThat(compute.upload(new double[] {-0.0, Double.MIN_VALUE}).download())
                .isEqualTo(new double[] {-0.0, Double.MIN_VALUE});
        assertThat(compute.upload(new float[0]).download()).isEmpty();
        DoubleArray doubles = compute.doubles(3);
        doubles.fill(-1.5);
        doubles.set(1, 7);
        assertThat(doubles.download()).containsExactly(-1.5, 7, -1.5);
    }

    @Test
    void pinnedArraysOfEveryTypeCarryTheHostsEditsThroughALaunch() {
        ByteArray bytes = compute.pinnedBytes(3);
        CharArray chars = compute.pinnedChars(3);
        ShortArray shorts = compute.pinnedShorts(3);
        LongArray longs = compute.pinnedLongs(3);
        DoubleArray sums = compute.pinnedDoubles(3);
        bytes.edit(elements -> elements.put(0, (byte) -2));
        chars.edit(elements -> elements.put(1, '\uffff'));
        shorts.edit(elements -> elements.put(2, (short) -300));
        longs.edit(elements -> elements.put(2, 1L << 40));
        compute.forEach(3, i -> sums.set(i, (double) (longs.get(i) + bytes.get(i) + chars.get(i) + shorts.get(i))));
        assertThat(sums.download()).containsExactly(-2, 65_535, 0x1p40 - 300);
    }

    @Test
    void aLargeArrayStreamsThroughStaging() {
        int[] values = indices(9_000_001);
        assertThat(Arrays.mismatch(compute.upload(values).download(), values)).isEqualTo(-1);
    }

    @Test
    void aNewArrayNeverShowsAnEarlierOnesData() {
        compute.upload(indices(1000)).close();
        try (IntArray reused = compute.ints(1000)) {
            reused.upload(998, new int[] {4, 5, 6}, 1, 2);
            assertThat(IntStream.of(reused.download()).sum()).isEqualTo(11);
        }
        try (IntArray pinned = compute.pinnedInts(1000)) {
            pinned.fill(9);
        }
        assertThat(compute.pinnedInts(1000).download()).containsOnly(0);
    }

    @Test
    void buffersOfEitherByteOrderKeepTheirPosition() {
        FloatBuffer source = ByteBuffer.allocateDirect(16)
                .order(ByteOrder.BIG_ENDIAN)
                .asFloatBuffer()
                .put(new float[] {1, 2, 3, 4})
                .position(1);
        FloatArray array = compute.upload(source.asReadOnlyBuffer());
        FloatBuffer target = FloatBuffer.allocate(3).position(1);
        array.download(1, target);
        assertThat(target.array()).containsExactly(0, 3, 4);
        assertThat(target.position()).isOne();
        assertThatExceptionOfType(ReadOnlyBufferException.class)
                .isThrownBy(() -> array.download(0, target.asReadOnlyBuffer()));
    }

    @Test
    void slicesShareTheElementsAndCopiesMayOverlap() {
        for (IntArray array : List.of(compute.ints(8), compute.pinnedInts(8))) {
            array.edit(elements -> elements.put(indices(8)));
            array.slice(0, 4).copyTo(array.slice(2, 8));
            array.slice(4, 8).slice(3, 4).fill(-1);
            array.slice(0, 2).close();
            assertThat(array.download()).containsExactly(0, 1, 0, 1, 2, 3, 6, -1);
            for (IntArray other : List.of(compute.ints(9), compute.pinnedInts(9))) {
                array.copyTo(other);
                assertThat(other.slice(6, 9).download()).containsExactly(6, -1, 0);
            }
        }
    }

    @Test
    void rangesOutsideAreRefusedAndChangeNothing() {
        IntArray array = compute.upload(indices(4));
        List<Runnable> outside = List.of(
                () -> array.get(4),
                () -> array.set(-1, 0),
                () -> array.slice(3, 2),
                () -> array.upload(3, new int[2], 0, 2),
                () -> array.download(0, new int[2], 1, 2),
                () -> array.upload(Long.MAX_VALUE, IntBuffer.allocate(1)),
                () -> compute.ints(5).copyTo(array));
        assertThat(outside)
                .allSatisfy(use -> assertThatThrownBy(use::run).isInstanceOf(IndexOutOfBoundsException.class));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> array.upload(new int[3]))
                .withMessageContaining("4 elements");
        assertThatIllegalArgumentException().isThrownBy(() -> compute.ints(-1));
        assertThatExceptionOfType(RequestTooLargeException.class).isThrownBy(() -> compute.ints(Long.MAX_VALUE));
        assertThatExceptionOfType(RequestTooLargeException.class).isThrownBy(() -> compute.ints(1L << 50));
        assertThat(array.download()).isEqualTo(indices(4));
    }

    @Test
    void useAfterCloseIsRefused() {
        IntArray array = compute.ints(4);
        IntArray slice = array.slice(0, 2);
        array.close();
        array.close();
        assertThatIllegalStateException().isThrownBy(() -> slice.get(0)).withMessageContaining("closed");
        IntArray left = compute.ints(4);
        compute.close();
        assertThatIllegalStateException().isThrownBy(left::download);
        assertThatIllegalStateException().isThrownBy(() -> compute.ints(1));
    }

    @Test
    void anotherDevicesArrayIsRefused() {
        try (IntArray foreign =
                (kind == Runtimes.JVM ? Runtimes.OPENCL : Runtimes.JVM).shared().ints(4)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> compute.ints(4).copyTo(foreign))
                    .withMessageContainingAll("another runtime", "JVM");
        }
    }
}
