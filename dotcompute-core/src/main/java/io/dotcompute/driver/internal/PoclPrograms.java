package io.dotcompute.driver.internal;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/** The live programs on PoCL, with the {@link PoclLaunchOrder} of each of their kernels. */
final class PoclPrograms {
    /** What PoCL tells programs apart by, in whichever context. */
    private record Identity(String source, String options) {}

    private record Program(long context, Identity identity, Map<String, PoclLaunchOrder> kernels) {}

    private record UserEvent(long context, long launchesBefore) {}

    private final Driver driver;
    private final AtomicLong launches = new AtomicLong();
    private final Set<Identity> identities = ConcurrentHashMap.newKeySet();
    private final Map<Long, Program> programs = new ConcurrentHashMap<>();
    private final Map<Long, PoclLaunchOrder> kernels = new ConcurrentHashMap<>();
    private final Map<Long, UserEvent> openUserEvents = new ConcurrentHashMap<>();

    PoclPrograms(Driver driver) {
        this.driver = driver;
    }

    static boolean isPocl(long device) {
        long platform = JoclQueries.deviceNumber(device, CL.CL_DEVICE_PLATFORM);
        return JoclQueries.platformText(platform, CL.CL_PLATFORM_NAME).equals(OpenClDriver.POCL);
    }

    /**
     * Returns the options to build with. Equal programs would share cache entries, and a wait list cannot reach into
     * another context, so each copy gets a macro of its own. The lowest free number keeps PoCL's disk cache useful.
     */
    String add(long program, long context, String source, String options) {
        remove(program);
        Identity identity = new Identity(source, options);
        for (int copy = 1; !identities.add(identity); copy++) {
            identity = new Identity(source, (options + " -D DC_COPY=" + copy).strip());
        }
        programs.put(program, new Program(context, identity, new ConcurrentHashMap<>()));
        return identity.options();
    }

    void remove(long program) {
        Program removed = programs.remove(program);
        if (removed != null) {
            identities.remove(removed.identity());
            removed.kernels().values().forEach(PoclLaunchOrder::close);
        }
    }

    void addKernel(long program, String name, long kernel) {
        Program owner = programs.get(program);
        if (owner != null) {
            kernels.put(kernel, owner.kernels().computeIfAbsent(name, unused -> newOrder(owner.context())));
        }
    }

    private PoclLaunchOrder newOrder(long context) {
        return new PoclLaunchOrder(
                driver,
                launches,
                launch -> !openUserEvents.isEmpty()
                        && openUserEvents.values().stream()
                                .anyMatch(event -> event.context() == context && event.launchesBefore() < launch));
    }

    void removeKernel(long kernel) {
        kernels.remove(kernel);
    }

    /** Null for another driver's kernel. */
    @Nullable
    PoclLaunchOrder orderOf(long kernel) {
        return kernels.isEmpty() ? null : kernels.get(kernel);
    }

    void addUserEvent(long context, long event) {
        openUserEvents.put(event, new UserEvent(context, launches.get()));
    }

    void removeUserEvent(long event) {
        openUserEvents.remove(event);
    }

    /** A lost context may leave user events that never ended. */
    void removeContext(long context) {
        openUserEvents.values().removeIf(event -> event.context() == context);
    }
}
