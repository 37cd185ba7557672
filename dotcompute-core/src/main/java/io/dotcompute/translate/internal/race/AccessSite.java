package io.dotcompute.translate.internal.race;

import io.dotcompute.kernel.internal.AtomicUpdate;
import io.dotcompute.translate.internal.ir.Accumulation;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Position;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A place in a kernel that accesses an array. */
record AccessSite(
        Op op, @Nullable AtomicUpdate update, @Nullable Position position) {

    static AccessSite of(Node access) {
        return new AccessSite(
                access.op(),
                access.detail() instanceof Accumulation accumulation
                        ? accumulation.update()
                        : (AtomicUpdate) access.detail(),
                access.position());
    }

    boolean isLike(AccessSite other) {
        return op == other.op && update == other.update;
    }

    /** Whether two items may do these in either order. Two stores also need to have the same value. */
    boolean mayOverlap(AccessSite other) {
        if (op.isAtomic() && other.op.isAtomic()) {
            return update == other.update || (op == Op.ATOMIC && other.op == Op.ATOMIC);
        }
        return op == other.op;
    }

    /** As in {@code reads d[3] at Paths.java:42}. */
    String describe(String element) {
        String action = update != null
                ? "updates " + element + " ("
                        + update.name().toLowerCase(Locale.ROOT).replace('_', ' ') + ")"
                : (op == Op.LOAD ? "reads " : "writes ") + element;
        return position == null ? action : action + " at " + position.inUserCode();
    }
}
