package io.dotcompute.rig;

import io.dotcompute.device.Device;
import io.dotcompute.device.SelfTestResult;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/**
 * Skips a test whose kernel was refused for something that the device under test lacks. Only {@code bin/test-drivers} turns
 * the handler on, so that no other run can pass by skipping.
 */
public final class SkipOnLack implements TestExecutionExceptionHandler {
    /** The lack that a failure's text states, if the device does have it. */
    public static Optional<String> lackStatedBy(String text) {
        Device device = Rig.openCl();
        Map<String, String> lacks = new LinkedHashMap<>();
        if (!device.supportsDouble()) {
            lacks.put("computes in double, which " + device.name(), "no double");
        }
        if (!device.supportsLongAtomics()) {
            lacks.put(device.name() + " cannot do: it has no 64-bit atomics", "no 64-bit atomics");
        }
        for (SelfTestResult result : device.selfTest()) {
            if (result.outcome() == SelfTestResult.Outcome.FAILED) {
                String failure = "failed the self-test of " + result.part();
                lacks.put(device.name() + ", which " + failure, failure);
            }
        }
        Matcher smallGroups = Pattern.compile(
                        "groups of at most \\d\\d? items(?= on " + Pattern.quote(device.name()) + ")")
                .matcher(text);
        if (smallGroups.find()) {
            return Optional.of(smallGroups.group());
        }
        return lacks.keySet().stream().filter(text::contains).findFirst().map(lacks::get);
    }

    /** For a lack that shows in results, and not as a refusal. */
    public static void skipIf(boolean lacking, String lack) {
        if (lacking) {
            skip(lack);
        }
    }

    private static void skip(String lack) {
        System.out.println("Skipped: " + lack);
        Assumptions.abort(lack);
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        StringWriter text = new StringWriter();
        failure.printStackTrace(new PrintWriter(text));
        lackStatedBy(text.toString()).ifPresent(SkipOnLack::skip);
        throw failure;
    }
}
