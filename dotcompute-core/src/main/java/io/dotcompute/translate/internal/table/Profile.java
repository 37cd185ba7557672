package io.dotcompute.translate.internal.table;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.host.HostPath;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one translation learns about its tables: from its code, and by looking at the data of one call. */
public final class Profile {
    private final Gathers gathers = new Gathers();
    private final Set<Class<?>> sharedTypes = new HashSet<>();
    private final Set<Class<?>> comparedArrays = new HashSet<>();
    /** The places that the present pass has reached. */
    private final Set<Place> reached = new LinkedHashSet<>();

    private final Supplier<@Nullable Object[]> example;
    private Schema known;
    private boolean outdated;

    /** @param earlier the classes that earlier calls have had, which this translation is to serve too */
    public Profile(Schema earlier, Supplier<@Nullable Object[]> example) {
        this.example = example;
        known = new Schema(new LinkedHashMap<>(earlier.classes()), sharedTypes, comparedArrays);
    }

    public void startPass() {
        reached.clear();
        outdated = false;
    }

    /** Whether a place has gained a class since this pass reached it. */
    public boolean isOutdated() {
        return outdated;
    }

    public boolean isShared(Class<?> type) {
        return known.isShared(type);
    }

    /** Null if the class is not shared. */
    public Place.@Nullable Shared tableOf(Class<?> type, @Nullable HostPath snapshot) {
        Class<?> shared = known.sharedAs(type);
        return shared == null ? null : new Place.Shared(shared, snapshot);
    }

    /** Returns whether that is new. */
    public boolean share(Class<?> type) {
        return !isShared(type) && sharedTypes.add(type);
    }

    public void compareArrays(Class<?> type) {
        comparedArrays.add(type);
    }

    /** For a captured object, whose class a guard has checked. */
    public void fixClass(Place.Root root, Class<?> type) {
        known.classes().put(root, List.of(type));
    }

    public List<Class<?>> classesAt(Place place) {
        if (!known.classes().containsKey(place)) {
            known.classes().put(place, List.of());
            scanFor(place);
        }
        reached.add(place);
        return requireNonNull(known.classes().get(place));
    }

    private void scanFor(Place place) {
        boolean fromShared = place.chain().anyMatch(Place.Shared.class::isInstance);
        List<Place> places = Stream.concat(place.chain(), fromShared ? reached.stream() : Stream.empty())
                .toList();
        while (true) {
            try {
                new Packer(schemaOf(places), place.snapshot(), Set.of(), Set.of(), gathers).scan(example.get());
                return;
            } catch (UnknownClasses found) {
                known = known.with(found);
                outdated |= found.byPlace().keySet().stream().anyMatch(reached::contains);
            }
        }
    }

    private Schema schemaOf(Collection<Place> places) {
        Map<Place, List<Class<?>>> classes = new LinkedHashMap<>(known.classes());
        classes.keySet().retainAll(new HashSet<>(places));
        return new Schema(classes, Set.copyOf(sharedTypes), Set.copyOf(comparedArrays));
    }

    /** What the last pass has assumed. */
    public Tables result() {
        return new Tables(schemaOf(reached), gathers);
    }
}
