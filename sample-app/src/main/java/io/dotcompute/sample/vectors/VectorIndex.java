package io.dotcompute.sample.vectors;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.algorithms.Algorithms;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.Resident;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import org.springframework.web.server.ResponseStatusException;

/** Keeps one set of vectors on the device. A search leases the set, so it may be replaced at any time. */
@Service
class VectorIndex implements AutoCloseable {
    /** From this many queries on, one matrix product is faster than reading the set for each. */
    private static final int LEAST_BATCH = 4;

    /** Bounds the scratch memory of a search. */
    private static final int MAX_SCORES = 1 << 26;

    record Summary(int count, int dimension) {}

    record Match(int index, float score) {}

    @FunctionalInterface
    interface Source {
        void writeTo(VectorFile file) throws IOException;
    }

    private record Embeddings(FloatArray rows, int count, int dimension) implements AutoCloseable {
        @Override
        public void close() {
            rows.close();
        }
    }

    private final ComputeRuntime compute;
    private final long maxBytes;
    private final Resident<Embeddings> resident;
    private final ReentrantLock replacing = new ReentrantLock();
    private @Nullable VectorFile file;

    VectorIndex(ComputeRuntime compute, VectorProperties properties) {
        this.compute = compute;
        this.maxBytes = Math.min(
                properties.maxSize().toBytes(),
                // The old set and the new one must fit together, with room left for searches.
                Math.min(
                        compute.memoryPool().statistics().maxBytes() * 2 / 5,
                        compute.device().limits().maxAllocationBytes()));
        this.resident = compute.resident(() -> new Embeddings(compute.floats(0), 0, 0));
    }

    /** The old set stays if this throws. */
    Summary replace(Source source) throws IOException {
        if (!replacing.tryLock()) {
            throw new ResponseStatusException(
                    HttpStatus.CONFLICT, "Another set is being loaded. Try again when that has ended.");
        }
        VectorFile unused = null;
        try {
            VectorFile next = new VectorFile(maxBytes);
            unused = next;
            source.writeTo(next);
            if (next.count() == 0) {
                throw Vectors.badRequest("The set has no vectors.");
            }
            next.flush();
            resident.replace(() -> new Embeddings(next.upload(compute), next.count(), next.dimension()));
            unused = file;
            file = next;
            return new Summary(next.count(), next.dimension());
        } finally {
            replacing.unlock();
            if (unused != null) {
                unused.close();
            }
        }
    }

    /** The best {@code k} matches of each query, or all if the set is smaller. It normalizes the queries in place. */
    List<List<Match>> search(List<float[]> queries, int k) {
        try (Resident.Lease<Embeddings> lease = resident.lease()) {
            Embeddings set = lease.get();
            if (set.count == 0) {
                throw new ResponseStatusException(
                        HttpStatus.CONFLICT, "No vectors are loaded. Send a set to PUT /vectors first.");
            }
            for (int i = 0; i < queries.size(); i++) {
                if (queries.get(i).length != set.dimension) {
                    throw Vectors.badRequest("Query " + i + " has the dimension " + queries.get(i).length
                            + ", but the set has " + set.dimension + ".");
                }
                Vectors.normalize(queries.get(i), "Query " + i);
            }
            long scores = Math.min(MAX_SCORES, maxBytes / 32);
            int mostAtOnce = Integer.highestOneBit((int) Math.max(1, scores / set.count));
            List<List<Match>> matches = new ArrayList<>();
            while (matches.size() < queries.size()) {
                int size = Math.min(mostAtOnce, queries.size() - matches.size());
                List<float[]> batch = queries.subList(matches.size(), matches.size() + (size < LEAST_BATCH ? 1 : size));
                matches.addAll(best(set, batch, Math.min(k, set.count)));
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
                        .mapToObj(at -> new Match(topIndices[at], topScores[at]))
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
