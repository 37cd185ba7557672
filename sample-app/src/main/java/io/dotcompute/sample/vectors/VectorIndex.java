package io.dotcompute.sample.vectors;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.algorithms.Algorithms;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.Resident;
import io.dotcompute.sample.web.Allowance;
import io.dotcompute.sample.web.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Keeps one set of vectors on the device. A search leases the set, so it may be replaced at any time. */
@Service
class VectorIndex implements AutoCloseable {
    /** From this many queries on, one matrix product is faster than reading the set for each. */
    private static final int LEAST_BATCH = 4;

    record Summary(int count, int dimension) {}

    record Match(int index, float score) {}

    @FunctionalInterface
    interface Source {
        void writeTo(VectorFile file) throws IOException;
    }

    private record Embeddings(FloatArray rows, int count, int dimension, Allowance.Share place)
            implements AutoCloseable {
        @Override
        public void close() {
            try (place) {
                rows.close();
            }
        }
    }

    private final ComputeRuntime compute;
    private final SearchBudget budget;
    private final Resident<Embeddings> resident;
    private final Allowance replacing;
    private volatile @Nullable VectorFile file;

    VectorIndex(ComputeRuntime compute, VectorProperties properties) {
        this.compute = compute;
        this.budget = new SearchBudget(compute, properties);
        this.replacing = new Allowance(1, properties.patience(), "Another set is being loaded.");
        this.resident = compute.resident(() -> new Embeddings(compute.floats(0), 0, 0, () -> {}));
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

    private Embeddings upload(VectorFile vectors) {
        Allowance.Share place = budget.admitSet();
        try {
            return new Embeddings(vectors.upload(compute), vectors.count(), vectors.dimension(), place);
        } catch (RuntimeException e) {
            place.close();
            throw e;
        }
    }

    /** The best {@code k} matches of each query, or all if the set is smaller. It normalizes the queries in place. */
    List<List<Match>> search(List<float[]> queries, int k) {
        try (Resident.Lease<Embeddings> lease = resident.lease()) {
            Embeddings set = lease.get();
            if (set.count == 0) {
                throw Refusal.conflict("No vectors are loaded. Send a set to PUT /vectors first.");
            }
            for (int i = 0; i < queries.size(); i++) {
                if (queries.get(i).length != set.dimension) {
                    throw Refusal.badRequest("Query " + i + " has the dimension " + queries.get(i).length
                            + ", but the set has " + set.dimension + ".");
                }
                Vectors.normalize(queries.get(i), "Query " + i);
            }
            int mostAtOnce = budget.mostQueriesAtOnce(set.count, set.dimension);
            List<List<Match>> matches = new ArrayList<>();
            while (matches.size() < queries.size()) {
                int size = Math.min(mostAtOnce, queries.size() - matches.size());
                List<float[]> batch = queries.subList(matches.size(), matches.size() + (size < LEAST_BATCH ? 1 : size));
                try (Allowance.Share scratch = budget.admitSearch(batch.size(), set.count, set.dimension)) {
                    matches.addAll(best(set, batch, Math.min(k, set.count)));
                }
            }
            return matches;
        }
    }

    private List<List<Match>> best(Embeddings set, List<float[]> queries, int k) {
        float[] topScores = new float[queries.size() * k];
        int[] topIndices = new int[topScores.length];
        compute.inScope(scope -> {
            FloatArray scores = scope.floats((long) queries.size() * set.count);
            if (queries.size() == 1) {
                Algorithms.on(scope).matvec(set.rows, scope.upload(queries.get(0)), scores);
            } else {
                scoreBatch(scope, set, queries, scores);
            }
            FloatArray best = scope.pinnedFloats(topScores.length);
            IntArray indices = scope.pinnedInts(topScores.length);
            Algorithms.on(scope).topK(scores, queries.size(), k, best, indices);
            best.download(0, topScores, 0, topScores.length);
            indices.download(0, topIndices, 0, topIndices.length);
        });
        return IntStream.range(0, queries.size())
                .mapToObj(query -> IntStream.range(query * k, (query + 1) * k)
                        // Rounding can carry a score just past 1, which is no cosine.
                        .mapToObj(at -> new Match(topIndices[at], Math.max(-1, Math.min(topScores[at], 1))))
                        .toList())
                .toList();
    }

    /** Gives {@code scores} a row for each query. */
    private static void scoreBatch(DeviceScope scope, Embeddings set, List<float[]> queries, FloatArray scores) {
        int size = queries.size();
        int count = set.count;
        float[] columns = new float[set.dimension * size];
        for (int at = 0; at < columns.length; at++) {
            columns[at] = queries.get(at % size)[at / size];
        }
        try (FloatArray byVector = scope.floats(scores.length())) {
            Algorithms.on(scope).matmul(set.rows, scope.upload(columns), byVector, count, size, set.dimension);
            scope.forEach(
                    count,
                    size,
                    (vector, query) ->
                            scores.set((long) query * count + vector, byVector.get((long) vector * size + query)));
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
