package io.dotcompute.spring.ai;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.document.Document;
import org.springframework.ai.document.DocumentMetadata;

/** A document in the index. One that replaces it under the same id is another entry. */
final class StoredDocument {
    final String id;
    final String text;
    final Map<String, Object> metadata;

    /** Its row in the directory, once it has one. */
    long key;

    /** Null until the model has given it, and once the directory has it. */
    float @Nullable [] embedding;

    /** @param metadata as {@link MetadataValues} keeps it */
    StoredDocument(String id, String text, Map<String, Object> metadata, float @Nullable [] embedding) {
        this.id = id;
        this.text = text;
        this.metadata = metadata;
        this.embedding = embedding;
    }

    Document toDocument(double score) {
        Map<String, Object> result = new HashMap<>(metadata);
        result.replaceAll((name, value) -> MetadataValues.unshared(value));
        result.put(DocumentMetadata.DISTANCE.value(), 1 - score);
        return Document.builder()
                .id(id)
                .text(text)
                .metadata(result)
                .score(score)
                .build();
    }

    @Override
    public String toString() {
        return "document '" + id + "'";
    }
}
