package io.dotcompute.transfer.internal;

import java.util.concurrent.atomic.LongAdder;

/** The copies in one direction. */
public record TransferCounters(LongAdder commands, LongAdder bytes) {
    TransferCounters() {
        this(new LongAdder(), new LongAdder());
    }

    void add(long payload) {
        commands.increment();
        bytes.add(payload);
    }
}
