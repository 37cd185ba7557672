package io.dotcompute.compiler.internal;

import io.dotcompute.launch.internal.kernel.KernelCatalog;
import io.dotcompute.launch.internal.kernel.NamedKernel;
import io.dotcompute.program.KernelHandle;
import io.dotcompute.program.Program;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;

/** A compiler's open programs. Those compiled from the same thing share their kernels and names. */
final class Programs {
    private static final int MAX_OPEN = 4096;

    private static final class Entry {
        final String name;
        final List<NamedKernel> kernels;
        long openCount;

        Entry(String name, List<NamedKernel> kernels) {
            this.name = name;
            this.kernels = kernels;
        }
    }

    private final KernelCatalog catalog;
    private final Map<Object, Entry> entries = new HashMap<>();
    private final Set<String> names = new HashSet<>();
    private boolean closed;

    Programs(KernelCatalog catalog) {
        this.catalog = catalog;
    }

    /** A new program takes the first of the wanted names that is free, or else the last with a number. */
    synchronized Program open(Object origin, List<String> wantedNames, Function<String, List<NamedKernel>> kernels) {
        if (closed) {
            throw new IllegalStateException("The compiler is closed");
        }
        Entry entry = entries.get(origin);
        if (entry == null) {
            if (entries.size() >= MAX_OPEN) {
                throw new IllegalStateException(MAX_OPEN
                        + " different programs are open, which is the limit: close those that are no longer used");
            }
            String name = freeName(wantedNames);
            entry = new Entry(name, kernels.apply(name));
            names.add(name);
            entries.put(origin, entry);
            entry.kernels.forEach(catalog::add);
        }
        entry.openCount++;
        return new Open(origin, entry);
    }

    private String freeName(List<String> wanted) {
        Stream<String> numbered =
                Stream.iterate(2, number -> number + 1).map(number -> wanted.get(wanted.size() - 1) + "-" + number);
        return Stream.concat(wanted.stream(), numbered)
                .filter(name -> !names.contains(name))
                .findFirst()
                .orElseThrow();
    }

    private synchronized void release(Object origin, Entry entry) {
        if (--entry.openCount == 0 && entries.remove(origin, entry)) {
            retire(entry);
        }
    }

    private void retire(Entry entry) {
        names.remove(entry.name);
        entry.kernels.forEach(catalog::remove);
        entry.kernels.forEach(NamedKernel::retire);
    }

    synchronized void close() {
        closed = true;
        entries.values().forEach(this::retire);
        entries.clear();
    }

    private final class Open implements Program {
        private final Object origin;
        private final Entry entry;
        private final AtomicBoolean released = new AtomicBoolean();

        Open(Object origin, Entry entry) {
            this.origin = origin;
            this.entry = entry;
        }

        @Override
        public List<KernelHandle> kernels() {
            if (released.get()) {
                throw new IllegalStateException("The program " + entry.name + " is closed");
            }
            return List.copyOf(entry.kernels);
        }

        @Override
        public KernelHandle kernel(String name) {
            return kernels().stream()
                    .filter(kernel -> NamedKernel.of(kernel).names().contains(name))
                    .findFirst()
                    .orElseThrow(
                            () -> new IllegalArgumentException("There is no kernel named \"" + name + "\" in " + this));
        }

        @Override
        public void close() {
            if (released.compareAndSet(false, true)) {
                release(origin, entry);
            }
        }

        @Override
        public String toString() {
            return "program " + entry.name + " "
                    + entry.kernels.stream().map(NamedKernel::bareName).toList();
        }
    }
}
