package io.dotcompute.spring.ai;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * The columns in which a directory keeps one document.
 *
 * @param content its id, text and metadata as JSON
 * @param embedding little-endian floats, as the model gave them
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record DocumentRow(long key, byte[] content, byte[] embedding) {
    record Content(String id, String text, List<Field> metadata) {}

    /** The name is a JSON value, since Jackson writes names that it cannot read, such as one with a lone surrogate. */
    record Field(String name, Object value) {}

    static DocumentRow of(long key, StoredDocument document) {
        List<Field> metadata = new ArrayList<>();
        document.metadata.forEach((name, value) -> metadata.add(new Field(name, MetadataValues.encode(value))));
        float[] vector = requireNonNull(document.embedding);
        ByteBuffer bytes = ByteBuffer.allocate(vector.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(vector);
        return new DocumentRow(
                key, Json.MAPPER.writeValueAsBytes(new Content(document.id, document.text, metadata)), bytes.array());
    }

    /** SQLite notices damage to its own structure, but not to what a row holds. */
    long checksum() {
        CRC32C sum = new CRC32C();
        sum.update(ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
                .putLong(key)
                .putInt(content.length)
                .array());
        sum.update(content);
        sum.update(embedding);
        return sum.getValue();
    }

    float[] vector() {
        float[] vector = new float[embedding.length / Float.BYTES];
        ByteBuffer.wrap(embedding)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer()
                .get(vector);
        return vector;
    }

    StoredDocument toDocument() {
        Content read = Json.MAPPER.readValue(content, Content.class);
        Map<String, Object> metadata = new HashMap<>();
        read.metadata.forEach(field -> metadata.put(field.name.intern(), MetadataValues.decode(field.value)));
        StoredDocument document = new StoredDocument(read.id, read.text, Map.copyOf(metadata), vector());
        document.key = key;
        return document;
    }
}
