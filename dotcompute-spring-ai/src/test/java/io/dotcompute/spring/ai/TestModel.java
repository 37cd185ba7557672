package io.dotcompute.spring.ai;

import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.springframework.ai.document.Document;
import org.springframework.ai.embedding.Embedding;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.embedding.EmbeddingRequest;
import org.springframework.ai.embedding.EmbeddingResponse;

/** Gives each text a random vector of its own, mostly positive. A text such as {@code =1,0} spells its vector out. */
final class TestModel implements EmbeddingModel {
    static final int DIMENSIONS = 24;

    final AtomicInteger texts = new AtomicInteger();
    final AtomicInteger calls = new AtomicInteger();

    static float[] vector(String text) {
        if (text.startsWith("=")) {
            String[] numbers = text.substring(1).split(",", -1);
            float[] vector = new float[numbers.length];
            IntStream.range(0, vector.length).forEach(i -> vector[i] = Float.parseFloat(numbers[i]));
            return vector;
        }
        Random random = new Random(text.hashCode() * 0x9E3779B97F4A7C15L);
        float[] vector = new float[DIMENSIONS];
        IntStream.range(0, DIMENSIONS).forEach(i -> vector[i] = random.nextFloat() - 0.2f);
        return vector;
    }

    @Override
    public EmbeddingResponse call(EmbeddingRequest request) {
        List<String> inputs = request.getInstructions();
        calls.incrementAndGet();
        texts.addAndGet(inputs.size());
        return new EmbeddingResponse(IntStream.range(0, inputs.size())
                .mapToObj(i -> new Embedding(vector(inputs.get(i)), i))
                .toList());
    }

    @Override
    public float[] embed(Document document) {
        return embed(document.getText());
    }
}
