package io.dotcompute.launch.internal.kernel;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kernels that a compiler has given names to. A group's catalog also finds those of its members. */
public final class KernelCatalog {
    private static final int MOST_LISTED = 20;

    private final Map<String, List<NamedKernel>> byName = new ConcurrentHashMap<>();
    private final List<KernelCatalog> members;

    public KernelCatalog(List<KernelCatalog> members) {
        this.members = members;
    }

    public void add(NamedKernel kernel) {
        for (String name : kernel.names()) {
            byName.merge(
                    name,
                    List.of(kernel),
                    (old, added) -> Stream.concat(old.stream(), added.stream()).toList());
        }
    }

    public void remove(NamedKernel kernel) {
        for (String name : kernel.names()) {
            byName.computeIfPresent(name, (key, old) -> {
                List<NamedKernel> rest =
                        old.stream().filter(other -> !other.equals(kernel)).toList();
                return rest.isEmpty() ? null : rest;
            });
        }
    }

    /** In the order of their full names. */
    public List<NamedKernel> all() {
        Map<String, NamedKernel> all = new TreeMap<>();
        byName.values().forEach(kernels -> kernels.forEach(kernel -> all.put(kernel.fullName(), kernel)));
        members.forEach(member -> member.all().forEach(kernel -> all.putIfAbsent(kernel.fullName(), kernel)));
        return List.copyOf(all.values());
    }

    private @Nullable List<NamedKernel> lookUp(String name) {
        List<NamedKernel> found = byName.get(requireNonNull(name, "The kernel's name is null"));
        for (int i = 0; found == null && i < members.size(); i++) {
            found = members.get(i).byName.get(name);
        }
        return found;
    }

    public boolean has(String name) {
        return lookUp(name) != null;
    }

    /** At least one kernel of this name. */
    public List<NamedKernel> candidates(String name) {
        List<NamedKernel> found = lookUp(name);
        if (found == null) {
            List<NamedKernel> all = all();
            throw new IllegalArgumentException("There is no kernel named \"" + name + "\". "
                    + (all.isEmpty()
                            ? "None has been compiled: call compiler().compileKernel or compileSource first"
                            : "Compiled are " + all.subList(0, Math.min(MOST_LISTED, all.size()))
                                    + (all.size() > MOST_LISTED ? " and more" : "")));
        }
        return found;
    }

    public NamedKernel find(String name) {
        return only(name, candidates(name));
    }

    public static NamedKernel only(String name, List<NamedKernel> found) {
        if (found.size() > 1) {
            throw new IllegalArgumentException("The name \"" + name
                    + "\" fits several kernels. Use one of their full names, " + found + ", or a handle");
        }
        return found.get(0);
    }
}
