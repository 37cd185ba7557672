package io.dotcompute.spring.ai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.dotcompute.search.Precision;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.document.Document;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.SimpleVectorStore;
import org.springframework.ai.vectorstore.VectorStore;

/** Seeded sequences of changes, restarts and searches, against {@link SimpleVectorStore}. */
class AgreementTest {
    private static final List<String> COUNTRIES = List.of("BG", "NL", "nl", "", "Côte d’Ivoire", "a && b");

    private Random random;

    @ParameterizedTest
    @CsvSource({
        "1, OPENCL, FLOAT, true",
        "2, OPENCL, HALF, false",
        "3, JVM, FLOAT, false",
        "4, JVM, HALF, true",
        "5, JVM, FLOAT, true"
    })
    void storesAgree(long seed, Stores device, Precision precision, boolean durable, @TempDir Path directory) {
        random = new Random(seed);
        DotComputeVectorStore.Builder builder =
                device.builder().precision(precision).directory(durable ? directory : null);
        VectorStore expected = SimpleVectorStore.builder(new TestModel()).build();
        DotComputeVectorStore actual = builder.build();
        int found = 0;
        try {
            for (int step = 0; step < 120; step++) {
                change().accept(List.of(expected, actual));
                if (durable && step % 25 == 24) {
                    actual.close();
                    actual = builder.build();
                }
                for (int search = 0; search < 3; search++) {
                    found += compare(request(), expected, actual, precision == Precision.HALF ? 1e-3 : 1e-5);
                }
            }
        } finally {
            actual.close();
        }
        assertThat(found).isGreaterThan(2000);
    }

    private Consumer<List<VectorStore>> change() {
        int kind = random.nextInt(10);
        if (kind < 7) {
            List<Document> documents =
                    Stream.generate(this::document).limit(pick(1, 1, 20, 150)).toList();
            return stores -> stores.forEach(store -> store.add(documents));
        }
        if (kind < 9) {
            List<String> ids = Stream.generate(this::id).limit(pick(0, 1, 60)).toList();
            return stores -> stores.forEach(store -> store.delete(ids));
        }
        String filter = filter(2);
        return stores -> stores.forEach(store -> store.delete(filter));
    }

    private String id() {
        return "id" + random.nextInt(1500);
    }

    private Document document() {
        int year = 2015 + random.nextInt(10);
        Map<String, Object> metadata = new HashMap<>(Map.of(
                "country", COUNTRIES.get(random.nextInt(COUNTRIES.size())),
                "year", this.<Object>pick(year, (long) year, (double) year),
                "unit price", this.<Object>pick(random.nextInt(40) / 4.0, random.nextInt(100) / 10f),
                "open", random.nextBoolean()));
        Stream.of("country", "year", "unit price", "open")
                .filter(key -> random.nextInt(6) == 0)
                .forEach(metadata::remove);
        return new Document(id(), "text " + random.nextInt(), metadata);
    }

    private String filter(int depth) {
        if (depth > 0 && random.nextInt(3) > 0) {
            return pick("(%s) && (%s)", "%s || %s", "%s AND %s", "NOT (%s)")
                    .formatted(filter(depth - 1), filter(depth - 1));
        }
        String key = pick("country", "year", "'unit price'", "open", "absent");
        return switch (random.nextInt(6)) {
            case 0 -> key + pick(" IS NULL", " IS NOT NULL");
            case 1, 2 ->
                Stream.generate(() -> constant(key))
                        .limit(1 + random.nextInt(4))
                        .collect(Collectors.joining(", ", key + pick(" in [", " nin [", " NOT IN ["), "]"));
            default -> key + pick(" == ", " != ", " < ", " <= ", " > ", " >= ") + constant(key);
        };
    }

    private String constant(String key) {
        return switch (key) {
            case "year" -> (2015 + random.nextInt(10)) + pick("", "", "L", ".0", ".5");
            case "'unit price'" -> pick("" + random.nextInt(10), "" + random.nextInt(100) / 10.0);
            case "open" -> pick("true", "false");
            default -> "'" + COUNTRIES.get(random.nextInt(COUNTRIES.size())) + "'";
        };
    }

    private SearchRequest request() {
        return SearchRequest.builder()
                .query("query " + random.nextInt())
                .topK(pick(0, 1, 4, 10, 100, 5000))
                .similarityThreshold(pick(0.0, 0.0, 0.5, 0.7))
                .filterExpression(random.nextInt(4) == 0 ? null : filter(2))
                .build();
    }

    /** Documents whose scores lie within the tolerance of each other, or of the threshold, may fall either way. */
    private static int compare(SearchRequest request, VectorStore expected, VectorStore actual, double tolerance) {
        List<Document> ranking = expected.similaritySearch(SearchRequest.from(request)
                .topK(Integer.MAX_VALUE)
                .similarityThresholdAll()
                .build());
        Map<String, Document> byId = ranking.stream().collect(Collectors.toMap(Document::getId, d -> d));
        List<Document> found = actual.similaritySearch(request);
        double threshold = request.getSimilarityThreshold();

        assertThat(found).as("%s", request).extracting(Document::getId).doesNotHaveDuplicates();
        assertThat((long) found.size())
                .as("%s", request)
                .isBetween(
                        count(ranking, threshold + tolerance, request.getTopK()),
                        count(ranking, threshold - tolerance, request.getTopK()));
        for (int rank = 0; rank < found.size(); rank++) {
            Document document = found.get(rank);
            Document twin = byId.get(document.getId());
            assertThat(twin).as("%s in %s", document, request).isNotNull();
            assertThat(document.getScore())
                    .isCloseTo(twin.getScore(), within(tolerance))
                    .isCloseTo(ranking.get(rank).getScore(), within(tolerance));
            assertThat(document.getText()).isEqualTo(twin.getText());
            Map<String, Object> metadata = new HashMap<>(twin.getMetadata());
            metadata.put("distance", 1 - document.getScore());
            assertThat(document.getMetadata()).isEqualTo(metadata);
        }
        return found.size();
    }

    private static long count(List<Document> ranking, double threshold, int k) {
        return ranking.stream().filter(d -> d.getScore() >= threshold).limit(k).count();
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
