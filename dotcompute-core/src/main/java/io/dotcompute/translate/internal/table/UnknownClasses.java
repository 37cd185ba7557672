package io.dotcompute.translate.internal.table;

import java.util.List;
import java.util.Map;

/** Packing has met objects that its schema has no room for, so the kernel must be translated again. */
@SuppressWarnings("serial") // Never leaves the compiler.
public final class UnknownClasses extends RuntimeException {
    private final Map<Place, List<Class<?>>> byPlace;

    UnknownClasses(Map<Place, List<Class<?>>> byPlace) {
        super(null, null, false, false);
        this.byPlace = byPlace;
    }

    Map<Place, List<Class<?>>> byPlace() {
        return byPlace;
    }
}
