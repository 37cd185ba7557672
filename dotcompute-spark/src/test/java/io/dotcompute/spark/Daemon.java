package io.dotcompute.spark;

import java.util.Arrays;

/** Runs a main class until the process that started it ends, however that ends. */
final class Daemon {
    private Daemon() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        ProcessHandle.current()
                .parent()
                .orElseThrow()
                .onExit()
                .thenRun(() -> System.exit(1))
                .isDone();
        Class.forName(arguments[0]).getMethod("main", String[].class).invoke(null, (Object)
                Arrays.copyOfRange(arguments, 1, arguments.length));
    }
}
