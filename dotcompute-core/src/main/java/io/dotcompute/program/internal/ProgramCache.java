package io.dotcompute.program.internal;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import io.dotcompute.device.Context;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.Session;
import org.jspecify.annotations.Nullable;

/** A context's native programs: each is built once however many threads ask, and the number kept is bounded. */
public final class ProgramCache implements DeviceContext.Closing {
    static final int MAX_PROGRAMS = 512;

    private final DeviceContext context;
    private final Cache<Key, Build> builds;

    record Key(String source, String options) {}

    ProgramCache(DeviceContext context, int maxPrograms) {
        this.context = context;
        this.builds = Caffeine.newBuilder()
                .maximumSize(maxPrograms)
                .executor(Runnable::run)
                .removalListener((@Nullable Key key, @Nullable Build build, RemovalCause cause) ->
                        requireNonNull(build).release())
                .build();
        context.addListener(changed ->
                builds.asMap().values().removeIf(build -> build.session().isLost()));
    }

    public static ProgramCache of(Context context) {
        return DeviceContext.of(context).part(ProgramCache.class, owner -> new ProgramCache(owner, MAX_PROGRAMS));
    }

    DeviceContext context() {
        return context;
    }

    /** Builds the source unless it is in the cache. A failure is a {@code KernelBuildException} with the driver's log. */
    public BuiltProgram get(String source, String options) {
        Key key = new Key(source, options);
        Build build = hold(key);
        try {
            return new BuiltProgram(this, key, build);
        } finally {
            build.release();
        }
    }

    /** A finished build in the current session. The caller releases it. */
    Build hold(Key key) {
        while (true) {
            Session session = context.session();
            Build build = builds.get(key, absent -> new Build(session));
            if (build.session().isLost() || !build.tryRetain()) {
                builds.asMap().remove(key, build);
                continue;
            }
            boolean built = false;
            try {
                build.ensureBuilt(key);
                // The context may have closed, and emptied the cache, just before this entry was added.
                context.session();
                built = true;
                return build;
            } finally {
                if (!built) {
                    if (build.isSettled()) {
                        builds.asMap().remove(key, build);
                    }
                    build.release();
                }
            }
        }
    }

    @Override
    public void contextClosed() {
        builds.invalidateAll();
    }
}
