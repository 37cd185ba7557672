package io.dotcompute.bench;

import io.dotcompute.sample.denoise.SampleFilter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The sample's filter from int[] to int[], against the same method in a parallel stream. */
final class FilterRow {
    private FilterRow() {}

    static List<Row> rows() {
        return List.of(new Row("filter.denoise", FilterRow::denoise));
    }

    private static Outcome denoise(Bench bench) {
        int width = bench.size(4000, 800, 40);
        int height = width * 3 / 4;
        SampleFilter filter = new SampleFilter(width, height);
        int[] fromDevice = new int[width * height];
        int[] fromStream = new int[width * height];
        bench.inspect(compute -> filter.onDevice(compute, fromDevice));
        Contest contest = new Contest(bench, width + " x " + height);
        contest.warmUpJit();
        contest.addRerun(Contest.OURS, () -> filter.onDevice(bench.compute, fromDevice), work -> {
            Arrays.fill(fromDevice, 0);
            work.run();
            WrongResult.unless(
                    IntStream.range(0, fromDevice.length).allMatch(at -> isAlike(fromDevice[at], fromStream[at])),
                    "a pixel differs from the stream's by more than one level");
        });
        contest.add(Contest.STREAM, () -> filter.onParallelStream(bench.compute, fromStream), () -> {});
        return contest.run().speedAtLeast(200, Contest.STREAM);
    }

    /** The device's exp may round a channel the other way. */
    private static boolean isAlike(int a, int b) {
        return a == b
                || IntStream.of(0, 8, 16, 24)
                        .allMatch(shift -> Math.abs(((a >> shift) & 0xFF) - ((b >> shift) & 0xFF)) <= 1);
    }
}
