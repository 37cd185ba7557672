package io.dotcompute.translate.internal.call;

import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.KernelCall;
import io.dotcompute.translate.internal.frontend.KernelSource;
import io.dotcompute.translate.internal.frontend.SpecializationGuards;
import io.dotcompute.translate.internal.host.BadArgumentException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The translations of one piece of code. There are several only if it depends on classes or constants among its arguments. */
public final class Specializations {
    private static final int MAX_CACHED = 256;

    private record Specialization(Predicate<@Nullable Object[]> fits, CompiledKernel kernel) {}

    private final KernelSource source;
    private final @Nullable Method method;
    private final ReentrantLock translating = new ReentrantLock();
    private final List<Specialization> specializations = new CopyOnWriteArrayList<>();

    /** @param method null for a lambda */
    public Specializations(KernelSource source, @Nullable Method method) {
        this.source = source;
        this.method = method;
    }

    /**
     * Reads the values of one call, translating first if need be.
     *
     * @param subject the lambda, or the method's arguments */
    public KernelCall call(Object subject, @Nullable Object[] arguments) {
        try {
            CompiledKernel known = find(arguments);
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

    private @Nullable CompiledKernel find(@Nullable Object @Nullable [] arguments) {
        for (Specialization specialization : specializations) {
            if (arguments == null
                    ? specialization.fits == SpecializationGuards.NOTHING
                    : specialization.fits.test(arguments)) {
                return specialization.kernel;
            }
        }
        return null;
    }

    private CompiledKernel translate(@Nullable Object @Nullable [] arguments) {
        translating.lock();
        try {
            CompiledKernel kernel = find(arguments);
            if (kernel == null) {
                SpecializationGuards guards = new SpecializationGuards(arguments);
                kernel = CompiledKernel.translate(source, method, guards);
                if (specializations.size() == MAX_CACHED) {
                    specializations.remove(0);
                }
                specializations.add(new Specialization(guards.asTest(), kernel));
            }
            return kernel;
        } finally {
            translating.unlock();
        }
    }
}
