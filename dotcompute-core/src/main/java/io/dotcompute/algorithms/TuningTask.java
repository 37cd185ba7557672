package io.dotcompute.algorithms;

import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceType;
import io.dotcompute.kernel.SubGroup;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What can be tuned, with the sizes worth trying on a GPU and on a CPU. The first of each list is the default. */
enum TuningTask {
    REDUCE("256x16x4 256x16x8 256x16x16 256x32x4 256x32x8 256x8x8 128x16x16", "1x32x64 1x16x64 1x64x64 1x32x8"),
    MAP_REDUCE("256x8x8 256x16x8 256x4x8 128x8x16 64x8x32", "1x64x64 1x16x64 1x64x8"),
    SCAN("256x16x8 256x16x4 256x16x16 256x8x8 256x32x4 128x16x16", "1x32x64 1x16x64 1x64x64 1x32x8"),
    SORT("256x16x1024 256x16x64 256x16x2 256x8x1024 128x16x1024 128x32x1024", "1x16x4 1x16x1 1x16x16"),
    TOP_K("256x8x64 256x4x64 128x8x64 128x16x64", "1x64x16 1x16x16 1x64x4"),
    MATVEC("256x16x64 256x16x8 256x16x1024 256x8x64 256x32x64 128x16x128", "1x16x16 1x8x16 1x32x16"),
    MATMUL(
            "8x16x16x8x8 16x8x8x16x8 16x16x8x8x8 16x16x8x8x16 16x16x8x16x8 16x16x16x8x8 8x16x8x8x8",
            "1x1x8x256x4 1x1x4x256x4 1x1x16x128x4 1x1x8x64x4"),
    /** Products in double, and those too small or narrow to fill the device with the large tile. */
    SMALL_MATMUL("16x16x4x4x16 8x16x8x4x8 8x8x4x4x8", "1x1x8x64x4 1x1x4x64x4 1x1x8x256x4"),
    /** A device without tensor cores uses these sizes, and emulates the cores, only if its tuning names them. */
    TENSOR_MATMUL("2x2x4x4 2x4x4x2 4x2x2x4 2x2x4x2 2x2x2x4", "2x2x2x2");

    private static final int GPU_LOCAL_BYTES = 32 * 1024;

    private final String gpu;
    private final String cpu;

    TuningTask(String gpu, String cpu) {
        this.gpu = gpu;
        this.cpu = cpu;
    }

    /** As in {@code map-reduce}. */
    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    List<Sizes> candidates(boolean forGpu) {
        return Pattern.compile(" ")
                .splitAsStream(forGpu ? gpu : cpu)
                .map(this::parse)
                .toList();
    }

    static boolean isGpuLike(Device device) {
        return (device.type() == DeviceType.GPU || device.type() == DeviceType.ACCELERATOR)
                && device.limits().maxWorkGroupSize() >= Sizes.MAX_ITEMS
                && device.limits().localMemoryBytes() >= GPU_LOCAL_BYTES;
    }

    Sizes parse(String text) {
        int count = this == MATMUL || this == SMALL_MATMUL ? 5 : this == TENSOR_MATMUL ? 4 : 3;
        if (!text.matches("\\d{1,6}(x\\d{1,6}){" + (count - 1) + "}")) {
            throw new IllegalArgumentException("it needs " + count + " numbers joined by x");
        }
        int[] n = Pattern.compile("x")
                .splitAsStream(text)
                .mapToInt(Integer::parseInt)
                .toArray();
        if (this == SORT && n[0] > 1 && n[0] < SubGroup.SIZE) {
            throw new IllegalArgumentException("the items must be 1, or at least " + SubGroup.SIZE);
        }
        return switch (count) {
            case 5 -> new Sizes.Tile(n[0], n[1], n[2], n[3], n[4]);
            case 4 -> new Sizes.TensorTile(n[0], n[1], n[2], n[3]);
            default -> new Sizes.Walk(n[0], n[1], n[2]);
        };
    }
}
