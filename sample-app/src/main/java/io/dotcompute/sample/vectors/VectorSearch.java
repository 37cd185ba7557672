package io.dotcompute.sample.vectors;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.launch.Resident;
import io.dotcompute.sample.web.Allowance;
import io.dotcompute.sample.web.Refusal;
import io.dotcompute.search.Precision;
import io.dotcompute.search.VectorIndex;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Keeps one set of vectors in an index. A search leases the set, so it may be replaced at any time. */
@Service
class VectorSearch implements AutoCloseable {
    record Summary(int count, int dimension) {}

    record Match(int index, float score) {}

    @FunctionalInterface
    interface Source {
        void writeTo(VectorFile file) throws IOException;
    }

    private record Embeddings(VectorIndex<Integer> index, Allowance.Share place) implements AutoCloseable {
        @Override
        public void close() {
            try (place) {
                index.close();
            }
        }
    }

    private final ComputeRuntime compute;
    private final SetBudget budget;
    private final Resident<Embeddings> resident;
    private final Allowance replacing;
    private volatile @Nullable VectorFile file;

    VectorSearch(ComputeRuntime compute, VectorProperties properties) {
        this.compute = compute;
        this.budget = new SetBudget(compute, properties);
        this.replacing = new Allowance(1, properties.patience(), "Another set is being loaded.");
        this.resident = compute.resident(() -> new Embeddings(newIndex(row -> new float[0]), () -> {}));
    }

    /** Refuses a set that is past a limit, for callers who know its size before they have read it. */
    void checkSet(long count, int dimension) {
        budget.checkSet(count, dimension);
    }

    /** The old set stays if this throws. */
    Summary replace(Source source) throws IOException {
        VectorFile unused = null;
        try (Allowance.Share turn = replacing.take(1)) {
            VectorFile next = new VectorFile(budget);
            unused = next;
            source.writeTo(next);
            if (next.count() == 0) {
                throw Refusal.badRequest("The set has no vectors.");
            }
            next.flush();
            resident.replace(() -> upload(next));
            unused = file;
            file = next;
            return new Summary(next.count(), next.dimension());
        } finally {
            if (unused != null) {
                unused.close();
            }
        }
    }

    private VectorIndex<Integer> newIndex(Function<Integer, float[]> vectors) {
        return VectorIndex.create(compute, "vectors", Precision.FLOAT, vectors);
    }

    private Embeddings upload(VectorFile vectors) {
        Allowance.Share place = budget.admitSet();
        VectorIndex<Integer> index = null;
        try {
            index = newIndex(vectors::get);
            index.update(List.of(), IntStream.range(0, vectors.count()).boxed().toList());
            return new Embeddings(index, place);
        } catch (RuntimeException | Error e) {
            try (place;
                    VectorIndex<Integer> unused = index) {
                throw e;
            }
        }
    }

    /** The best {@code k} matches of each query, or all if the set is smaller. */
    List<List<Match>> search(List<float[]> queries, int k) {
        try (Resident.Lease<Embeddings> lease = resident.lease()) {
            VectorIndex<Integer> index = lease.get().index;
            int dimension = index.statistics().dimensions();
            if (dimension == 0) {
                throw Refusal.conflict("No vectors are loaded. Send a set to PUT /vectors first.");
            }
            for (int i = 0; i < queries.size(); i++) {
                if (queries.get(i).length != dimension) {
                    throw Refusal.badRequest("Query " + i + " has the dimension " + queries.get(i).length
                            + ", but the set has " + dimension + ".");
                }
                Vectors.check(queries.get(i), "Query " + i);
            }
            return index.searchAll(queries, k, null).stream()
                    .map(matches -> matches.stream()
                            .map(match -> new Match(match.entry(), match.score()))
                            .toList())
                    .toList();
        }
    }

    @Override
    public void close() throws IOException {
        resident.close();
        if (file != null) {
            file.close();
        }
    }
}
