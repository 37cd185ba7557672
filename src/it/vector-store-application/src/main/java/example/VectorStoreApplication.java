package example;

import java.util.List;
import java.util.UUID;
import org.springframework.ai.document.Document;
import org.springframework.ai.embedding.Embedding;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.embedding.EmbeddingRequest;
import org.springframework.ai.embedding.EmbeddingResponse;
import org.springframework.ai.vectorstore.SearchRequest;
import org.springframework.ai.vectorstore.VectorStore;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class VectorStoreApplication {

    public static void main(String[] args) {
        SpringApplication.run(VectorStoreApplication.class, args).close();
    }

    /** Embeds a text as the counts of its characters. */
    @Bean
    EmbeddingModel model() {
        return new EmbeddingModel() {
            @Override
            public EmbeddingResponse call(EmbeddingRequest request) {
                return new EmbeddingResponse(request.getInstructions().stream()
                        .map(text -> new Embedding(embed(new Document(text)), 0))
                        .toList());
            }

            @Override
            public float[] embed(Document document) {
                float[] counts = new float[128];
                document.getText().chars().forEach(character -> counts[character % counts.length]++);
                return counts;
            }
        };
    }

    @Bean
    ApplicationRunner addAndFind(VectorStore store) {
        return args -> {
            String text = UUID.randomUUID().toString();
            store.add(List.of(new Document(text)));
            List<Document> found = store.similaritySearch(
                    SearchRequest.builder().query(text).topK(100).build());
            if (!found.get(0).getText().equals(text)) {
                throw new IllegalStateException("The search for " + text + " gave " + found);
            }
            System.out.printf("The store has %d documents on Java %s%n", found.size(), Runtime.version());
        };
    }
}
