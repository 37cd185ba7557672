package io.dotcompute.device.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pool's leases that have not been returned. The list is intrusive, so that leasing allocates nothing. Under the
 * pool's lock.
 */
final class LeaseList {
    private @Nullable Lease newest;

    void add(Lease lease) {
        lease.older = newest;
        if (newest != null) {
            newest.newer = lease;
        }
        newest = lease;
    }

    void remove(Lease lease) {
        Lease older = lease.older;
        Lease newer = lease.newer;
        if (older != null) {
            older.newer = newer;
        }
        if (newer != null) {
            newer.older = older;
        } else {
            newest = older;
        }
        lease.older = null;
        lease.newer = null;
    }

    boolean isEmpty() {
        return newest == null;
    }

    List<Lease> snapshot() {
        List<Lease> all = new ArrayList<>();
        for (Lease lease = newest; lease != null; lease = lease.older) {
            all.add(lease);
        }
        return all;
    }
}
