package io.dotcompute.transfer.internal;

import java.util.concurrent.atomic.LongAdder;

/** Counts the copies in each direction. */
public final class TransferCounters {
    private final LongAdder uploadedBytes = new LongAdder();
    private final LongAdder downloadedBytes = new LongAdder();
    private final LongAdder uploads = new LongAdder();
    private final LongAdder downloads = new LongAdder();

    void uploaded(long bytes) {
        uploadedBytes.add(bytes);
        uploads.increment();
    }

    void downloaded(long bytes) {
        downloadedBytes.add(bytes);
        downloads.increment();
    }

    public long uploadedBytes() {
        return uploadedBytes.sum();
    }

    public long downloadedBytes() {
        return downloadedBytes.sum();
    }

    public long uploads() {
        return uploads.sum();
    }

    public long downloads() {
        return downloads.sum();
    }
}
