package io.dotcompute.spring.ai;

import static java.util.Objects.requireNonNull;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.search.Precision;
import io.dotcompute.search.VectorIndex;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A store's documents by id. Each change reaches both the index and the directory, or neither. */
final class Documents implements AutoCloseable {
    private static final long TIMEOUT_NANOS = Duration.ofMinutes(10).toNanos();

    final VectorIndex<StoredDocument> index;
    final @Nullable DocumentDirectory directory;
    private final ReentrantLock lock = new ReentrantLock(true);
    private final Map<String, StoredDocument> byId = new HashMap<>();

    /** It closes the directory, even if it throws. */
    Documents(ComputeRuntime compute, String name, Precision precision, @Nullable DocumentDirectory directory) {
        this.directory = directory;
        VectorIndex<StoredDocument> made = null;
        try {
            made = VectorIndex.create(compute, name, precision, this::embeddingOf);
            this.index = made;
            if (directory != null) {
                directory.readAll(this::load);
            }
        } catch (RuntimeException | Error e) {
            try (directory;
                    VectorIndex<StoredDocument> unused = made) {
                throw e;
            }
        }
    }

    private void load(List<StoredDocument> documents) {
        index.update(List.of(), documents, () -> documents.forEach(document -> document.embedding = null));
        documents.forEach(document -> byId.put(document.id, document));
    }

    private float[] embeddingOf(StoredDocument document) {
        float[] held = document.embedding;
        return held != null ? held : requireNonNull(directory).embeddingOf(document);
    }

    /** Each replaces the one with its id, in the store or earlier in the list. */
    void put(List<StoredDocument> documents) {
        Map<String, StoredDocument> latest = new LinkedHashMap<>();
        documents.forEach(document -> latest.put(document.id, document));
        change(() -> withIds(latest.keySet()), List.copyOf(latest.values()));
    }

    void delete(Collection<String> ids) {
        change(() -> withIds(ids), List.of());
    }

    void deleteIf(Predicate<StoredDocument> filter) {
        change(() -> byId.values().stream().filter(filter).toList(), List.of());
    }

    private List<StoredDocument> withIds(Collection<String> ids) {
        return ids.stream().map(byId::get).filter(Objects::nonNull).distinct().toList();
    }

    private void change(Supplier<List<StoredDocument>> toRemove, List<StoredDocument> added) {
        acquire();
        try {
            List<StoredDocument> removed = toRemove.get();
            index.update(removed, added, () -> {
                if (directory != null && !(removed.isEmpty() && added.isEmpty())) {
                    directory.write(removed, added);
                    added.forEach(document -> document.embedding = null);
                }
            });
            removed.forEach(document -> byId.remove(document.id));
            added.forEach(document -> byId.put(document.id, document));
        } finally {
            lock.unlock();
        }
    }

    private void acquire() {
        try {
            if (!lock.tryLock(TIMEOUT_NANOS, TimeUnit.NANOSECONDS)) {
                throw new ComputeTimeoutException(
                        "Other threads have been changing the vector store for " + Waits.describe(TIMEOUT_NANOS));
            }
        } catch (InterruptedException e) {
            throw Waits.interrupted("a change to the vector store");
        }
    }

    /** The index goes first, since it waits for a running change and refuses later ones. */
    @Override
    public void close() {
        try (directory) {
            index.close();
        }
    }
}
