package io.dotcompute.search;

import static java.util.Objects.requireNonNull;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.batch.Batcher;
import io.dotcompute.device.internal.Settings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a vector on the device for each of a set of entries, and finds those nearest to a query by cosine, exactly. Safe
 * from many threads: concurrent searches share a matrix product, and each sees all of an update or none of it.
 *
 * <pre>{@code
 * try (VectorIndex<Song> index = VectorIndex.create(compute, "songs", Precision.HALF, Song::embedding)) {
 *     index.update(List.of(), songs);
 *     List<Match<Song>> similar = index.search(query, 10, null);
 * }
 * }</pre>
 *
 * @param <T> an entry. Entries are told apart by {@code equals}, must not change, and are named in errors by
 *     {@code toString}
 */
public final class VectorIndex<T> implements AutoCloseable {
    private record Statistics(String name, int vectors, int dimensions, Precision precision, long deviceBytes)
            implements IndexStatistics {}

    private final String name;
    private final Precision precision;
    private final Versions<T> versions;
    private final IndexWriter<T> writer;
    private final SelectionCache<T> selections = new SelectionCache<>();
    private final Batcher<List<Query<T>>, List<Query<T>>> batcher;
    private final long productBytes;

    private VectorIndex(
            ComputeRuntime compute, String name, Precision precision, Function<? super T, float[]> vectorOf) {
        this.name = Settings.name("an index", name);
        this.precision = requireNonNull(precision, "The precision is null");
        this.versions = new Versions<>(compute, name);
        this.writer = new IndexWriter<>(compute, name, precision, requireNonNull(vectorOf, "vectorOf"), versions);
        this.productBytes = Layout.productBytes(compute);
        this.batcher = compute.batcher(name, BatchSearch.MAX_QUERIES, this::answer);
    }

    /**
     * An empty index, which the caller closes. In a group of runtimes it lies on the first member.
     *
     * @param name the name in statistics, meters and errors
     * @param vectorOf gives an entry's vector when it is added, and again after a device loss, on one thread at a time.
     *     The index neither changes nor keeps the array
     */
    public static <T> VectorIndex<T> create(
            ComputeRuntime compute, String name, Precision precision, Function<? super T, float[]> vectorOf) {
        return new VectorIndex<>(compute.members().get(0), name, precision, vectorOf);
    }

    /**
     * Removes some entries and then adds others, as one change. An entry replaces its equal, and removing an absent one
     * does nothing. Only the added vectors are uploaded. If this throws, nothing has changed.
     *
     * @throws IllegalArgumentException if a vector has other dimensions than the rest or more than 65,536, holds a NaN
     *     or an infinity, or is all zeros, or if an entry is added twice
     * @throws io.dotcompute.error.RequestTooLargeException if the runtime's memory budget has no room for the index
     */
    public void update(Collection<? extends T> removed, List<? extends T> added) {
        update(removed, added, () -> {});
    }

    /**
     * As {@link #update(Collection, List)}, for entries that are also stored elsewhere.
     *
     * @param commit runs when nothing else can fail, and before any search sees the change. If it throws, the change is
     *     dropped
     */
    public void update(Collection<? extends T> removed, List<? extends T> added, Runnable commit) {
        writer.update(List.copyOf(removed), List.copyOf(added), requireNonNull(commit, "commit"));
    }

    /**
     * The best {@code k} of the entries that a filter accepts, or all of them if they are fewer. The best comes first,
     * and of equal ones the first to be added.
     *
     * @param filter null for all entries. It may run on any thread, and its answers are kept for later searches with an
     *     equal filter, so a record is a better filter than a lambda that captures
     * @throws IllegalArgumentException if {@code k} is negative, or the query could not be a vector of this index
     */
    public List<Match<T>> search(float[] query, int k, @Nullable Predicate<? super T> filter) {
        return searchAll(List.of(query), k, filter).get(0);
    }

    /** As {@link #search} for each query, with no update between them. */
    public List<List<Match<T>>> searchAll(List<float[]> queries, int k, @Nullable Predicate<? super T> filter) {
        Settings.atLeast("k", 0, k);
        Version<T> version = writer.loaded();
        Selection<T> selection = filter == null || k == 0 ? null : selections.get(filter, version);
        List<Query<T>> prepared = new ArrayList<>();
        for (float[] query : queries) {
            int position = prepared.size();
            Supplier<String> label = () -> queries.size() == 1 ? "The query" : "Query " + position;
            UnitVectors.checkDimensions(query.length, version.dimensions(), label);
            float[] unit = new float[query.length];
            UnitVectors.normalize(query, unit, 0, label);
            prepared.add(new Query<>(unit, k, selection));
        }
        boolean trivial = k == 0 || prepared.isEmpty() || version.segments().isEmpty();
        return (trivial ? prepared : batcher.call(prepared))
                .stream().map(Query::matches).toList();
    }

    private List<List<Query<T>>> answer(List<List<Query<T>>> requests) {
        return versions.read(version -> {
            List<Query<T>> queries = new ArrayList<>();
            requests.forEach(queries::addAll);
            new BatchSearch<>(version, selections, productBytes).answer(queries);
            return requests;
        });
    }

    public IndexStatistics statistics() {
        Version<T> version = versions.present();
        Layout layout = version.layout();
        return new Statistics(
                name,
                version.size(),
                version.dimensions(),
                precision,
                layout == null ? 0 : layout.bytes(version.capacity()));
    }

    /** Fails the searches that are queued, waits for those that run and for a running update, and frees the memory. */
    @Override
    public void close() {
        batcher.close();
        writer.close();
    }
}
