package io.dotcompute.bench;

import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceSelector;
import io.dotcompute.device.DeviceType;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import joptsimple.OptionParser;
import joptsimple.OptionSet;
import org.jspecify.annotations.Nullable;

/** The command line. */
final class Options {
    /** Made here, since parsing comes before the choice of a device, which loads OpenCL. */
    final Subprocesses subprocesses = new Subprocesses();

    private final OptionSet given;
    private final @Nullable Scale scale;
    private final List<Row> rows;
    private final Duration patience;

    private Options(OptionSet given) {
        this.given = given;
        String sizes = text("sizes");
        this.scale = sizes == null ? null : Scale.named(sizes);
        this.rows = Rows.select(
                given.nonOptionArguments().stream().map(String::valueOf).toList(), pace());
        this.patience = Duration.ofSeconds((Integer) given.valueOf("patience"));
    }

    static Options parse(String... args) {
        return new Options(parser().parse(args));
    }

    private static OptionParser parser() {
        OptionParser parser = new OptionParser();
        parser.accepts("device", "gpu, accelerator, cpu, jvm, or part of a name (default: the best)")
                .withRequiredArg();
        parser.accepts("sizes", "gpu, cpu or tiny (default: by the kind of device)")
                .withRequiredArg();
        parser.accepts("quick", "Shorter iterations, and fewer sizes for placement");
        parser.accepts("check", "Checks the results and times nothing");
        parser.accepts("inspect", "A folder for each Java kernel's OpenCL C and entry point")
                .withRequiredArg();
        parser.accepts("patience", "Seconds before a row counts as hung")
                .withRequiredArg()
                .ofType(Integer.class)
                .defaultsTo(120);
        parser.accepts("help", "Prints this");
        parser.nonOptions("Groups or rows to run (default: all)");
        return parser;
    }

    static void printHelp(PrintStream out) throws IOException {
        parser().printHelpOn(out);
        out.println();
        for (List<Row> group : Rows.byGroup(Rows.select(List.of(), Pace.FULL))) {
            out.println(
                    group.get(0).group() + ": " + group.stream().map(Row::name).collect(Collectors.joining(" ")));
        }
        out.println("spark: spark.light spark.heavy (only through bin/bench, and only when named)");
    }

    boolean help() {
        return given.has("help");
    }

    Device selectDevice() {
        String wanted = text("device");
        return Arrays.stream(DeviceType.values())
                .filter(type -> type.name().equalsIgnoreCase(wanted))
                .findFirst()
                .map(DeviceSelector.auto()::type)
                .orElseGet(() -> DeviceSelector.auto().name(wanted))
                .select()
                .device();
    }

    Scale scale(Device device) {
        return scale != null ? scale : Scale.of(device.type());
    }

    Pace pace() {
        return given.has("check") ? Pace.UNTIMED : given.has("quick") ? Pace.QUICK : Pace.FULL;
    }

    Optional<Path> inspectionFolder() {
        return Optional.ofNullable(text("inspect")).map(Path::of);
    }

    Duration patience() {
        return patience;
    }

    List<Row> rows() {
        return rows;
    }

    /** A command line with these options for other rows. */
    List<String> argumentsFor(List<Row> others) {
        List<String> arguments = new ArrayList<>();
        given.specs().forEach(spec -> {
            String name = spec.options().iterator().next();
            if (!name.startsWith("[")) {
                arguments.add("--" + name + (given.hasArgument(name) ? "=" + given.valueOf(name) : ""));
            }
        });
        others.forEach(row -> arguments.add(row.name()));
        return arguments;
    }

    private @Nullable String text(String option) {
        return (String) given.valueOf(option);
    }
}
