package io.dotcompute.translate.internal.call;

import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.KernelCall;
import io.dotcompute.translate.internal.LargeStack;
import io.dotcompute.translate.internal.frontend.ClassInitialization;
import io.dotcompute.translate.internal.frontend.Frontend;
import io.dotcompute.translate.internal.frontend.KernelSource;
import io.dotcompute.translate.internal.frontend.SpecializationGuards;
import io.dotcompute.translate.internal.host.BadArgumentException;
import io.dotcompute.translate.internal.table.Schema;
import io.dotcompute.translate.internal.table.UnknownClasses;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The translations of one piece of code. There are several only if it depends on classes or constants among its arguments. */
public final class Specializations {
    private static final int MAX_WIDENINGS = 64;

    private final KernelSource source;
    private final @Nullable Method method;
    private final ReentrantLock translating = new ReentrantLock();
    private final SpecializationCache cache;

    /** @param method null for a lambda */
    public Specializations(KernelSource source, @Nullable Method method) {
        this.source = source;
        this.method = method;
        cache = new SpecializationCache(source.context());
    }

    /**
     * Reads the values of one call, translating first if need be.
     *
     * @param subject the lambda, or the method's arguments */
    public KernelCall call(Object subject, @Nullable Object[] arguments) {
        try {
            List<CompiledKernel> skipped = List.of();
            CompiledKernel known = cache.find(arguments, skipped);
            CompiledKernel kernel = known != null ? known : translate(arguments, null, Schema.EMPTY, skipped);
            for (int widened = 0; widened < MAX_WIDENINGS; ) {
                try {
                    return kernel.call(subject, arguments);
                } catch (UnknownClasses found) {
                    if (SpecializationCache.wouldJoinLoaders(kernel, found)) {
                        skipped = Stream.concat(skipped.stream(), Stream.of(kernel))
                                .toList();
                        kernel = translate(arguments, null, Schema.EMPTY, skipped);
                    } else {
                        kernel = widen(kernel, found, arguments, skipped);
                        widened++;
                    }
                }
            }
            throw new BadArgumentException("its objects keep showing new classes. Do not change them during the call");
        } catch (BadArgumentException e) {
            throw new IllegalArgumentException(
                    "Cannot launch " + source.name() + ": " + e.getMessage(), e.getCause() == null ? e : e.getCause());
        }
    }

    private CompiledKernel widen(
            CompiledKernel outgrown, UnknownClasses found, @Nullable Object[] arguments, List<CompiledKernel> skipped) {
        try {
            return translate(
                    arguments, outgrown, outgrown.parameters.tables.schema().with(found), skipped);
        } catch (KernelTranslationException refused) {
            // The code of all the classes that it has ever seen may be too long, and this call's not.
            return translate(arguments, outgrown, Schema.EMPTY, skipped);
        }
    }

    /** Empty if the code can only be translated once its arguments are known. */
    public Optional<JavaKernel> translateEarly() {
        try {
            CompiledKernel kernel = translate(null, null, Schema.EMPTY, List.of());
            kernel.refuseCertainConflicts();
            return Optional.of(kernel);
        } catch (SpecializationGuards.ArgumentsNeeded e) {
            return Optional.empty();
        } catch (BadArgumentException e) {
            throw new KernelTranslationException("Cannot translate " + source.name() + ": " + e.getMessage());
        }
    }

    /**
     * @param outgrown the translation that has no room for the classes of these arguments
     * @param classesSeen what it has room for, and those classes
     * @param skipped the translations for other loaders' classes
     */
    private CompiledKernel translate(
            @Nullable Object @Nullable [] arguments,
            @Nullable CompiledKernel outgrown,
            Schema classesSeen,
            List<CompiledKernel> skipped) {
        ClassInitialization classes = new ClassInitialization();
        // The thread that holds the lock may be waiting for the class that this one initialises.
        boolean locks = !classes.isInProgress();
        if (locks) {
            translating.lock();
        }
        try {
            CompiledKernel known = cache.find(arguments, skipped);
            if (known != null && !known.equals(outgrown)) {
                return known;
            }
            SpecializationGuards guards = new SpecializationGuards(arguments);
            // On the caller's thread, which alone may use a class that it is initialising.
            Frontend.Result translated = Frontend.translate(source, guards, classes, classesSeen);
            CompiledKernel kernel = LargeStack.call(() -> CompiledKernel.translate(source, method, translated));
            if (!translated.provisional()) {
                cache.add(guards, kernel, outgrown);
            }
            return kernel;
        } finally {
            if (locks) {
                translating.unlock();
            }
        }
    }
}
