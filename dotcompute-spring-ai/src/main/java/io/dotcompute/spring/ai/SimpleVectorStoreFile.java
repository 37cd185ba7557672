package io.dotcompute.spring.ai;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonAlias;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.springframework.util.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.type.TypeReference;

/** Reads the JSON that {@code SimpleVectorStore.save} writes: an object with a field for each document. */
final class SimpleVectorStoreFile {
    /** Spring AI's earlier releases call the text {@code content}. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Saved(
            @Nullable String id,
            @JsonAlias("content") @Nullable String text,
            @Nullable Map<String, @Nullable Object> metadata,
            float @Nullable [] embedding) {}

    private SimpleVectorStoreFile() {}

    static List<StoredDocument> read(Resource file) {
        Map<String, @Nullable Saved> saved;
        try (InputStream json = file.getInputStream()) {
            saved = Json.MAPPER.readValue(json, new TypeReference<LinkedHashMap<String, @Nullable Saved>>() {});
        } catch (IOException e) {
            throw unreadable(file, e);
        } catch (JacksonIOException e) {
            throw unreadable(file, requireNonNull(e.getCause()));
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            throw refusal(file, (at == null ? "" : "at line " + at.getLineNr() + ", ") + e.getOriginalMessage(), e);
        }
        if (saved == null) {
            throw refusal(file, "it holds only null", null);
        }
        List<StoredDocument> documents = new ArrayList<>();
        saved.forEach((field, document) -> {
            if (document == null || document.text == null || document.embedding == null) {
                throw refusal(file, "the entry '" + field + "' lacks its text or its embedding", null);
            }
            String id = document.id == null ? field : document.id;
            if (!StringUtils.hasText(id)) {
                throw refusal(file, "the entry '" + field + "' has a blank id", null);
            }
            Map<String, Object> metadata =
                    document.metadata == null ? Map.of() : MetadataValues.keep(id, document.metadata);
            documents.add(new StoredDocument(id, document.text, metadata, document.embedding));
        });
        return documents;
    }

    private static UncheckedIOException unreadable(Resource file, IOException cause) {
        return new UncheckedIOException("Cannot read " + file.getDescription() + ": " + cause, cause);
    }

    private static IllegalArgumentException refusal(Resource file, String problem, @Nullable Exception cause) {
        return new IllegalArgumentException(
                "Cannot import " + file.getDescription() + " as a file that SimpleVectorStore saved: " + problem,
                cause);
    }
}
