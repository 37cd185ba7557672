package io.dotcompute.translate.internal.table;

import io.dotcompute.translate.internal.host.HostPath;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a translation assumes about the objects that it reaches through tables. Packing checks it.
 *
 * @param classes those found at each place that holds references, with {@link #NULL} for null
 * @param sharedTypes the classes and superclasses that have a {@link Place.Shared} table
 * @param comparedArrays the types of primitive array that are compared with {@code ==}, and so lie in their pool once
 */
public record Schema(Map<Place, List<Class<?>>> classes, Set<Class<?>> sharedTypes, Set<Class<?>> comparedArrays) {
    public static final Class<?> NULL = Void.class;
    public static final Schema EMPTY = new Schema(Map.of(), Set.of(), Set.of());

    /** The low bits of a link that tell so many classes apart. */
    public static int classBits(int classes) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(0, classes - 1));
    }

    public boolean isShared(Class<?> type) {
        return sharedAs(type) != null;
    }

    /** The most general shared class among those of this one. A field then has one column, whichever subclass it is in. */
    public @Nullable Class<?> sharedAs(Class<?> type) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .filter(each -> sharedTypes.contains(each) && (each == type || each != Object.class))
                .reduce((subclass, superclass) -> superclass)
                .orElse(null);
    }

    /** The part that lies in one snapshot, or in none. */
    Schema within(@Nullable HostPath snapshot) {
        Map<Place, List<Class<?>>> part = new LinkedHashMap<>(classes);
        part.keySet().removeIf(place -> !Objects.equals(place.snapshot(), snapshot));
        return new Schema(part, sharedTypes, comparedArrays);
    }

    /** With room for these classes too. */
    public Schema with(UnknownClasses found) {
        Map<Place, List<Class<?>>> wider = new LinkedHashMap<>(classes);
        found.byPlace()
                .forEach((place, more) -> wider.merge(
                        place,
                        more,
                        (old, added) -> Stream.concat(old.stream(), added.stream())
                                .distinct()
                                .toList()));
        return new Schema(wider, sharedTypes, comparedArrays);
    }
}
