package io.dotcompute.bench;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.springframework.ai.document.Document;
import org.springframework.ai.embedding.Embedding;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.embedding.EmbeddingRequest;
import org.springframework.ai.embedding.EmbeddingResponse;
import org.springframework.ai.vectorstore.VectorStore;

/**
 * Generated documents and queries, and a model that looks their embeddings up. The embeddings are unit vectors in a random
 * subspace: real ones also have few degrees of freedom, and no graph index can search noise in all dimensions.
 */
final class Corpus implements EmbeddingModel {
    static final int DIMENSIONS = 768;
    static final int QUERIES = 1024;
    static final int K = 10;
    static final int TENANTS = 16;

    private static final int DEGREES_OF_FREEDOM = 32;
    private static final int DOCUMENTS_PER_ADD = 10_000;

    private final float[][] basis = IntStream.range(0, DEGREES_OF_FREEDOM)
            .mapToObj(i -> Loops.randomFloats(DIMENSIONS, -1, 1, i))
            .toArray(float[][]::new);
    private final float[][] queries =
            IntStream.range(0, QUERIES).mapToObj(i -> vector(-1 - i)).toArray(float[][]::new);
    private float[][] batch = {};
    private int batchStart;

    static String query(int number) {
        return Integer.toString(-1 - number);
    }

    float[] vector(int document) {
        SplittableRandom random = new SplittableRandom(document);
        float[] vector = new float[DIMENSIONS];
        for (float[] direction : basis) {
            float weight = (float) random.nextGaussian();
            for (int i = 0; i < DIMENSIONS; i++) {
                vector[i] += weight * direction[i];
            }
        }
        float scale = (float) (1 / Math.sqrt(dot(vector, vector)));
        for (int i = 0; i < DIMENSIONS; i++) {
            vector[i] *= scale;
        }
        return vector;
    }

    /** Adds a range of documents, and returns the seconds that the store took for them. */
    double load(VectorStore store, int from, int to) {
        long nanos = 0;
        for (batchStart = from; batchStart < to; batchStart += DOCUMENTS_PER_ADD) {
            int end = Math.min(to, batchStart + DOCUMENTS_PER_ADD);
            batch = IntStream.range(batchStart, end)
                    .parallel()
                    .mapToObj(this::vector)
                    .toArray(float[][]::new);
            List<Document> documents = IntStream.range(batchStart, end)
                    .mapToObj(i -> {
                        String id = Integer.toString(i);
                        return new Document(id, id, Map.of("tenant", i % TENANTS, "number", i));
                    })
                    .toList();
            long start = System.nanoTime();
            store.add(documents);
            nanos += System.nanoTime() - start;
        }
        return nanos / 1e9;
    }

    /** Throws unless the ids are the best of the allowed documents, as a loop in double finds them. */
    void check(List<String> ids, int query, int count, IntPredicate allowed, double tolerance) {
        List<Double> best = IntStream.range(0, count)
                .parallel()
                .filter(allowed)
                .mapToDouble(document -> dot(vector(document), queries[query]))
                // The default threshold of a search.
                .filter(score -> score >= 0)
                .collect(ArrayList<Double>::new, Corpus::keepBest, (a, b) -> b.forEach(score -> keepBest(a, score)));
        WrongResult.unless(
                ids.size() == best.size() && ids.stream().distinct().count() == ids.size(),
                "query " + query + " found " + ids);
        for (int rank = 0; rank < best.size(); rank++) {
            int found = Integer.parseInt(ids.get(rank));
            WrongResult.unless(
                    allowed.test(found) && Math.abs(dot(vector(found), queries[query]) - best.get(rank)) <= tolerance,
                    "query " + query + " has document " + found + " at rank " + rank);
        }
    }

    private static void keepBest(List<Double> best, double score) {
        if (best.size() < K || score > best.get(K - 1)) {
            best.add(score);
            best.sort(Comparator.reverseOrder());
            best.subList(Math.min(K, best.size()), best.size()).clear();
        }
    }

    private static double dot(float[] a, float[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += (double) a[i] * b[i];
        }
        return sum;
    }

    @Override
    public float[] embed(String text) {
        int number = Integer.parseInt(text);
        return number < 0 ? queries[-1 - number] : batch[number - batchStart];
    }

    @Override
    public float[] embed(Document document) {
        return embed(requireNonNull(document.getText()));
    }

    @Override
    public EmbeddingResponse call(EmbeddingRequest request) {
        List<String> texts = request.getInstructions();
        return new EmbeddingResponse(IntStream.range(0, texts.size())
                .mapToObj(i -> new Embedding(embed(texts.get(i)), i))
                .toList());
    }

    @Override
    public int dimensions() {
        return DIMENSIONS;
    }
}
