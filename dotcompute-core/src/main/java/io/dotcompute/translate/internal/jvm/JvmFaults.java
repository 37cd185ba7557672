package io.dotcompute.translate.internal.jvm;

import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.FaultSites;
import io.dotcompute.translate.internal.ir.Position;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Adds the line and the item to the JVM's own exceptions, so that they read as a device's do. Safe from many threads. */
final class JvmFaults {
    private final FaultSites sites;
    private final Set<Fault> seen = ConcurrentHashMap.newKeySet();

    JvmFaults(FaultSites sites) {
        this.sites = sites;
    }

    /**
     * At a site that has thrown often, HotSpot throws a shared exception with no message or stack. The item is then
     * replayed to get them.
     */
    Throwable explain(Throwable thrown, String item, Runnable replay) {
        if (thrown.getStackTrace().length == 0) {
            try {
                replay.run();
            } catch (RuntimeException again) {
                if (again.getClass() == thrown.getClass()) {
                    return again;
                }
            }
        }
        return locate(thrown, item);
    }

    private Throwable locate(Throwable thrown, String item) {
        List<StackTraceElement> stack = List.of(thrown.getStackTrace());
        Fault raised = stack.stream()
                .flatMap(frame -> sites.all().stream()
                        .filter(fault -> canRaise(fault, thrown)
                                && (isAt(fault.at().outsideJdk(), frame) || isTrimmedTo(fault, frame, thrown)))
                        .sorted(Comparator.comparing((Fault fault) -> fault.kind() != Fault.Kind.THROWN)
                                // A library's method may be called from several of the user's lines.
                                .thenComparing(fault -> stack.stream()
                                        .noneMatch(caller -> isAt(fault.at().inUserCode(), caller)))))
                .findFirst()
                .orElse(null);
        if (raised != null) {
            seen.add(raised);
        }
        // With no stack, the places that have thrown before are the likely ones.
        List<Fault> suspects = raised != null
                ? List.of(raised)
                : !stack.isEmpty()
                        ? List.of()
                        : Stream.of(seen, sites.all())
                                .map(faults -> faults.stream()
                                        .filter(fault -> canRaise(fault, thrown))
                                        .toList())
                                .filter(faults -> !faults.isEmpty())
                                .findFirst()
                                .orElse(List.of());
        if (suspects.isEmpty()) {
            return thrown;
        }
        Fault fault = suspects.get(0);
        if (fault.kind() == Fault.Kind.THROWN) {
            return thrown;
        }
        String where = sites.describe(
                suspects.stream()
                        .map(each -> each.at().inUserCode().toString())
                        .distinct()
                        .sorted()
                        .collect(Collectors.joining(" or ")),
                item);
        Throwable explained = switch (fault.kind()) {
            case DIVISOR -> new ArithmeticException("/ by zero" + where);
            case NULL -> new NullPointerException(fault.text() + where);
            default ->
                new ArrayIndexOutOfBoundsException(
                        Objects.requireNonNullElse(thrown.getMessage(), "Index out of bounds") + where);
        };
        if (!stack.isEmpty()) {
            explained.setStackTrace(thrown.getStackTrace());
        }
        return explained;
    }

    private static boolean canRaise(Fault fault, Throwable thrown) {
        String message = thrown.getMessage();
        return switch (fault.kind()) {
            case INDEX, PARTIAL_INDEX ->
                thrown instanceof IndexOutOfBoundsException && (message == null || message.startsWith("Index "));
            case DIVISOR -> thrown instanceof ArithmeticException && (message == null || message.equals("/ by zero"));
            case NULL -> thrown instanceof NullPointerException;
            case THROWN -> fault.thrownType() == thrown.getClass() && thrown.getStackTrace().length > 0;
            default -> false;
        };
    }

    /** Kotlin's null checks take their own frames off the stack. The JVM's own messages start with "Cannot". */
    private static boolean isTrimmedTo(Fault fault, StackTraceElement frame, Throwable thrown) {
        return fault.kind() == Fault.Kind.THROWN
                && thrown instanceof NullPointerException
                && !String.valueOf(thrown.getMessage()).startsWith("Cannot ")
                && fault.at().stack().stream()
                        .anyMatch(caller -> caller.getClassName().equals(frame.getClassName())
                                && caller.getLineNumber() == frame.getLineNumber());
    }

    private static boolean isAt(Position at, StackTraceElement frame) {
        return at.className().equals(frame.getClassName())
                && at.method().equals(frame.getMethodName())
                && at.line() == Math.max(frame.getLineNumber(), -1);
    }
}
