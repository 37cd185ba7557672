package io.dotcompute.bench;

import io.dotcompute.device.Device;
import io.dotcompute.error.DeviceNotFoundException;
import java.io.IOException;
import java.util.List;
import joptsimple.OptionException;

/** Prints the device, then a Markdown table with a line for each row as it finishes. */
public final class Main {
    private Main() {}

    /** Exits with 1 if a row failed or gave a wrong result, and with 2 for bad options. A missed target is no error. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Options options;
        Device device;
        try {
            options = Options.parse(args);
            if (options.help()) {
                Options.printHelp(System.out);
                return;
            }
            device = options.selectDevice();
        } catch (OptionException | IllegalArgumentException | DeviceNotFoundException e) {
            System.err.println(e.getMessage() + ". --help lists the options and rows.");
            System.exit(2);
            return;
        }
        Report report = new Report(System.out);
        report.begin(device, options);
        for (List<Row> group : Rows.byGroup(options.rows())) {
            new GroupProcess(options, device, report).run(group);
            report.endGroup();
        }
        report.end();
        System.exit(report.anyFailed() ? 1 : 0);
    }
}
