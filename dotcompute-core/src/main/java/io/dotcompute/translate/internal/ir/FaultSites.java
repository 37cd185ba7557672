package io.dotcompute.translate.internal.ir;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Numbers the places where a kernel can fault, from 1, and makes their exceptions. Safe from many threads. */
public final class FaultSites {
    private final String kernel;
    private final List<Fault> faults;
    private final Map<Fault, Integer> numbers = new HashMap<>();

    public FaultSites(String kernel, Graph graph) {
        this.kernel = kernel;
        faults = graph.nodes().stream()
                .map(Node::detail)
                .filter(Fault.class::isInstance)
                .map(Fault.class::cast)
                .distinct()
                .toList();
        faults.forEach(fault -> numbers.put(fault, numbers.size() + 1));
    }

    public List<Fault> all() {
        return faults;
    }

    public int numberOf(Node node) {
        return requireNonNull(numbers.get(node.detail(Fault.class)));
    }

    public Throwable exception(int site, long index, long length, String item) {
        Fault fault = faults.get(site - 1);
        String where = describe(fault.at().inUserCode().toString(), item);
        Throwable exception = switch (fault.kind()) {
            case INDEX, PARTIAL_INDEX ->
                new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length + where);
            case DIVISOR -> new ArithmeticException("/ by zero" + where);
            case NULL_ELEMENT -> new NullPointerException("A record is null" + where);
            case DIVERGENCE ->
                new IllegalStateException(
                        "Only some items reach the barrier at " + fault.at().inUserCode() + " in " + kernel
                                + ". Every item must pass the same barriers: move it out of the branch, and do not return before it.");
            case THROWN -> construct(fault);
        };
        exception.setStackTrace(Stream.concat(fault.at().stack().stream(), Arrays.stream(exception.getStackTrace()))
                .toArray(StackTraceElement[]::new));
        return exception;
    }

    /** The suffix of an exception's message, which gives the line and the item. */
    public String describe(String line, String item) {
        return " at " + line + ", item " + item + " of " + kernel;
    }

    /** Throws a checked exception too, as a kernel that declares one may. */
    @SuppressWarnings("unchecked")
    public static <T extends Throwable> RuntimeException raise(Throwable exception) throws T {
        throw (T) exception;
    }

    private static Throwable construct(Fault fault) {
        Constructor<?> constructor = requireNonNull(fault.constructor());
        try {
            return (Throwable)
                    (fault.text() == null ? constructor.newInstance() : constructor.newInstance(fault.text()));
        } catch (InvocationTargetException e) {
            return requireNonNull(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
