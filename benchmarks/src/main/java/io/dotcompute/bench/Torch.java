package io.dotcompute.bench;

import io.dotcompute.device.DeviceType;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** PyTorch's times on the same device, from one run of a script. Empty where the host's python3 cannot run it. */
record Torch(Map<String, String> printed) {
    static final String NAME = "PyTorch";

    /** @param suite a function of the script, which takes the sizes */
    static Torch measure(Bench bench, String suite, int... sizes) {
        if (bench.pace == Pace.UNTIMED) {
            return new Torch(Map.of());
        }
        boolean onHost = bench.device.type() == DeviceType.CPU || bench.device.type() == DeviceType.JVM;
        List<String> script = Stream.concat(
                        Stream.of(
                                "python3",
                                "-c",
                                Resources.text("torch_baselines.py"),
                                onHost ? "cpu" : bench.device.name(),
                                Double.toString(bench.pace.rounds * bench.pace.iterationMillis / 1e3),
                                suite),
                        IntStream.of(sizes).mapToObj(Integer::toString))
                .toList();
        try (BufferedReader lines = bench.subprocesses.start(script).inputReader(StandardCharsets.UTF_8)) {
            return new Torch(lines.lines()
                    .map(line -> line.split(" ", -1))
                    .filter(words -> words.length == 2)
                    .collect(Collectors.toMap(words -> words[0], words -> words[1])));
        } catch (IOException e) {
            System.err.println("PyTorch is not measured: " + e.getMessage());
            return new Torch(Map.of());
        }
    }

    Times addTo(Times times, String work) {
        String seconds = printed.get(work);
        WrongResult.unless(!"wrong".equals(seconds), NAME + ": its " + work + " is wrong");
        return seconds == null ? times : times.with(NAME, Double.parseDouble(seconds));
    }
}
