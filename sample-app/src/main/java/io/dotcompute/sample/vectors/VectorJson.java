package io.dotcompute.sample.vectors;

import static java.util.Objects.requireNonNull;

import io.dotcompute.sample.web.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.springframework.web.ErrorResponseException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.json.JsonMapper;

/** Reads request bodies a vector at a time, so that one past a limit is refused before it fills the heap. */
final class VectorJson {
    static final int MAX_QUERIES = 256;
    static final int MAX_K = 1000;
    static final String SEARCH_FORM =
            "Send {\"query\": [0.1, 0.2], \"k\": 10}, or \"queries\" with an array of such vectors.";

    private static final int DEFAULT_K = 10;
    private static final String SET_FORM = "Send {\"vectors\": [[0.1, 0.2], [0.3, 0.4]]}, or just the outer array.";

    // Python writes NaN bare. Reading it lets the refusal say which vector has it.
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    record Search(List<float[]> queries, boolean batch, int k) {}

    private VectorJson() {}

    static void readSet(InputStream body, VectorFile file) throws IOException {
        try (JsonParser json = JSON.createParser(body)) {
            boolean wrapped = json.nextToken() == JsonToken.START_OBJECT;
            if (wrapped) {
                String name = json.nextName();
                if (name != null && !name.equals("vectors")) {
                    throw unknownField(name, SET_FORM);
                }
                json.nextToken();
            }
            expect(json.isExpectedStartArrayToken(), SET_FORM);
            while (json.nextToken() != JsonToken.END_ARRAY) {
                file.add(vector(json, "Vector " + file.count()));
            }
            if (wrapped && json.nextToken() != JsonToken.END_OBJECT) {
                throw unknownField(json.currentName(), SET_FORM);
            }
            expect(json.nextToken() == null, SET_FORM);
        } catch (JacksonException e) {
            throw notJson(e);
        }
    }

    static Search readSearch(InputStream body) {
        try (JsonParser json = JSON.createParser(body)) {
            expect(json.nextToken() == JsonToken.START_OBJECT, SEARCH_FORM);
            List<float[]> queries = null;
            boolean batch = false;
            int k = DEFAULT_K;
            for (String name = json.nextName(); name != null; name = json.nextName()) {
                json.nextToken();
                if (name.equals("k")) {
                    k = json.hasToken(JsonToken.VALUE_NULL) ? DEFAULT_K : readK(json);
                } else if (name.equals("query") || name.equals("queries")) {
                    expect(queries == null, SEARCH_FORM);
                    batch = name.equals("queries");
                    queries = batch ? readQueries(json) : List.of(vector(json, "Query 0"));
                } else {
                    throw unknownField(name, SEARCH_FORM);
                }
            }
            expect(queries != null && json.nextToken() == null, SEARCH_FORM);
            return new Search(requireNonNull(queries), batch, k);
        } catch (JacksonException e) {
            throw notJson(e);
        }
    }

    private static int readK(JsonParser json) {
        double k = json.currentToken().isNumeric() ? json.getDoubleValue() : Double.NaN;
        if (!(k >= 1 && k <= MAX_K && k == Math.rint(k))) {
            throw Refusal.badRequest("k must be a whole number from 1 to " + MAX_K + ", without quotes.");
        }
        return (int) k;
    }

    private static List<float[]> readQueries(JsonParser json) {
        expect(json.isExpectedStartArrayToken(), SEARCH_FORM);
        List<float[]> queries = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            if (queries.size() == MAX_QUERIES) {
                throw Refusal.tooLarge("A batch may have at most " + MAX_QUERIES + " queries.");
            }
            queries.add(vector(json, "Query " + queries.size()));
        }
        return queries;
    }

    private static float[] vector(JsonParser json, String name) {
        if (!json.isExpectedStartArrayToken()) {
            throw Refusal.badRequest(name + " is not an array of numbers.");
        }
        float[] numbers = new float[1024];
        int length = 0;
        while (json.nextToken() != JsonToken.END_ARRAY) {
            if (!json.currentToken().isNumeric()) {
                throw Refusal.badRequest(
                        name + " has " + describe(json.currentToken()) + " at position " + length + ".");
            }
            if (length == Vectors.MAX_DIMENSION) {
                throw Refusal.tooLarge(name + " has more than the limit of " + Vectors.MAX_DIMENSION + " dimensions.");
            }
            if (length == numbers.length) {
                numbers = Arrays.copyOf(numbers, 2 * length);
            }
            numbers[length++] = json.getFloatValue();
        }
        return Arrays.copyOf(numbers, length);
    }

    private static String describe(JsonToken notNumber) {
        return switch (notNumber) {
            // JavaScript writes NaN as null.
            case VALUE_NULL -> "null";
            case VALUE_STRING -> "quoted text in place of a number";
            case START_ARRAY -> "an array in place of a number";
            default -> "something other than a number";
        };
    }

    private static ErrorResponseException unknownField(String name, String form) {
        return Refusal.badRequest("The field '" + name + "' is unknown. " + form);
    }

    private static ErrorResponseException notJson(JacksonException failure) {
        if (failure instanceof UnexpectedEndOfInputException) {
            return Refusal.badRequest("The body is not JSON: it ends too early.");
        }
        TokenStreamLocation at = failure.getLocation();
        String place =
                at == null || at.getLineNr() < 1 ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
        return Refusal.badRequest("The body is not JSON" + place + ": " + failure.getOriginalMessage());
    }

    private static void expect(boolean holds, String form) {
        if (!holds) {
            throw Refusal.badRequest("The body has the wrong form. " + form);
        }
    }
}
