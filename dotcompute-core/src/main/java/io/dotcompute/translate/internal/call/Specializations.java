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
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The translations of one piece of code. There are several only if it depends on classes or constants among its arguments. */
public final class Specializations {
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
            CompiledKernel known = cache.find(arguments);
            return (known != null ? known : translate(arguments)).call(subject, arguments);
        } catch (BadArgumentException e) {
            throw new IllegalArgumentException("Cannot launch " + source.name() + ": " + e.getMessage(), e);
        }
    }

    /** Empty if the code can only be translated once its arguments are known. */
    public Optional<JavaKernel> translateEarly() {
        try {
            CompiledKernel kernel = translate(null);
            kernel.refuseCertainConflicts();
            return Optional.of(kernel);
        } catch (SpecializationGuards.ArgumentsNeeded e) {
            return Optional.empty();
        } catch (BadArgumentException e) {
            throw new KernelTranslationException("Cannot translate " + source.name() + ": " + e.getMessage());
        }
    }

    private CompiledKernel translate(@Nullable Object @Nullable [] arguments) {
        ClassInitialization classes = new ClassInitialization();
        if (classes.isInProgress()) {
            // The thread that holds the lock may be waiting for the class that this one initialises.
            return findOrTranslate(arguments, classes);
        }
        translating.lock();
        try {
            return findOrTranslate(arguments, classes);
        } finally {
            translating.unlock();
        }
    }

    private CompiledKernel findOrTranslate(@Nullable Object @Nullable [] arguments, ClassInitialization classes) {
        CompiledKernel known = cache.find(arguments);
        if (known != null) {
            return known;
        }
        SpecializationGuards guards = new SpecializationGuards(arguments);
        // On the caller's thread, which alone may use a class that it is initialising.
        Frontend.Result translated = Frontend.translate(source, guards, classes);
        CompiledKernel kernel = LargeStack.call(() -> CompiledKernel.translate(source, method, translated));
        if (!translated.provisional()) {
            cache.add(guards, kernel);
        }
        return kernel;
    }
}
