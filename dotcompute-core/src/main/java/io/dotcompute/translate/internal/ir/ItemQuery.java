package io.dotcompute.translate.internal.ir;

import io.dotcompute.translate.internal.Grid;
import java.util.Locale;

/** One of the ids or sizes of a work item. */
public record ItemQuery(Kind kind, int dimension) {
    public enum Kind {
        GLOBAL_ID("globalId"),
        LOCAL_ID("localId"),
        GROUP_ID("groupId"),
        GLOBAL_SIZE("globalSize"),
        LOCAL_SIZE("localSize"),
        GROUP_COUNT("groupCount");

        private final String javaName;

        Kind(String javaName) {
            this.javaName = javaName;
        }

        public String javaName() {
            return javaName;
        }

        public boolean isId() {
            return this == GLOBAL_ID || this == LOCAL_ID || this == GROUP_ID;
        }
    }

    /** Whether the value depends on the size of a work-group. */
    public boolean concernsGroups() {
        return kind != Kind.GLOBAL_ID && kind != Kind.GLOBAL_SIZE;
    }

    /** The value if this is a size, or the number of distinct values if it is an id. */
    public int extent(Grid grid) {
        return switch (kind) {
            case GLOBAL_ID, GLOBAL_SIZE -> grid.size(dimension);
            case LOCAL_ID, LOCAL_SIZE -> grid.local(dimension);
            case GROUP_ID, GROUP_COUNT -> grid.groups(dimension);
        };
    }

    @Override
    public String toString() {
        return kind.javaName + "xyz".toUpperCase(Locale.ROOT).charAt(dimension);
    }
}
