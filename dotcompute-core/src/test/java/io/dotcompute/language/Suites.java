package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.Runtimes;
import io.dotcompute.rig.ChildJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs test classes in a JVM of its own. */
final class Suites {
    private Suites() {}

    /** Gives what the JVM printed, once every test has passed. */
    static String pass(Path folder, Map<String, String> environment, List<String> options, Class<?>... suites)
            throws IOException, InterruptedException {
        String[] names = Stream.of(suites).map(Class::getName).toArray(String[]::new);
        try (ChildJvm child = new ChildJvm(folder, environment, options, Suites.class, names)) {
            assertThat(child.exitCode()).as(child::output).isZero();
            return child.output();
        }
    }

    public static void main(String[] names) {
        System.out.println("Device: " + Runtimes.OPENCL.device().name());
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(Stream.of(names)
                                        .map(DiscoverySelectors::selectClass)
                                        .toList())
                                .build(),
                        listener);
        TestExecutionSummary summary = listener.getSummary();
        summary.getFailures()
                .forEach(failure ->
                        System.out.println(failure.getTestIdentifier().getUniqueId() + ": " + failure.getException()));
        System.exit(summary.getTotalFailureCount() == 0 && summary.getTestsSucceededCount() > 0 ? 0 : 1);
    }
}
