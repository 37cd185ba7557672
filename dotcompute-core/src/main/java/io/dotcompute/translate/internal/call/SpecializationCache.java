package io.dotcompute.translate.internal.call;

import io.dotcompute.translate.internal.frontend.SpecializationGuards;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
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

    private record Entry(Predicate<@Nullable Object[]> fits, CompiledKernel kernel, Class<?> holder) {}

    private final Class<?> code;
    private final List<WeakReference<Entry>> entries = new CopyOnWriteArrayList<>();

    SpecializationCache(Class<?> code) {
        this.code = code;
    }

    /** Without arguments, it finds only a translation that assumes nothing about them. */
    @Nullable
    CompiledKernel find(@Nullable Object @Nullable [] arguments) {
        for (WeakReference<Entry> reference : entries) {
            Entry entry = reference.get();
            if (entry != null
                    && (arguments == null ? entry.fits == SpecializationGuards.NOTHING : entry.fits.test(arguments))) {
                return entry.kernel;
            }
        }
        return null;
    }

    synchronized void add(SpecializationGuards guards, CompiledKernel kernel) {
        entries.removeIf(reference -> reference.refersTo(null));
        Entry oldest = entries.size() == MAX_CACHED ? entries.remove(0).get() : null;
        if (oldest != null) {
            HELD.get(oldest.holder).remove(oldest);
        }
        Class<?> holder = code;
        for (Class<?> type : guards.classes()) {
            if (!outlives(type.getClassLoader(), holder.getClassLoader())) {
                holder = type;
            }
        }
        Entry entry = new Entry(guards.asTest(), kernel, holder);
        HELD.get(holder).add(entry);
        entries.add(new WeakReference<>(entry));
    }

    /** Whether the first loader is the second or one of its parents. Null is the boot loader. */
    private static boolean outlives(@Nullable ClassLoader first, @Nullable ClassLoader second) {
        return first == null || (second != null && (first.equals(second) || outlives(first, second.getParent())));
    }
}
