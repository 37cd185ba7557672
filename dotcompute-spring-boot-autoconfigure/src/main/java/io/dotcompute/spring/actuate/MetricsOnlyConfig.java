package io.dotcompute.spring.actuate;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationFilter;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationHandler.FirstMatchingCompositeObservationHandler;
import io.micrometer.observation.ObservationPredicate;
import io.micrometer.observation.ObservationRegistry;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The configuration of an observation registry that only feeds Micrometer's default meter handler, under Boot's
 * {@code management.observations} properties. Micrometer has no getters for it, so this reads private fields.
 */
final class MetricsOnlyConfig {
    // Names, since micrometer-core is optional and Boot's class is not public.
    private static final Set<String> METER_HANDLER =
            Set.of("io.micrometer.core.instrument.observation.DefaultMeterObservationHandler");
    private static final Set<String> BOOT_PROPERTIES = Set.of(
            "org.springframework.boot.micrometer.observation.autoconfigure.PropertiesObservationFilterPredicate",
            "org.springframework.boot.actuate.autoconfigure.observation.PropertiesObservationFilterPredicate");

    private final ObservationHandler<?> handler;
    private final List<ObservationPredicate> predicates;
    private final List<ObservationFilter> filters;
    private final Observation.Context unusedContext = new Observation.Context();

    // The registry's own lists, which are safe to read while they grow.
    private final List<ObservationHandler<?>> liveHandlers;
    private final List<ObservationPredicate> livePredicates;
    private final List<ObservationFilter> liveFilters;
    private final List<?> liveConventions;

    private MetricsOnlyConfig(
            ObservationRegistry.ObservationConfig config,
            List<ObservationHandler<?>> handlers,
            ObservationHandler<?> handler)
            throws ReflectiveOperationException {
        this.handler = handler;
        liveHandlers = handlers;
        livePredicates = list(config, "observationPredicates");
        liveFilters = list(config, "observationFilters");
        liveConventions = list(config, "observationConventions");
        predicates = List.copyOf(livePredicates);
        filters = List.copyOf(liveFilters);
    }

    /** Null if the registry may do anything else with an observation. */
    static @Nullable MetricsOnlyConfig of(ObservationRegistry registry) throws ReflectiveOperationException {
        if (registry.getClass() != ObservationRegistry.create().getClass()) {
            return null;
        }
        List<ObservationHandler<?>> handlers = list(registry.observationConfig(), "observationHandlers");
        ObservationHandler<?> handler = soleHandler(handlers);
        if (handler == null || !allAre(METER_HANDLER, List.of(handler))) {
            return null;
        }
        MetricsOnlyConfig config = new MetricsOnlyConfig(registry.observationConfig(), handlers, handler);
        return allAre(BOOT_PROPERTIES, config.predicates) && allAre(BOOT_PROPERTIES, config.filters) ? config : null;
    }

    ObservationHandler<?> handler() {
        return handler;
    }

    /** False once anything has been added to the registry, and if it has a convention. */
    @SuppressWarnings("ReferenceEquality")
    boolean holds() {
        return soleHandler(liveHandlers) == handler
                && livePredicates.size() == predicates.size()
                && liveFilters.size() == filters.size()
                && liveConventions.isEmpty();
    }

    /** Asked at each launch, since the properties can be bound again. Boot's predicate reads only the name. */
    boolean enables(String name) {
        for (ObservationPredicate predicate : predicates) {
            if (!predicate.test(name, unusedContext)) {
                return false;
            }
        }
        return true;
    }

    /** Adds {@code management.observations.key-values}, as the end of an observation does. */
    Observation.Context filter(Observation.Context context) {
        for (ObservationFilter filter : filters) {
            context = filter.map(context);
        }
        return context;
    }

    private static @Nullable ObservationHandler<?> soleHandler(List<? extends ObservationHandler<?>> handlers) {
        if (handlers.size() != 1) {
            return null;
        }
        ObservationHandler<?> handler = handlers.get(0);
        return handler.getClass() == FirstMatchingCompositeObservationHandler.class
                ? soleHandler(((FirstMatchingCompositeObservationHandler) handler).getHandlers())
                : handler;
    }

    /** A subclass does not count, since it may do more. */
    private static boolean allAre(Set<String> classNames, List<?> objects) {
        return objects.stream()
                .allMatch(object -> classNames.contains(object.getClass().getName()));
    }

    @SuppressWarnings("unchecked")
    private static <T> List<T> list(ObservationRegistry.ObservationConfig config, String name)
            throws ReflectiveOperationException {
        return (List<T>)
                field(ObservationRegistry.ObservationConfig.class, name).get(config);
    }

    static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
