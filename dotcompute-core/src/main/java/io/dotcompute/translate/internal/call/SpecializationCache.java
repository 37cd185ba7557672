package io.dotcompute.translate.internal.call;

import io.dotcompute.translate.internal.frontend.SpecializationGuards;
import io.dotcompute.translate.internal.table.Schema;
import io.dotcompute.translate.internal.table.UnknownClasses;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The translations that are kept for one piece of code. A library's kernel outlives the application whose lambdas it is
 * given, so each translation is held only by the class, among those it depends on, whose loader goes first.
 */
final class SpecializationCache {
    private static final int MAX_CACHED = 256;

    private static final ClassValue<Set<Entry>> HELD = new ClassValue<>() {
        @Override
        protected Set<Entry> computeValue(Class<?> type) {
            return ConcurrentHashMap.newKeySet();
        }
    };

    private record Entry(Predicate<@Nullable Object[]> fits, boolean isEarly, CompiledKernel kernel, Class<?> holder) {}

    private final Class<?> code;
    private final List<WeakReference<Entry>> entries = new CopyOnWriteArrayList<>();

    SpecializationCache(Class<?> code) {
        this.code = code;
    }

    /** Without arguments, it finds only a translation that was made without them, or assumes nothing about them. */
    @Nullable
    CompiledKernel find(@Nullable Object @Nullable [] arguments, List<CompiledKernel> skipped) {
        for (WeakReference<Entry> reference : entries) {
            Entry entry = reference.get();
            if (entry != null
                    && !skipped.contains(entry.kernel)
                    && (arguments == null ? entry.isEarly : entry.fits.test(arguments))) {
                return entry.kernel;
            }
        }
        return null;
    }

    /** @param replaced a translation that the new one makes needless */
    synchronized void add(SpecializationGuards guards, CompiledKernel kernel, @Nullable CompiledKernel replaced) {
        entries.removeIf(reference -> {
            Entry entry = reference.get();
            return entry == null
                    || (entry.kernel.equals(replaced) && HELD.get(entry.holder).remove(entry));
        });
        Entry oldest = entries.size() == MAX_CACHED ? entries.remove(0).get() : null;
        if (oldest != null) {
            HELD.get(oldest.holder).remove(oldest);
        }
        Class<?> holder = code;
        Schema schema = kernel.parameters.tables.schema();
        List<Class<?>> classes = new ArrayList<>(guards.classes());
        schema.classes().values().forEach(classes::addAll);
        for (Class<?> type : classes) {
            if (!outlives(type.getClassLoader(), holder.getClassLoader())) {
                holder = type;
            }
        }
        Entry entry = new Entry(
                guards.asTest(), guards.neededNoExample() && schema.classes().isEmpty(), kernel, holder);
        HELD.get(holder).add(entry);
        entries.add(new WeakReference<>(entry));
    }

    /** Whether a translation for both these classes and its own would keep one loader alive as long as an unrelated one. */
    static boolean wouldJoinLoaders(CompiledKernel kernel, UnknownClasses found) {
        Set<ClassLoader> known = loadersOf(kernel.parameters.tables.schema());
        return loadersOf(Schema.EMPTY.with(found)).stream()
                .anyMatch(added -> !known.contains(added)
                        && known.stream().anyMatch(old -> !outlives(old, added) && !outlives(added, old)));
    }

    private static Set<ClassLoader> loadersOf(Schema schema) {
        return schema.classes().values().stream()
                .flatMap(List::stream)
                .flatMap(type -> Stream.ofNullable(type.getClassLoader()))
                .collect(Collectors.toSet());
    }

    /** Whether the first loader is the second or one of its parents. Null is the boot loader. */
    private static boolean outlives(@Nullable ClassLoader first, @Nullable ClassLoader second) {
        return first == null || (second != null && (first.equals(second) || outlives(first, second.getParent())));
    }
}
