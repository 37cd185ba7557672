package io.dotcompute.translate.internal.ir;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbers the places where a kernel can fault, from 1, and makes their exceptions. Safe from many threads. */
public final class FaultSites {
    private final String kernel;
    private final List<Fault> faults;
    private final Map<Fault, Integer> numbers;
    private final @Nullable Object[] shown;

    public FaultSites(String kernel, Graph graph) {
        this.kernel = kernel;
        numbers = new HashMap<>();
        shown = new Object[0];
        faults = graph.nodes().stream()
                .map(Node::detail)
                .filter(Fault.class::isInstance)
                .map(Fault.class::cast)
                .distinct()
                .toList();
        faults.forEach(fault -> numbers.put(fault, numbers.size() + 1));
    }

    private FaultSites(FaultSites sites, @Nullable Object[] shown) {
        kernel = sites.kernel;
        faults = sites.faults;
        numbers = sites.numbers;
        this.shown = shown;
    }

    public List<Fault> all() {
        return faults;
    }

    public int numberOf(Node node) {
        return requireNonNull(numbers.get(node.detail(Fault.class)));
    }

    /** The same sites, for a launch whose exceptions may show these objects. */
    public FaultSites of(@Nullable Object[] objects) {
        return new FaultSites(this, objects);
    }

    /** What an item has thrown, from the numbers that it recorded. */
    public Throwable exception(int site, long[] values, String item) {
        Fault fault = faults.get(site - 1);
        Position line = fault.at().inUserCode();
        Throwable exception = switch (fault.kind()) {
            case DIVERGENCE ->
                new IllegalStateException(
                        "Only some items reach the barrier at " + line + " in " + kernel
                                + ". Every item must pass the same barriers: move it out of the branch, and do not return before it.");
            case THROWN -> evaluate(requireNonNull(fault.recipe()), values);
            default -> fault.exception(values, describe(line.toString(), item));
        };
        StackTraceElement[] here = exception.getStackTrace();
        // One that was made before the launch keeps its own stack.
        if (Arrays.stream(here).anyMatch(frame -> frame.getClassName().equals(FaultSites.class.getName()))) {
            exception.setStackTrace(Stream.concat(
                            fault.at().stack().stream(),
                            Arrays.stream(here)
                                    .dropWhile(frame -> !frame.getClassName().equals(FaultSites.class.getName())))
                    .toArray(StackTraceElement[]::new));
        }
        return exception;
    }

    /** The suffix of an exception's message, which gives the line and the item. */
    public String describe(String line, String item) {
        return " at " + line + ", item " + item + " of " + kernel;
    }

    /** The code that makes an exception may throw one itself, as it would have in the kernel. */
    private Throwable evaluate(HostExpression recipe, long[] values) {
        try {
            return (Throwable) requireNonNull(recipe.evaluate(new HostExpression.Report(values, shown)));
        } catch (Throwable thrown) {
            return thrown;
        }
    }
}
